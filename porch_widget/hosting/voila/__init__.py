"""`porch serve`: Voila, with a kernel for each visitor."""
