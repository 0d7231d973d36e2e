"""Where the lab runs. A host draws, and brings input, the clipboard, sound and storage."""
