"""What `forked.py` imports once, in the process that the others are forked from."""

import gc

import app  # noqa: F401
import cli  # noqa: F401
import connectors.tiktok.child
import connectors.tiktok.follower  # noqa: F401
import services.reports.exports.child  # noqa: F401
import tests.support.forked  # noqa: F401

gc.freeze()  # Or a fork's first collection copies all of it.
