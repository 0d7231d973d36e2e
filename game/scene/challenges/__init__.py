"""What the exhibit shows of a challenge: its goal, its ghost, its verdict and its hint."""
