"""Why a run is not learning, in words."""
