"""The trees paper as it was printed: trees taught in a drill, by scripts or by people."""
