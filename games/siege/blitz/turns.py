"""Who is on the field: thirty a side, with the others taking turns, and bots where viewers are few."""

from games.siege import movement
from games.siege.blitz import field
from games.siege.blitz.state import Army, Blitz, Soldier, Viewer
from games.siege.blitz.words import Stance
from games.siege.settings import SECOND
from games.siege.state import NEW_GEAR, SIDES, Player, Side, Walk, other

MOST_FIELDED = 30
LEAST_FIELDED = 4
GUARDS_ONE_IN = 4
PLACE_REFILLED_AFTER = 2 * SECOND  # Between equal sides.
SHORTEST_TURN, LONGEST_TURN = 8 * SECOND, 45 * SECOND


def new_soldier(blitz: Blitz, side: Side, key: str, viewer: Viewer | None, number: int, now: int) -> Soldier:
    world = blitz.world
    player = Player(key, key, len(world.players), field.homeblock(side), town=side, rank="private")
    stance: Stance = "guard" if number % GUARDS_ONE_IN == 1 else "charge"
    world.players[key], blitz.soldiers[key] = player, Soldier(player, viewer, side, stance, now)
    return blitz.soldiers[key]


def add_bots(blitz: Blitz) -> None:
    for side, army in blitz.armies.items():
        for number in range(LEAST_FIELDED):
            key = f"bot {side} {number}"
            if len(army.fielded) < LEAST_FIELDED and key not in army.fielded:
                bot = blitz.soldiers.get(key) or new_soldier(blitz, side, key, None, number, 0)
                if bot.player.alive:
                    _bring_on(blitz, bot)


def take_a_free_place(blitz: Blitz, soldier: Soldier) -> bool:
    """A bot's, if there is one."""
    fielded = blitz.armies[soldier.side].fielded
    if len(fielded) >= MOST_FIELDED:
        return False
    if len(fielded) >= LEAST_FIELDED and (bots := [one for one in fielded.values() if one.viewer is None]):
        _take_off(blitz, bots[-1])
    _bring_on(blitz, soldier)
    return True


def jump_the_queue(blitz: Blitz, soldier: Soldier) -> None:
    """In place of one who has fallen, or else of whoever has the least shield and has played the longest."""
    fielded, now = blitz.armies[soldier.side].fielded, blitz.world.now

    def claim_to_stay(one: Soldier) -> tuple[bool, int, bool, int]:
        is_capturing = one.player.key in blitz.siege.timers
        return one.player.alive, max(now, one.shielded_until), is_capturing, one.entered_at or 0

    if len(fielded) >= MOST_FIELDED:
        _take_off(blitz, min(fielded.values(), key=claim_to_stay))
    take_a_free_place(blitz, soldier)


def leave_home(blitz: Blitz, soldier: Soldier) -> None:
    """From the homeblock, with repaired gear, to a cell that nobody stands on or is stepping onto."""
    living = [player for player in blitz.world.present.values() if player.alive]
    taken = {player.cell for player in living} | {one.order.to for one in living if isinstance(one.order, Walk)}
    # The more there are, the wider the front, or all would fight in one heap.
    spread = 1 if soldier.stance == "guard" else min(field.REACH, 2 + len(blitz.world.present) // 10)
    entries = field.ENTRIES[soldier.side][int(blitz.roll() * (2 * spread + 1)) - spread]
    movement.teleport(soldier.player, next((cell for cell in entries if cell not in taken), entries[0]))
    soldier.player.durability = NEW_GEAR


def change_places(blitz: Blitz) -> None:
    """Once a second."""
    for side in SIDES if blitz.roll() < 0.5 else SIDES[::-1]:
        army = blitz.armies[side]
        for soldier in list(army.fielded.values()):
            if soldier.viewer and blitz.is_hidden(soldier.viewer.id):
                _take_off(blitz, soldier)
            elif soldier.player.cell == field.homeblock(side):
                leave_home(blitz, soldier)
        if army.recruits or army.veterans:
            _relieve(blitz, side)
    add_bots(blitz)


def _relieve(blitz: Blitz, side: Side) -> None:
    army = blitz.armies[side]
    leaving = _due_to_leave(blitz, side)
    while (leaving or len(army.fielded) < MOST_FIELDED) and (soldier := _next_in_turn(blitz, army)):
        if len(army.fielded) >= MOST_FIELDED:
            _take_off(blitz, leaving.pop(0))
        take_a_free_place(blitz, soldier)


def _due_to_leave(blitz: Blitz, side: Side) -> list[Soldier]:
    """The fallen, and then those whose turn is over: a side that loses nobody must let its queue play too."""
    army, siege, now = blitz.armies[side], blitz.siege, blitz.world.now
    # With both sides at thirty, this is all that numbers are worth: the larger side's gaps are filled sooner.
    delay = PLACE_REFILLED_AFTER * blitz.armies[other(side)].enlisted / army.enlisted
    delay = max(SECOND, delay + (blitz.roll() - 1) * SECOND)  # By chance, since the world moves on whole seconds.
    fallen = [one for one in army.fielded.values() if not one.player.alive and now - one.fell_at >= delay]
    if not siege.in_session:
        return fallen
    time_left = siege.starts[-1] + siege.pace.session - now
    turn = min(LONGEST_TURN, max(SHORTEST_TURN, time_left * MOST_FIELDED // (2 * len(army.recruits) + 1)))
    began = siege.turns_at - siege.pace.session
    return fallen + [
        one
        for key, one in army.fielded.items()
        if max(began, one.entered_at or 0) + turn <= now
        and one.player.alive
        and one.shielded_until <= now
        and key not in siege.timers
    ]


def _next_in_turn(blitz: Blitz, army: Army) -> Soldier | None:
    return next((one for one in army.waiting() if one.player.alive and not blitz.is_hidden(one.player.key)), None)


def _bring_on(blitz: Blitz, soldier: Soldier) -> None:
    army, key = blitz.armies[soldier.side], soldier.player.key
    army.recruits.pop(key, None)
    army.veterans.pop(key, None)
    army.fielded[key], soldier.entered_at = soldier, blitz.world.now
    leave_home(blitz, soldier)
    movement.arrive(blitz.world, soldier.player)


def _take_off(blitz: Blitz, soldier: Soldier) -> None:
    army, key = blitz.armies[soldier.side], soldier.player.key
    del army.fielded[key]
    if soldier.viewer:
        army.veterans[key] = soldier
    movement.depart(blitz.world, soldier.player)
