"""Users' own data: `table.read_table` reads a file, and `proposal.propose` fits it a network."""
