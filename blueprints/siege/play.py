"""The game's pages. Their links are relative, so the real world and the practice world share every fragment."""

from collections.abc import Callable, Iterable
from functools import cache, partial, wraps

from flask import Blueprint, Response, abort, render_template, request
from simple_websocket import Server as Socket

from blueprints.guard import Caller, open_to
from blueprints.siege import feeds, terrain
from blueprints.siege.participants import (
    Participant,
    current_participant,
    current_realm,
    find_participant,
    in_practice,
)
from blueprints.siege.refusals import answer_refusal
from blueprints.sockets import REVOKED, Fragment, socket_route, stream
from games.names import clean_text
from games.refusal import Refused
from games.siege import commands, settings
from games.siege.state import key_of
from games.siege.views import cell, completion, land
from services.siege.realm import MAX_LINE, Question


def page() -> str:
    participant = current_participant()
    return _render(
        "siege/game.html",
        me=participant.me.name,
        panels=feeds.panels(participant),
        blocks=feeds.blocks(participant.realm),
    )


def updates(ws: Socket) -> None:
    if participant := find_participant():
        _stream(ws, participant, feeds.GameFeed(participant).fragments)
    else:
        ws.close(REVOKED)


def attend(ws: Socket) -> None:
    """Keeps a player present on pages with nothing live, so that reading the guide does not lose the banner."""
    if participant := find_participant():
        _stream(ws, participant, feeds.ClockFeed(participant.realm).news, pause=1)
    else:
        ws.close(REVOKED)


def command() -> str:
    participant = current_participant()
    outcome = participant.realm.command(participant.player, _posted_line(), confirmed="confirmed" in request.form)
    if isinstance(outcome, Question):
        return render_template("siege/answers/_question.html", question=outcome)
    return _answer(participant, outcome)


def cell_card() -> str:
    participant = current_participant()
    state, spot = participant.realm.snapshot.state, (request.args.get("x", -1, int), request.args.get("y", -1, int))
    return render_template("siege/_cell.html", view=cell.cell_card(state, state.players[participant.player], spot))


def suggestions() -> str:
    participant = current_participant()
    found = completion.complete(
        participant.realm.snapshot.state, participant.me, request.args.get("word", "")[:MAX_LINE]
    )
    return render_template("siege/_suggestions.html", suggestions=found)


def sieges() -> str:
    realm = current_realm()
    newest = request.args.get("from", realm.snapshot.state.sieges_declared, int)
    return _render("siege/sieges.html", under_way=realm.snapshot.scores, listed=realm.past_sieges(newest))


def siege(number: int) -> str:
    report = current_realm().report(number) or abort(404)
    return _render("siege/siege.html", score=report.score, report=Fragment("siege/live/_report.html", report))


def siege_updates(ws: Socket, number: int) -> None:
    participant = find_participant()
    if participant is None and in_practice():
        ws.close(REVOKED)
        return
    realm = current_realm()
    clock = feeds.ClockFeed(realm)

    def fragments() -> list[Fragment]:
        report = realm.report(number)
        return [*clock.news(), Fragment("siege/live/_report.html", report)] if report else []

    _stream(ws, participant, fragments, pause=0.5)


def guide() -> str:
    return _render("siege/guide.html", settings=current_realm().snapshot.state.settings)


def add_routes(bp: Blueprint, players: Caller, readers: Caller) -> None:
    routes: list[tuple[str, str, Callable[..., str], Caller]] = [
        ("GET", "/", page, players),
        ("POST", "/command", command, players),
        ("GET", "/cell", cell_card, players),
        ("GET", "/suggestions", suggestions, players),
        ("GET", "/sieges", sieges, readers),
        ("GET", "/siege-<int(min=1):number>", siege, readers),
        ("GET", "/guide", guide, readers),
    ]
    for method, rule, view, caller in routes:
        # A route's audience is marked on its function, so each world needs a function of its own.
        bp.add_url_rule(rule, view.__name__, open_to(caller)(wraps(view)(partial(view))), methods=[method])
    socket_route(bp, "/ws", players, compress=False)(updates)
    socket_route(bp, "/attend", players)(attend)
    socket_route(bp, "/siege-<int(min=1):number>/ws", readers)(siege_updates)
    bp.register_error_handler(Refused, answer_refusal)


bp = Blueprint("siege", __name__)
add_routes(bp, players="player", readers="anyone")


@bp.get("/terrain.svg")
@open_to("anyone")
def island() -> Response:
    return Response(_island(), mimetype="image/svg+xml", headers={"Cache-Control": "public, max-age=86400"})


@cache
def _island() -> str:
    return render_template("siege/terrain.svg", island=terrain.island())


def _posted_line() -> str:
    """A form sends a verb and words. The command line sends a word, and the channel in which plain text is said."""
    verb, words = request.form.get("verb", ""), request.form.getlist("word")
    fields = [clean_text(word[:MAX_LINE]) for word in words]
    if not verb and fields and not fields[0].startswith("/"):
        verb = request.form.get("channel", "")
        if verb == "/msg":
            addressee = clean_text(request.form.get("addressee", "")[:MAX_LINE])
            words, fields = [addressee, *words], [addressee]
    commands.GRAMMAR.check_fields(verb, fields)
    return " ".join([verb, *words])


def _render(template: str, **context: object) -> str:
    now = current_realm().world.clock.now()
    return render_template(template, practice=in_practice(), playing=find_participant() is not None, now=now, **context)


def _stream(
    ws: Socket, participant: Participant | None, fragments: Callable[[], Iterable[Fragment]], pause: float = 0.1
) -> None:
    """The player is present while it streams. Log out, a ban, a new password or a new practice world ends it."""

    def while_allowed() -> Iterable[Fragment]:
        if find_participant() == participant:
            return fragments()
        ws.close(REVOKED)
        return ()

    if participant is None:
        stream(ws, [current_realm().game.topic], fragments, pause)
        return
    with participant.realm.attending(participant.player):
        stream(
            ws,
            [participant.realm.game.topic, participant.realm.game.topic_of(participant.player)],
            while_allowed,
            pause,
        )


def _answer(participant: Participant, done: commands.Done) -> str:
    snapshot = participant.realm.snapshot
    state = snapshot.state
    match done.verb:
        case "help":
            return render_template("siege/answers/_help.html")
        case "sw nextsession":
            reports = [snapshot.report(score.number) for score in snapshot.scores]
            now = participant.realm.world.clock.now()
            thursday = (
                None if settings.is_thursday(state.settings, now) else settings.next_thursday(state.settings, now)
            )
            return render_template("siege/answers/_next_session.html", reports=reports, thursday=thursday)
        case "sw status" if town := state.towns.get(key_of(done.arguments[0])):
            report = snapshot.report(state.sieges[town.key].number) if town.key in state.sieges else None
            mayor = state.players[town.mayor].name
            return render_template(
                "siege/answers/_town.html", town=land.territory(state, town), mayor=mayor, report=report
            )
    return render_template("siege/answers/_done.html", done=done)
