"""What `timing.py` times: a file for each family of features."""
