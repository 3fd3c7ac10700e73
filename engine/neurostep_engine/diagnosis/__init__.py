"""Why a run is not learning, and what would mend it."""
