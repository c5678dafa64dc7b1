"""Batches of matrices on disk, and safe writes."""
