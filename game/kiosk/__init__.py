"""The exhibit's two processes: its window, and the supervisor that keeps one running."""
