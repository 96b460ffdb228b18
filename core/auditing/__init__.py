"""Finding false matches in texts that have no labels."""
