"""The seeded data sets, each with an experiment that learns it."""
