"""Questions that take many runs or many weights to answer: surfaces, races and sweeps."""
