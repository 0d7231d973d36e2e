"""The arena: its floor, its balls, and what is drawn among them."""
