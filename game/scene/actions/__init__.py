"""What keys and buttons do. The help lists the same table."""
