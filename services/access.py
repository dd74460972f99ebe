"""Who may come in: login links, the devices that they pair, and the keys of OBS and of programs."""

import hmac
import secrets

from itsdangerous import BadData, URLSafeSerializer
from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from games.refusal import Refused
from runtime.clock import system_time
from runtime.hub import Hub
from storage.keys import Device, KeyFile, Keys, new_secret
from storage.keys import Role as Role

ACCESS_TOPIC = "access"
TICKET_LIFETIME = 30 * 60_000


class Ticket(Struct, frozen=True, array_like=True):
    """What a login link says. It names the device that it will pair, so it works once."""

    device: str
    expires: int
    role: Role = "owner"
    made_by: str | None = None  # A device, or None for the command.

    def is_usable(self, keys: Keys) -> bool:
        spent = any(d.id == self.device or (d.revoked and d.id == self.made_by) for d in keys.devices)
        return not spent and system_time() <= self.expires


class Access:
    def __init__(self, file: KeyFile, hub: Hub) -> None:
        self._file, self._hub = file, hub
        self._tickets = URLSafeSerializer(file.keys.signing, salt="login")

    @property
    def keys(self) -> Keys:
        return self._file.keys

    @property
    def devices(self) -> list[Device]:
        return [device for device in self.keys.devices if not device.revoked]

    def new_ticket(self, role: Role = "owner", made_by: str | None = None) -> str:
        """The secret part of a login link."""
        ticket = Ticket(secrets.token_urlsafe(9), system_time() + TICKET_LIFETIME, role, made_by)
        return self._tickets.dumps(to_builtins(ticket))

    def read_ticket(self, secret: str) -> Ticket:
        try:
            return convert(self._tickets.loads(secret), Ticket)
        except BadData:
            raise Refused("bad_link") from None

    def redeem(self, secret: str, label: str) -> Device:
        ticket = self.read_ticket(secret)
        device = Device(ticket.device, label, system_time(), role=ticket.role)

        def pair(keys: Keys) -> Keys:
            if not ticket.is_usable(keys):
                raise Refused("bad_link")
            return replace(keys, devices=(*keys.devices, device))

        self._file.change(pair)
        self._hub.publish([ACCESS_TOPIC])
        return device

    def role_of(self, id: str | None) -> Role | None:
        return next((device.role for device in self.devices if device.id == id), None)

    def is_device(self, id: str | None) -> bool:
        return self.role_of(id) is not None

    def is_api_token(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(), self.keys.api_token.encode())

    def is_overlay_key(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(), self.keys.overlay_key.encode())

    def revoke_device(self, id: str) -> None:
        self._change(devices=tuple(replace(d, revoked=True) if d.id == id else d for d in self.keys.devices))

    def renew_api_token(self) -> None:
        self._change(api_token=new_secret())

    def renew_overlay_key(self) -> None:
        self._change(overlay_key=new_secret())

    def set_sign_api_key(self, key: str | None) -> None:
        self._change(sign_api_key=key)

    def set_discord_webhook(self, path: str | None) -> None:
        self._change(discord_webhook=path)

    def remember_address(self, local_url: str) -> None:
        self._change(local_url=local_url)

    def change_network(self, **changes: object) -> None:
        self._file.change(lambda keys: replace(keys, network=replace(keys.network, **changes)))

    def set_second_folder(self, folder: str | None) -> None:
        self._change(second_folder=folder)

    def note_backup(self, until: int) -> None:
        self._change(backed_up_until=until)

    def keep_keys(self) -> None:
        self._file.keep()

    def _change(self, **changes: object) -> None:
        self._file.change(lambda keys: replace(keys, **changes))
        self._hub.publish([ACCESS_TOPIC])
