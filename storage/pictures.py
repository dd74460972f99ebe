"""A world's pictures: files beside its database, each named after its content and so never changed."""

import os
import re
import secrets
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path

PICTURE_NAME = re.compile(r"[0-9a-f]{32}\.webp")


def name_of(picture: bytes) -> str:
    return f"{sha256(picture).hexdigest()[:32]}.webp"


class PictureFolder:
    def __init__(self, data: Path) -> None:
        self.path = data / "pictures"

    def put(self, picture: bytes) -> str:
        """On the disk before its name is returned, so that the database never names half a picture."""
        name = name_of(picture)
        if self.read(name) != picture:
            self.path.mkdir(exist_ok=True)
            draft = self.path / f"{secrets.token_hex(8)}.part"
            try:
                with draft.open("wb") as file:
                    file.write(picture)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self.path / name)
            finally:
                draft.unlink(missing_ok=True)
        return name

    def read(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes() if PICTURE_NAME.fullmatch(name) else None
        except FileNotFoundError:
            return None

    def names(self) -> set[str]:
        return {path.name for path in self.path.glob("*.webp") if PICTURE_NAME.fullmatch(path.name)}

    def keep_only(self, names: Collection[str]) -> None:
        """Only at start: later, a backup under way may still need a picture that has just been replaced."""
        for path in [*self.path.glob("*.part"), *(self.path / name for name in self.names().difference(names))]:
            path.unlink(missing_ok=True)
