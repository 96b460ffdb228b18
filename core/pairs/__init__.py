"""Sets of sentence pairs: what they are, the bundled suites, their words, and exports."""
