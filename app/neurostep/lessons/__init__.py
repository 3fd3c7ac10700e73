"""Lessons: an experiment and some prose, in a data file."""
