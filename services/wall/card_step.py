"""The public form of a card and of a press: a script's step, and the body of the API's request."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from games.refusal import Refused
from games.wall.card import LOOKS, Card, Slot
from games.wall.kinds import KINDS

Name = Annotated[str, Meta(min_length=1, max_length=200)]
GiftId = Annotated[int, Meta(ge=0, le=2**63 - 1)]
# A fraction is well-formed, and left for the rules to refuse.
Number = int | float | UnsetType


class PressKeys(Struct):
    slot: str | None = None
    seconds: int | float | None = None

    @property
    def whole_seconds(self) -> int | float | None:
        return int(self.seconds) if isinstance(self.seconds, float) and self.seconds.is_integer() else self.seconds


class SlotStep(Struct):
    id: Name
    gift: GiftId | None = None
    host: Annotated[str, Meta(max_length=200)] | None = None
    account: Annotated[str, Meta(max_length=200)] | None = None
    text: Annotated[str, Meta(max_length=10_000)] | None = None
    side: Any = None


class CardStep(Struct):
    name: Name
    slots: list[SlotStep] = []
    id: Name | None = None
    kind: Any = UNSET
    mode: str | UnsetType = UNSET
    duration: Number = UNSET
    decay: str | UnsetType = UNSET
    idle: Number = UNSET
    percent: Number = UNSET
    grace: Number = UNSET
    carry: bool | UnsetType = UNSET
    comments: bool | UnsetType = UNSET
    style: str | UnsetType = UNSET
    frame: str | UnsetType = UNSET
    rotation: Number = UNSET
    countdown: str | UnsetType = UNSET
    motion: bool | UnsetType = UNSET
    fog: Number = UNSET
    target: Number = UNSET
    how_to: bool | UnsetType = UNSET

    @property
    def card_id(self) -> str:
        return self.id or self.name

    def accounts(self) -> dict[str, str | None]:
        """Each host's account, which must not differ between their slots."""
        accounts: dict[str, str | None] = {}
        for slot in self.slots:
            if slot.host:
                known = accounts.get(slot.host)
                if known and slot.account and known != slot.account:
                    raise Refused("bad_card", cause="two_accounts")
                accounts[slot.host] = known or slot.account or None
        return accounts

    def card(self, earlier: Card | None) -> Card:
        """Looks that are left out stay as they were: a program that knows only of slots must not undo the editor."""
        fields: dict[str, Any] = {look: getattr(earlier, look) for look in LOOKS} if earlier else {}
        for name, value in msgspec.structs.asdict(self).items():
            if value is not UNSET:
                fields[name] = int(value) if isinstance(value, float) and value.is_integer() else value
        fields["kind"] = str(fields.get("kind", "wall"))
        has_sides = fields["kind"] in KINDS and KINDS[fields["kind"]].sides
        fields["slots"] = tuple(
            Slot(s.id, s.gift, s.host or None, text=s.text or "", side=str(s.side) if has_sides else None)  # type: ignore[arg-type]
            for s in self.slots
        )
        fields["id"] = self.card_id
        return Card(**fields)
