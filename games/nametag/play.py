"""Playing in a room: starting, chatting, choosing, and what time and the bots do by themselves."""

from collections.abc import Sequence

from games.names import clean_text, clean_within
from games.nametag import bots, membership
from games.nametag.calls import Call, read_call
from games.nametag.chance import Chance
from games.nametag.deal import Player, Team, check_count, deal, missing_players
from games.nametag.game import LINE_MS, REVEAL_MS, TALK_MS, Game
from games.nametag.resolve import Choice
from games.nametag.room import Chat, Member, Notice, Room
from games.refusal import Refused

MAX_CHAT = 200
CHAT_BURST = 5
CHAT_INTERVAL_MS = 1_500
OUTAGE_MS = 2_000


def start(room: Room, by: str, now: int, chance: Chance, fill_with_bots: bool = False) -> None:
    membership.check_creator(room, by)
    if room.running:
        raise Refused("in_progress")
    for _ in range(missing_players(len(room.seated())) if fill_with_bots else 0):
        membership.add_bot(room, by)
    _begin(room, deal([member.name for member in room.seated()], chance), now)


def start_scripted(room: Room, players: Sequence[Player], now: int) -> None:
    """Start with this very deal. Its players become the room's members, each with their name as id."""
    if room.running:
        raise Refused("in_progress")
    check_count(len(players))
    room.members = [Member(player.name, player.name) for player in players]
    _begin(room, players, now)


def choose(room: Room, member_id: str, choice: Choice | None, round_id: str | None = None) -> None:
    game, member = _game_and_member(room, member_id, round_id)
    game.choose(member.name, choice)


def current_round(room: Room) -> str:
    return f"{room.games_dealt}.{room.game.turn if room.game else 0}"


def say(room: Room, member_id: str, raw: str, now: int) -> None:
    member = room.member(member_id)
    text = clean_text(raw) if room.scripted else clean_within(raw, MAX_CHAT, "chat_too_long")
    if not text and not room.scripted:
        raise Refused("chat_empty")
    _count_chat_line(room, member, now)
    game = room.game if room.running else None
    if game and (heard := read_call(member.name, text, (player.name for player in game.players))):
        _announce(room, game, heard)
    else:
        room.record(Chat(member.name, text))


def call(room: Room, member_id: str, team: Team, target: str, round_id: str, now: int) -> None:
    """The call button: name a team, truly or not, and hold the target. The choice can still be changed."""
    game, member = _game_and_member(room, member_id, round_id)
    game.check_choice(member.name, Choice("hold", target))
    _count_chat_line(room, member, now)
    game.choose(member.name, Choice("hold", target))
    _announce(room, game, Call(member.name, team, target))


def next_due(room: Room) -> int | None:
    times = [*room.bot_moments.values(), membership.handover_due(room)]
    if room.game and room.running:
        times.append(room.game.due)
    return min((time for time in times if time is not None), default=None)


def advance(room: Room, now: int, chance: Chance) -> None:
    """Do everything that falls due up to and including `now`, each thing at its own time."""
    while (due := next_due(room)) is not None and due <= now:
        bot = next((name for name, moment in room.bot_moments.items() if moment == due), None)
        if room.game and bot is not None:
            _bot_moment(room, room.game, bot, chance)
        elif room.game and room.running and room.game.due == due:
            _step(room, room.game, chance)
        else:
            membership.hand_over(room)


def resume(room: Room, now: int) -> None:
    """After the server was down, the phase that it missed starts again: nobody loses turns they could not play."""
    game = room.game
    if game is None or not room.running or now - game.due < OUTAGE_MS:
        return
    delay = now + {"reveal": REVEAL_MS, "talk": TALK_MS, "action": LINE_MS}[game.phase] - game.due
    game.due += delay
    room.bot_moments = {name: moment + delay for name, moment in room.bot_moments.items()}


def _begin(room: Room, players: Sequence[Player], now: int) -> None:
    names = {player.name for player in players}
    for member in room.members:
        member.dealt = member.name in names
    room.game = Game(list(players), due=now + REVEAL_MS, ties_by_seat=room.scripted)
    room.games_dealt += 1
    room.record(Notice("dealt"))


def _game_and_member(room: Room, member_id: str, round_id: str | None) -> tuple[Game, Member]:
    """`round_id` says which turn the player was looking at."""
    member = room.member(member_id)
    if room.game is None:
        raise Refused("not_now")
    if not member.dealt:
        raise Refused("watching")
    if round_id not in (None, current_round(room)):
        raise Refused("stale_choice")
    return room.game, member


def _count_chat_line(room: Room, member: Member, now: int) -> None:
    if room.game and room.game.phase == "action":
        raise Refused("chat_closed")
    if room.running and not member.dealt:
        raise Refused("watching")
    if member.id in room.muted:
        raise Refused("muted")
    debt_until = max(member.chat_debt_until, now) + CHAT_INTERVAL_MS
    if debt_until - now > CHAT_BURST * CHAT_INTERVAL_MS and not room.scripted:
        raise Refused("chat_flood")
    member.chat_debt_until = debt_until


def _step(room: Room, game: Game, chance: Chance) -> None:
    now = game.due
    if line := game.step(chance):
        room.record(line)
    elif game.result:
        room.record(Notice(game.result))
        room.members = [member for member in room.members if not member.left]
    else:
        room.record(Notice("turn", turn=game.turn))
        room.bot_moments = {
            name: now + chance.randint(bots.EARLIEST_MOMENT_MS, bots.LATEST_MOMENT_MS) for name in _bots_in(room, game)
        }
        _let_bots_choose(room, game)  # Calls made during the reveal count for the first turn.


def _bots_in(room: Room, game: Game) -> list[str]:
    return [member.name for member in room.members if member.bot and member.name not in game.out]


def _bot_moment(room: Room, game: Game, name: str, chance: Chance) -> None:
    del room.bot_moments[name]
    its_call, choice = bots.at_its_moment(bots.sight_of(game, name), chance)
    if choice:
        game.choose(name, choice)
    if its_call:
        _announce(room, game, its_call, by_bot=True)


def _announce(room: Room, game: Game, heard: Call, by_bot: bool = False) -> None:
    room.record(heard, by_bot)
    game.hear(heard)
    if game.phase == "talk":
        _let_bots_choose(room, game)


def _let_bots_choose(room: Room, game: Game) -> None:
    for name in _bots_in(room, game):
        sight = bots.sight_of(game, name)
        if not sight.last_of_team:
            game.choose(name, bots.after_a_call(sight))
