"""Scorers, and the one table of scores that everything else reads."""
