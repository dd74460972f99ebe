"""Who else can reach Panggung: what the owner chose in Pengaturan, unless a flag says otherwise."""

import threading
from collections.abc import Callable
from dataclasses import replace

from games.refusal import Refused
from runtime.listening import LanListeners
from runtime.settings import Settings, parse_public_url
from services.access import Access


class Sharing:
    def __init__(self, flags: Settings, access: Access, put_in_force: Callable[[Settings], None]) -> None:
        self.flags = flags
        self._access, self._put_in_force = access, put_in_force
        self._listeners: LanListeners | None = None
        self._changing = threading.Lock()
        self._apply()

    @property
    def is_unreachable(self) -> bool:
        """Sharing was chosen, but the PC is on no network, or the port is taken there."""
        chosen = self._access.keys.network.share and not self.flags.share
        return chosen and not (self._listeners and self._listeners.addresses)

    def trusts_proxy_at(self, address: str) -> bool:
        """The switch trusts only a tunnel on this PC, so that nobody on the Wi-Fi can pose as one."""
        return self.flags.behind_proxy or (self._access.keys.network.behind_proxy and address == "127.0.0.1")

    def listen_with(self, listeners: LanListeners) -> None:
        self._listeners = listeners
        self._apply()

    def share_on_wifi(self, on: bool) -> None:
        if self.flags.share:
            raise Refused("set_by_flag")
        self._access.change_network(share=on)
        self._apply()

    def set_public_address(self, typed: str, behind_proxy: bool) -> None:
        """Empty means none. What a flag fixes keeps its stored value, for a start without that flag."""
        changes: dict[str, object] = {} if self.flags.behind_proxy else {"behind_proxy": behind_proxy}
        if not self.flags.public_url:
            changes["public_url"] = _public_url(typed.strip())
        self._access.change_network(**changes)
        self._apply()

    def _apply(self) -> None:
        with self._changing:
            flags, chosen = self.flags, self._access.keys.network
            if self._listeners:
                self._listeners.switch(chosen.share and not flags.share)  # With the flag, one listener hears all.
            self._put_in_force(
                replace(
                    flags,
                    share=flags.share or chosen.share,
                    public_url=flags.public_url or chosen.public_url,
                    behind_proxy=flags.behind_proxy or chosen.behind_proxy,
                )
            )


def _public_url(typed: str) -> str | None:
    if not typed:
        return None
    if url := parse_public_url(typed if "://" in typed else f"https://{typed}"):
        return url
    raise Refused("bad_public_url")
