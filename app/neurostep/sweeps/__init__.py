"""Many runs of one experiment: races and sweeps."""
