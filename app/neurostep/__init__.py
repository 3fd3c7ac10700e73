"""The Neurostep service and its command line."""
