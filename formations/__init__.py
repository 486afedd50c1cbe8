"""Formation files and their interpolation."""
