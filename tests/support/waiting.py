import os
import time

PATIENCE = int(os.environ.get("TEST_PATIENCE", "30"))  # Seconds. Raise it on a slow or busy machine.


def wait_until(condition, timeout=PATIENCE):
    """For what another thread or process does. Returns the condition's value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value
