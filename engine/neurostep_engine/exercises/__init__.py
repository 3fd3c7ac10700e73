"""Experiments as exercises for pencil and paper, and each student's own numbers."""
