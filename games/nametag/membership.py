"""Coming, going and being away, and what a room's creator may do about it."""

from hashlib import sha256

from games.names import clean_name, clean_within, look_alike
from games.nametag import bots
from games.nametag.deal import MAX_PLAYERS
from games.nametag.room import Member, Notice, Room
from games.refusal import Refused

MAX_TITLE = 24
MAX_MEMBERS = 24
MAX_REMEMBERED = 100  # Kicked or muted players, per room.
CREATOR_AWAY_MS = 2 * 60_000  # Long enough to go and share the link in another app.
EXPIRY_MS = 15 * 60_000


def open_room(code: str, member_id: str, name: str, title: str, listed: bool, now: int) -> Room:
    name = clean_name(name)
    room = Room(code, clean_within(title, MAX_TITLE, "title_too_long") or f"Room {name}", listed, creator=member_id)
    join(room, member_id, name, now)
    return room


def join(room: Room, member_id: str, name: str, now: int, watch: bool = False) -> None:
    """Whoever walked out of the running game gets that seat back. `watch` accepts a room whose seats are taken."""
    if member_id in room.kicked:
        raise Refused("kicked")
    if room.find(member_id):
        return
    member = next((member for member in room.members if member.id == member_id), None)
    if member is None:
        # A new name would be a way to speak, so whoever is muted comes back under the old one.
        member = Member(member_id, room.last_names.get(member_id) or clean_name(name))
        _check_space(room, watch)
        if _is_taken(room, member.name, member_id):
            raise Refused("name_taken", name=member.name)
        room.members.append(member)
    member.left, member.away_since = False, now
    room.last_names.pop(member_id, None)
    if member_id not in room.muted:
        room.record(Notice("joined", member.name))


def leave(room: Room, member_id: str) -> None:
    member = room.member(member_id)
    _remove(room, member, Notice("left", member.name))


def kick(room: Room, by: str, name: str) -> None:
    """Remove a bot, or a person until their ban is lifted."""
    check_creator(room, by)
    member = room.named(name)
    if member.id == by:
        raise Refused("self_target")
    if member.bot and room.running:
        raise Refused("in_progress")
    if not member.bot:
        room.kicked = [*room.kicked, member.id][-MAX_REMEMBERED:]
    _remove(room, member, Notice("left" if member.bot else "kicked", name))


def kick_as_owner(room: Room, name: str) -> None:
    """The owner may remove any person, the creator too."""
    member = room.named(name)
    if member.bot:
        raise Refused("unknown_player")
    room.kicked = [*room.kicked, member.id][-MAX_REMEMBERED:]
    room.kicked_by_owner = [one for one in (*room.kicked_by_owner, member.id) if one in room.kicked]
    _remove(room, member, Notice("kicked", name))


def ban_key(member_id: str) -> str:
    """What pages know a ban by. Two may have been given under one name, and an id is never shown."""
    return sha256(member_id.encode()).hexdigest()[:12]


def lift_ban(room: Room, by: str, key: str) -> None:
    check_creator(room, by)
    if key in map(ban_key, room.kicked_by_owner):
        raise Refused("owners_ban")
    lift_ban_as_owner(room, key)


def lift_ban_as_owner(room: Room, key: str) -> None:
    room.kicked = [one for one in room.kicked if ban_key(one) != key]
    room.kicked_by_owner = [one for one in room.kicked_by_owner if one in room.kicked]
    _forget_names(room)


def add_bot(room: Room, by: str) -> None:
    check_creator(room, by)
    if room.running:
        raise Refused("in_progress")
    _check_space(room, watch=False)
    free = (name for name in bots.NAMES if not any(look_alike(name, member.name) for member in room.members))
    name = min(free, key=lambda name: _is_taken(room, name))
    room.members.append(Member(f"bot:{name}", name, bot=True))
    room.record(Notice("joined", name))


def set_listed(room: Room, by: str, listed: bool) -> None:
    check_creator(room, by)
    room.listed = listed


def set_muted(room: Room, name: str, muted: bool) -> None:
    """Only the owner mutes. A mute outlasts leaving and joining again."""
    member = room.named(name)
    if member.bot or muted == (member.id in room.muted):
        return
    others = [member_id for member_id in room.muted if member_id != member.id]
    room.muted = [*others, member.id][-MAX_REMEMBERED:] if muted else others
    room.record(Notice("muted" if muted else "unmuted", name))


def set_present(room: Room, member_id: str, present: bool, now: int) -> None:
    member = room.find(member_id)
    if member and present != (member.away_since is None):
        member.away_since = None if present else now


def check_creator(room: Room, member_id: str) -> None:
    if room.member(member_id).id != room.creator:
        raise Refused("not_creator")


def handover_due(room: Room) -> int | None:
    """When an absent creator's role goes to someone who is there."""
    creator = room.find(room.creator)
    if creator is None or creator.away_since is None or all(one.away_since is not None for one in room.people()):
        return None
    return creator.away_since + CREATOR_AWAY_MS


def hand_over(room: Room) -> None:
    if heirs := [member for member in room.people() if member.id != room.creator]:
        heir = min(heirs, key=lambda member: member.away_since is not None)
        room.creator = heir.id
        room.record(Notice("creator", heir.name))


def expiry(room: Room) -> int | None:
    """When the room closes, if everybody stays away."""
    away = [member.away_since for member in room.people() if member.away_since is not None]
    return max(away) + EXPIRY_MS if away and len(away) == len(room.people()) else None


def _check_space(room: Room, watch: bool) -> None:
    if len(room.members) >= MAX_MEMBERS:
        raise Refused("room_packed", limit=MAX_MEMBERS)
    if len(room.members) >= MAX_PLAYERS and not room.running and not watch:
        raise Refused("room_full", limit=MAX_PLAYERS)


def _is_taken(room: Room, name: str, asker: str = "") -> bool:
    kept = [room.last_names[one] for one in room.muted if one in room.last_names and one != asker]
    return any(look_alike(name, other) for other in (*(member.name for member in room.members), *kept))


def _forget_names(room: Room) -> None:
    room.last_names = {one: name for one, name in room.last_names.items() if one in room.kicked or one in room.muted}


def _remove(room: Room, member: Member, notice: Notice) -> None:
    if room.running and member.dealt:
        member.left = True
    else:
        room.members.remove(member)
    room.last_names[member.id] = member.name
    _forget_names(room)
    if member.id not in room.muted or notice.kind == "kicked":
        room.record(notice)
    if member.id == room.creator:
        hand_over(room)
