"""What presentation mode shows in place of the lab’s bars and cards."""
