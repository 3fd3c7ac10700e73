"""Marks a student's numbers, and finds the slip behind the wrong ones."""
