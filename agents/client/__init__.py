"""Players, the coach and a trainer as UDP clients."""

import os

# Read when numpy loads. No agent multiplies matrices, and idle BLAS threads spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
