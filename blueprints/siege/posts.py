"""The wording of Discord posts."""

import re

from flask import Flask
from flask_babel import force_locale, format_decimal
from flask_babel import gettext as _

from games.siege.settings import SECOND
from games.siege.state import Killed, News, Siege, other
from services.siege.outbox import Post

KILLERS_NAMED = 3
_MARKUP = re.compile(r"[!-/:-@\[-`{-~]")


def word(app: Flask, post: Post, language: str) -> str:
    with app.app_context(), force_locale(language):
        match post:
            case Killed(town, kill):
                killers = ", ".join(map(plain, kill.killers[:KILLERS_NAMED]))
                killers += f" +{more}" if (more := len(kill.killers) - KILLERS_NAMED) > 0 else ""
                line = _("%(killers)s defeated %(victim)s", killers=killers, victim=plain(kill.victim))
                return f"⚔️ {line} · {plain(town)}"
            case News(what, siege):
                return _WORDINGS[what](siege)
        greeting = _("This is a test from Panggung. News of every siege will appear here.")
        return f"👋 {greeting}"


def plain(name: str) -> str:
    """Discord shows a backslashed ASCII sign as itself, so a name can be no markup, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", name).replace("@", "@\u200b")


def _declared(siege: Siege) -> str:
    town, attack, defence = plain(siege.town_name), plain(siege.names["attack"]), plain(siege.names["defence"])
    if siege.kind == "revolt":
        headline = _("%(town)s revolts against %(nation)s!", town=town, nation=defence)
    else:
        headline = _("%(nation)s besieges %(town)s!", nation=attack, town=town)
    # Discord shows <t:…> in each reader's own time zone.
    sessions = (_("Session %(n)s", n=n) + f": <t:{start // SECOND}:F>" for n, start in enumerate(siege.starts, 1))
    return "\n".join([f"🚩 **{headline}**", *sessions])


def _session_ended(siege: Siege) -> str:
    headline = _("Session %(n)s at %(town)s is over", n=len(siege.scores), town=plain(siege.town_name))
    session = _tally(siege, siege.scores[-1]["attack"], siege.scores[-1]["defence"])
    return f"⏱️ **{headline}**\n{session}\n{_total(siege)}"


def _ended(siege: Siege) -> str:
    assert siege.winner is not None
    town, winner = plain(siege.town_name), plain(siege.names[siege.winner])
    headline = _("%(winner)s wins the siege of %(town)s", winner=winner, town=town)
    lines = [f"🏆 **{headline}**", _total(siege)]
    if siege.surrendered:
        lines.append(_("%(name)s raised the white flag.", name=plain(siege.names[other(siege.winner)])))
    if siege.kind == "revolt" and siege.winner == "attack":
        lines.append(_("%(town)s is free again.", town=town))
    return "\n".join(lines)


def _captured(siege: Siege) -> str:
    headline = _("%(nation)s occupies %(town)s.", nation=plain(siege.names["attack"]), town=plain(siege.town_name))
    return f"🏰 **{headline}**"


def _total(siege: Siege) -> str:
    return str(_("Total: %(tally)s", tally=_tally(siege, siege.points("attack"), siege.points("defence"))))


def _tally(siege: Siege, attack: int, defence: int) -> str:
    points = f"{format_decimal(attack)} – {format_decimal(defence)}"
    return f"{plain(siege.names['attack'])} {points} {plain(siege.names['defence'])}"


_WORDINGS = {"declared": _declared, "session_ended": _session_ended, "ended": _ended, "captured": _captured}
