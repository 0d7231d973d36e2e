"""The cards beside the arena: “Right now”, the tabs, and the view options."""
