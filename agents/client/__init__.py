"""Players, the coach and a trainer as UDP clients, and the replay of what they recorded."""

import os

# Read when numpy loads. No agent multiplies matrices, and idle BLAS threads spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
