"""The compiled training loop. One signature serves every network."""
