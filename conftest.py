"""What must come before the tests import anything."""

import gc
import sys

gc.set_threshold(100_000)
# Whatever the environment says. Or each worker, and each process that a test starts, compiles everything again.
sys.dont_write_bytecode = False
