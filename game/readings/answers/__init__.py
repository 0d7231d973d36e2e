"""A solved textbook problem in words: its result, its working, and why it was refused."""
