"""The answer to a change that was saved."""

import json

from flask import Response


def done(toast: str) -> Response:
    """The lists follow by their socket. The event `done` closes the dialog, or empties the form, that asked."""
    return Response(status=204, headers={"HX-Trigger": json.dumps({"toast": toast, "done": True})})
