"""The error surface over two weights."""
