"""What panels are made of and share: their base classes, and the pictures of balls and arrows."""
