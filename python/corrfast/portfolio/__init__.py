"""From matrices to weights and stressed matrices."""
