"""The commands that work on an experiment: run, explain, check, export and share."""
