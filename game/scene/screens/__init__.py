"""The screens, which read the session and place the panels."""
