"""Progress bars, the HTML page and the plot style. Nothing here knows about matrices."""
