"""Hands messages to whoever listens for their type, inside the batch that caused them."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from runtime.service import Batch

Message = TypeVar("Message")
One = TypeVar("One")


class Listeners(Generic[Message]):
    def __init__(self) -> None:
        self._by_type: defaultdict[type, list[Callable[[Batch, Any], object]]] = defaultdict(list)

    def add(self, heard: type[One], *listeners: Callable[[Batch, One], object]) -> None:
        self._by_type[heard].extend(listeners)

    def tell(self, batch: Batch, message: Message) -> None:
        """In the order in which they were added. A refusal keeps the message from the rest."""
        for listener in self._by_type.get(type(message), ()):
            listener(batch, message)
