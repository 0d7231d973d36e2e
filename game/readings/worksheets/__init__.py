"""A lesson on paper: a sheet for each variant, and the key."""
