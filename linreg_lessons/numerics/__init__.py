"""What makes the mathematics exact and fast, and is not taught."""
