"""Checked and documented wrappers of the kernels."""
