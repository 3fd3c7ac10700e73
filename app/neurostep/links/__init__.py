"""Links to an exact moment of a run: self-contained addresses and short links."""
