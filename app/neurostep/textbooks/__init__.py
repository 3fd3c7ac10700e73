"""Textbooks' conventions over REST."""
