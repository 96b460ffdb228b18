"""Statistics and projections over scored pairs."""
