"""Reading and writing what people type and save. Nothing here knows of pygame."""
