"""The pages that hide the lab while they are open."""
