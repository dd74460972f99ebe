"""How this run was started. `services.sharing` lays the flags over what the owner chose."""

import re
import socket
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

DEFAULT_PORT = 8642
_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[\w.:\[\]-]+")


def default_data_folder() -> Path:
    return platformdirs.user_data_path("panggung", appauthor=False)


@dataclass(frozen=True)
class Settings:
    data: Path
    port: int = DEFAULT_PORT
    demo: bool = False
    share: bool = False
    public_url: str | None = None
    behind_proxy: bool = False
    tiktok_url: str | None = None  # A stand-in for TikTok.
    discord_url: str | None = None  # A stand-in for Discord, which only tests set.

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def lan_url(self) -> str:
        return f"http://{best_lan_address(lan_addresses()) or socket.gethostname()}:{self.port}"

    @property
    def shared_url(self) -> str | None:
        """Where other devices reach this run, if they can."""
        return self.public_url or (self.lan_url if self.share else None)


def parse_public_url(typed: str) -> str | None:
    """As a browser writes it in Origin. None unless it is an HTTP address with no path."""
    try:
        parts = urlsplit(typed.strip())
        host = parts.netloc.lower().encode("idna").decode()
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or parts.path.strip("/") or not _HOST.fullmatch(host):
        return None
    return f"{parts.scheme}://{host.rpartition(':')[0] if port == _USUAL_PORTS[parts.scheme] else host}"


def lan_addresses() -> list[str]:
    import ifaddr

    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return _usable(addresses)


def best_lan_address(addresses: list[str]) -> str | None:
    """Home routers hand out 192.168 or 10; 172 is mostly Docker or WSL, and 192.168.56 is VirtualBox."""
    return min(
        _usable(addresses),
        key=lambda a: (a.startswith("192.168.56."), not a.startswith("192.168."), not a.startswith("10.")),
        default=None,
    )


def _usable(addresses: list[str]) -> list[str]:
    return [address for address in dict.fromkeys(addresses) if not address.startswith(("127.", "169.254."))]
