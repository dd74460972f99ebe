"""Every command, and the one way to run them. Typed text, forms, bots and scripts all come through here."""

from typing import NamedTuple

from games.refusal import Refused
from games.siege import banner, chat, fighting, goods, movement, nations, towns, war
from games.siege.grammar import Command, Grammar
from games.siege.state import PerangState, Player, Rule


class Done(NamedTuple):
    verb: str
    arguments: tuple[str, ...]


def _only_answers(state: PerangState, me: Player, *about: object) -> Rule:
    yield


# These move or equip a player, or say something. Any other may change what towns, nations and sieges look like.
PERSONAL = (
    Command("go X Y", movement.go),
    Command("stop", movement.stop),
    Command("t spawn", movement.go_home),
    Command("place BLOCK X Y", goods.place),
    Command("break X Y", goods.dig),
    Command("chest put ITEM N X Y", goods.put),
    Command("chest take ITEM N X Y", goods.take),
    Command("shop buy BLOCK N", goods.buy),
    Command("pay PLAYER N", goods.pay),
    Command("repair", goods.repair),
    Command("attack PLAYER", fighting.attack),
    Command("sw spawn TOWN", fighting.join_commander),
    Command("sw nextsession", _only_answers),
    Command("sw status TOWN", _only_answers),
    Command("help", _only_answers),
)
CHAT = (
    Command("g TEXT", chat.to_everyone),
    Command("l TEXT", chat.to_those_near),
    Command("msg PLAYER TEXT", chat.to_player),
    Command("tc TEXT", chat.to_town),
    Command("nc TEXT", chat.to_nation),
    Command("ac TEXT", chat.to_allies),
)
CIVIC = (
    Command("t new NAME", towns.found),
    Command("t claim", towns.claim),
    Command("t unclaim", towns.unclaim),
    Command("t set homeblock", towns.move_homeblock),
    Command("t invite PLAYER", towns.invite),
    Command("t join TOWN", towns.join),
    Command("t leave", towns.leave),
    Command("t kick PLAYER", towns.kick),
    Command("t set mayor PLAYER", towns.set_mayor),
    Command("t rank add PLAYER guard", towns.add_guard),
    Command("t rank remove PLAYER guard", towns.remove_guard),
    Command("t delete", towns.delete),
    Command("n new NAME", nations.found),
    Command("n invite TOWN", nations.invite),
    Command("n join NATION", nations.join),
    Command("n leave", nations.leave),
    Command("n kick TOWN", nations.kick),
    Command("n ally add NATION", nations.add_ally),
    Command("n ally remove NATION", nations.remove_ally),
    Command("n rank add PLAYER RANK", nations.add_rank),
    Command("n rank remove PLAYER RANK", nations.remove_rank),
    Command("n delete", nations.delete),
    Command("sw town togglepeaceful", towns.toggle_peace),
    Command("banner", war.declare),
    Command("banner COLOUR", war.declare),
    Command("banner white", war.surrender),
    Command("sw capture TOWN", war.capture),
)
GRAMMAR = Grammar((*PERSONAL, *CIVIC, *CHAT))


def prepare(state: PerangState, me: Player, text: str) -> tuple[Command, list[object], Rule]:
    """Parse and check a command, changing nothing. What is left of the rule carries it out."""
    command, arguments = GRAMMAR.parse(state, text)
    rule = command.rule(state, me, *arguments)
    next(rule)
    return command, arguments, rule


def run(state: PerangState, me: Player, text: str) -> Done:
    if me.key not in state.present:
        raise Refused("absent")
    return run_on_behalf(state, me, text)


def run_on_behalf(state: PerangState, me: Player, text: str) -> Done:
    """Whether or not the player is present."""
    command, arguments, rule = prepare(state, me, text)
    next(rule, None)
    if command.verb not in me.tried:
        me.tried.append(command.verb)
    if command in CIVIC:
        state.revision += 1
    banner.update_timers(state)
    return Done(command.verb, tuple(str(getattr(argument, "name", argument)) for argument in arguments))


def is_chat(text: str) -> bool:
    words = text.casefold().split(maxsplit=1)
    return bool(words) and (not words[0].startswith("/") or any(words[0][1:] == command.verb for command in CHAT))
