import sys

# Whatever the environment says. Or each worker, and each process that a test starts, compiles everything again.
sys.dont_write_bytecode = False
