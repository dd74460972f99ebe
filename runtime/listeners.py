"""Hands messages to whoever listens for their type, inside the batch that caused them."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from sqlalchemy.exc import DBAPIError

from runtime.service import Batch

log = logging.getLogger(__name__)

Message = TypeVar("Message")
One = TypeVar("One")


class Listeners(Generic[Message]):
    def __init__(self) -> None:
        self._by_type: defaultdict[type, list[Callable[[Batch, Any], object]]] = defaultdict(list)

    def add(self, heard: type[One], *listeners: Callable[[Batch, One], object]) -> None:
        self._by_type[heard].extend(listeners)

    def add_optional(self, heard: type[One], *listeners: Callable[[Batch, One], object]) -> None:
        """For what only decorates the show: a fault in it must not roll a gift back."""
        self._by_type[heard].extend(partial(_tell_or_log, listener) for listener in listeners)

    def tell(self, batch: Batch, message: Message) -> None:
        """In the order in which they were added. A refusal keeps the message from the rest."""
        for listener in self._by_type.get(type(message), ()):
            listener(batch, message)


def _tell_or_log(listener: Callable[[Batch, One], object], batch: Batch, message: One) -> None:
    try:
        listener(batch, message)
    except (sqlite3.Error, DBAPIError):
        raise  # The transaction may be lost, which is for the loop to deal with.
    except Exception:
        log.exception("A listener failed, and was passed over")
