"""Every step of a run, streamed."""
