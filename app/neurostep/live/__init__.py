"""A live class: followers watch a session through a key that can only read."""
