"""What the window shows: the arena, the panels, and the screens that place them."""
