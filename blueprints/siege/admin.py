"""The owner's page: the world's settings, Discord, and the players' accounts."""

import re
from functools import cache
from zoneinfo import available_timezones

from flask import Blueprint, Response, render_template, request
from flask_babel import gettext as _
from simple_websocket import Server as Socket

from blueprints import language
from blueprints.errors import explain_refusals
from blueprints.parts import part
from blueprints.replies import toast
from blueprints.siege import words
from blueprints.sockets import Fragment, socket_route, stream
from games.refusal import Refused
from games.siege.settings import MINUTES_A_DAY, SiegeSettings
from runtime.settings import Settings
from services.siege.accounts import Accounts, account_key
from services.siege.outbox import DISCORD_TOPIC, Outbox
from services.siege.realm import RealRealm

PLAYERS_LISTED = 30
_TIME = re.compile(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])(?::00)?")
_DAYS = {"saturday": 0, "sunday": MINUTES_A_DAY}

bp = Blueprint("siege_admin", __name__)
explain_refusals(bp, words.REFUSALS)


@bp.get("/")
def page() -> str:
    return render_template(
        "siege/admin/page.html",
        shared_url=part(Settings).shared_url,
        settings=part(RealRealm).snapshot.state.settings,
        zones=sorted(_zones().values()),
        discord=discord_state(),
        **_players(),
    )


@socket_route(bp, "/ws")
def updates(ws: Socket) -> None:
    stream(ws, [DISCORD_TOPIC], lambda: [discord_state()], pause=0.3)


@bp.post("/settings")
def save_settings() -> Response:
    form, zone = request.form, request.form.get("zone", "").strip()
    if (known_zone := _zones().get(zone.casefold().replace(" ", "_"))) is None:
        raise Refused("bad_zone", zone=zone[:60])
    starts = tuple(map(_minutes, form.getlist("day"), form.getlist("time")))
    points = form.get("kill_points", 0, int), form.get("minute_points", 0, int)
    part(RealRealm).configure(SiegeSettings(known_zone, starts, *points))
    return toast(_("Saved. A siege under way keeps its own times and points."))


@bp.post("/discord")
def connect_discord() -> Response:
    part(Outbox).connect(request.form.get("url", ""), language.chosen())
    return toast(_("Saved"))


@bp.delete("/discord")
def disconnect_discord() -> tuple[str, int]:
    part(Outbox).disconnect()
    return "", 204


@bp.post("/discord/test")
def test_discord() -> tuple[str, int]:
    part(Outbox).send_test()
    return "", 204


@bp.get("/players")
def players() -> str:
    return render_template("siege/admin/_players.html", **_players())


@bp.post("/players/<any(mute, unmute, ban, unban, reset, handover):action>")
def moderate(action: str) -> str:
    accounts, key, password = part(Accounts), request.form.get("player", ""), None
    if action == "reset":
        password = accounts.reset_password(key)
    elif action == "handover":
        part(RealRealm).hand_over_town(key, request.form.get("heir", ""))
    elif action.endswith("mute"):
        accounts.mute(key, action == "mute")
    else:
        accounts.ban(key, action == "ban")
    state = part(RealRealm).snapshot.state
    return render_template("siege/admin/_player.html", account=accounts.all[key], state=state, password=password)


def discord_state() -> Fragment:
    """The clock keeps it out of the cache, since it depends on the owner's time zone as well as its view."""
    outbox = part(Outbox)
    return Fragment("siege/admin/_discord.html", (outbox.webhook is not None, outbox.view), part(RealRealm).world.clock)


def _players() -> dict[str, object]:
    state, sought = part(RealRealm).snapshot.state, account_key(request.args.get("name", ""))
    found = [account for key, account in part(Accounts).all.items() if sought in key]
    found.sort(key=lambda account: (account.key != sought, account.key not in state.present, account.key))
    return {
        "accounts": found[:PLAYERS_LISTED],
        "more": max(0, len(found) - PLAYERS_LISTED),
        "state": state,
        "sought": sought,
    }


def _minutes(day: str, time: str) -> int:
    clock = _TIME.fullmatch(time.strip())
    if day not in _DAYS or clock is None:
        raise Refused("bad_sessions")
    return _DAYS[day] + int(clock[1]) * 60 + int(clock[2])


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in available_timezones() - {"localtime", "Factory"}}
