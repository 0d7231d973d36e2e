"""The exhibit's table: the arena, drawn large and bold for visitors."""
