"""The install's secrets and paired devices, in a file of their own.

They are not in the database so that no backup holds them, a restore logs nobody out, and `panggung login` and
`panggung token` work beside a running server without becoming a second writer.
"""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct, field

from runtime.folder import CannotStart, cause_of_failed_write
from runtime.service import StoreFailed

LOCK_WAIT_SECONDS = 10

Role = Literal["owner", "remote", "mc"]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Device(Struct, frozen=True):
    id: str
    label: str
    paired_at: int
    revoked: bool = False  # Kept, so that its login link stays spent.
    role: Role = "owner"


class Network(Struct, frozen=True):
    """Kept here and not in the database, so that a restore opens no other PC to its network."""

    share: bool = False
    public_url: str | None = None
    behind_proxy: bool = False
    port: int | None = None  # Taken when the usual one could not be had.
    port_is_news: bool = False  # Until the owner says that OBS has the new address.


class Keys(Struct, frozen=True):
    signing: str = field(default_factory=new_secret)
    api_token: str = field(default_factory=new_secret)
    overlay_key: str = field(default_factory=new_secret)
    sign_api_key: str | None = None
    discord_webhook: str | None = None  # Its path, which holds its token.
    devices: tuple[Device, ...] = ()
    local_url: str | None = None  # Where the server last listened, for `panggung login`.
    network: Network = Network()
    second_folder: str | None = None  # For copies of the automatic backups. Known even when the database is lost.
    backed_up_until: int = 0  # When the latest live that has been backed up ended.


class KeyFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "keys.json"
        self._lock = FileLock(folder / "keys.lock", timeout=LOCK_WAIT_SECONDS)
        with self._locked():
            if not self._path.exists():
                self._write(Keys())
            self.keys = self._read()

    def change(self, change: Callable[[Keys], Keys]) -> None:
        """Raises StoreFailed, and then nothing has changed."""
        with self._locked():
            keys = change(self.keys)
            if keys != self.keys:
                self._write(keys)
                self.keys = keys

    def keep(self) -> None:
        """Write the file again if it has been deleted, so that OBS and the paired devices outlast a restart."""
        if not self._path.exists() and self._path.parent.is_dir():
            with self._locked():
                self._write(self.keys)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except Timeout as error:
            raise StoreFailed("locked") from error
        except OSError as error:
            raise StoreFailed(cause_of_failed_write(self._path.parent, error)) from error

    def _read(self) -> Keys:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Keys)
        except (OSError, msgspec.DecodeError) as error:
            message = f"Cannot read {self._path} ({error}). Delete it to get new keys; votes and reports are kept."
            indonesian = f"Berkas {self._path} rusak. Hapus berkas itu, lalu buka Panggung lagi. Laporan tetap utuh."
            raise CannotStart(message, indonesian) from error

    def _write(self, keys: Keys) -> None:
        draft = self._path.with_suffix(".new")
        with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(msgspec.json.format(msgspec.json.encode(keys)))
            file.flush()
            os.fsync(file.fileno())
        for _ in range(10):
            with suppress(PermissionError):  # On Windows, a virus scanner holds a new file open for a moment.
                draft.replace(self._path)
                return
            time.sleep(0.05)
        draft.replace(self._path)
