"""The sounds that the owner uploaded, one a cue."""

from hashlib import sha256

from msgspec import Struct
from sqlalchemy import Connection, select

from storage.show.tables import sounds


class OwnSound(Struct, frozen=True):
    cue: str
    file_name: str
    digest: str


def load_sounds(db: Connection) -> list[OwnSound]:
    return [OwnSound(*row) for row in db.execute(select(*sounds.c[OwnSound.__struct_fields__]))]


def save_sound(db: Connection, cue: str, file_name: str, data: bytes) -> OwnSound:
    digest = sha256(data).hexdigest()[:32]
    db.execute(sounds.insert().prefix_with("OR REPLACE").values(cue=cue, file_name=file_name, digest=digest, data=data))
    return OwnSound(cue, file_name, digest)


def delete_sound(db: Connection, cue: str) -> None:
    db.execute(sounds.delete().where(sounds.c.cue == cue))


def read_sound(db: Connection, digest: str) -> bytes | None:
    data: bytes | None = db.scalar(select(sounds.c.data).where(sounds.c.digest == digest))
    return data
