"""Answers with no body, which tell HTMX what to do next."""

import json

from flask import Response


def go_to(url: str) -> Response:
    return Response(status=204, headers={"HX-Redirect": url})


def refresh() -> Response:
    return Response(status=204, headers={"HX-Refresh": "true"})


def toast(text: str, **events: object) -> Response:
    return Response(status=204, headers={"HX-Trigger": json.dumps({"toast": text, **events})})


def done(text: str) -> Response:
    """A toast, and the event `done`, which closes the dialog or empties the form that asked."""
    return toast(text, done=True)
