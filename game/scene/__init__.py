"""What the window shows: panels that draw the state, and input turned into actions."""
