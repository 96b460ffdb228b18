"""A module for each question that a page asks. Each returns numbers: `presentation` words them."""
