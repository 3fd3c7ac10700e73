"""Neurostep as a Python library."""
