"""From price tables to returns, windows and matrices."""
