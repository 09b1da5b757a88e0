"""How kernels are compiled, and tables as columns of arrays."""
