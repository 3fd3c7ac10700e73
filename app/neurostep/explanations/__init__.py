"""Worked solutions: a step of a layered network, laid out as a teacher would."""
