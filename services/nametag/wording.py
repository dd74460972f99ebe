"""The game's lines as sentences, for pages and for replays alike."""

from collections.abc import Callable

from babel.lists import format_list

from games.nametag.deal import Team
from games.nametag.resolve import ActionLine, LineKind


def N_(english: str) -> str:  # noqa: N802 - gettext's mark for a string that is translated later
    return english


TEAM_NAMES: dict[Team, str] = {"red": N_("red"), "blue": N_("blue")}
LINES: dict[LineKind, str] = {
    "grab": N_("{actor} grabs {target}."),
    "hug": N_("{target} ends up hugging {actor}."),
    "escape": N_("{target} breaks free from {actor}."),
    "rescue": N_("{actor} helps {target}, and {target} gets free."),
    "rescue_foil": N_("{actor} helps {target}, so {target} gets free and {others} cannot rip {target}'s name tag."),
    "weak_help": N_("{actor} wants to help {target} but is of little use."),
    "rip": N_("{actor} rips off {target}'s name tag."),
    "rip_despite": N_("{actor} rips off {target}'s name tag, and {others} cannot save them."),
    "out": N_("{target} is OUT! {target} is on the {team} team."),
    "hold_late": N_("{actor} wants to grab {target}, but {target} is already out."),
    "attack_late": N_("{actor} wants to attack {target}, but {target} is already out."),
    "help_late": N_("{actor} wants to help {target}, but {target} is already out."),
    "duel": N_("{actor} and {target} attack each other. {others} wins the fight."),
    "double": N_("{actor} and {target} attack each other. They rip off each other's name tags at the same time."),
    "miss": N_("{actor} tries to attack {target}, but {target} runs away."),
    "unneeded": N_("{actor} wants to help {target}, but {target} needs no help."),
    "idle": N_("{others} stood still."),
}


def sentence(line: ActionLine, language: str, translate: Callable[[str], str], name: Callable[[str], str] = str) -> str:
    """`name` formats each player's name, so that a page can add markup."""
    return translate(LINES[line.kind]).format(
        actor=name(line.actor),
        target=name(line.target),
        others=format_list([name(other) for other in line.others], locale=language),
        team=translate(TEAM_NAMES[line.team]) if line.team else "",
    )
