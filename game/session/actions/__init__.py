"""What keys, buttons and drags do. Each is a function of the session."""
