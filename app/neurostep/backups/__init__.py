"""Backups: one SQLite file, whichever database the server uses."""
