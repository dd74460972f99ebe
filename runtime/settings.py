"""How this run was started."""

import socket
from dataclasses import dataclass
from pathlib import Path

import platformdirs

DEFAULT_PORT = 8642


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
    def shared_url(self) -> str | None:
        """Where other devices reach this run, if they can."""
        if self.public_url:
            return self.public_url
        return f"http://{lan_address()}:{self.port}" if self.share else None


def lan_address() -> str:
    import ifaddr

    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return best_lan_address(addresses) or socket.gethostname()


def best_lan_address(addresses: list[str]) -> str | None:
    """Home routers hand out 192.168 or 10; 172 is mostly Docker or WSL, and 192.168.56 is VirtualBox."""
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    return min(
        usable,
        key=lambda a: (a.startswith("192.168.56."), not a.startswith("192.168."), not a.startswith("10.")),
        default=None,
    )
