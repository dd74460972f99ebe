"""How a route reaches the parts that `create_app` built."""

from typing import TypeVar, cast

from flask import Flask, current_app

T = TypeVar("T")


def provide(app: Flask, *parts: object) -> None:
    app.extensions.setdefault("parts", {}).update({type(part): part for part in parts})


def part(kind: type[T], app: Flask | None = None) -> T:
    return cast(T, (app or current_app).extensions["parts"][kind])
