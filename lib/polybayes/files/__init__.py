"""Read users' data files, and write output safely."""
