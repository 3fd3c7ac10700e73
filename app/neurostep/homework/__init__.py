"""Homework with no accounts: assignments, students' work, and marks."""
