"""The exhibit: attracting, a visit, its challenges, and the way out for staff."""
