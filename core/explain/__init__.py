"""Where word order is lost inside a bi-encoder. docs/methods.md gives the definitions."""
