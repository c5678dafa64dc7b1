"""The compiled kernels, a module per instruction set."""
