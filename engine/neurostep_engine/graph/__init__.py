"""McCulloch-Pitts neurons on any directed graph, in discrete time."""
