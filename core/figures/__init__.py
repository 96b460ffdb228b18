"""DataFrames in, plotly figures out. Nothing here knows about a page."""
