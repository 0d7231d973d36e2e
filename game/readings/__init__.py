"""What the tables, the working and the graphs say, with no thought of pixels."""
