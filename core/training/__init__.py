"""Teaching a bi-encoder who does what to whom. docs/fixes.md describes the data and the recipe."""
