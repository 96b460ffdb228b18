"""Finding, loading and running models, and remembering their results."""
