"""The game's pages. Their links are relative, so the real world and the practice world share every fragment."""

from collections.abc import Callable, Iterable
from functools import cache, partial, wraps

from flask import Blueprint, Response, abort, render_template, request
from limits import RateLimitItem, parse
from simple_websocket import Server as Socket

from blueprints.guard import Audience, limiter, open_to
from blueprints.siege import feeds, terrain
from blueprints.siege.refusals import answer_refusal
from blueprints.siege.seats import Seat, current_account, current_realm, current_seat, find_seat, in_practice
from blueprints.sockets import REVOKED, Fragment, socket_route, stream
from games import names
from games.refusal import Refused
from games.siege import commands, settings
from games.siege.state import key_of
from games.siege.views import cell, completion, land
from services.siege.realm import Question

MAX_LINE = 240
COMMAND_RATE = parse("40 per 4 seconds")
CHAT_RATE = parse("8 per 8 seconds")


def page() -> str:
    seat = current_seat()
    return _render("siege/game.html", me=seat.me.name, panels=feeds.panels(seat), blocks=feeds.blocks(seat.realm))


def updates(ws: Socket) -> None:
    if seat := find_seat():
        _stream(ws, seat, feeds.GameFeed(seat).fragments)
    else:
        ws.close(REVOKED)


def attend(ws: Socket) -> None:
    """For pages with nothing live on them, so that a look at the guide does not cost a player the banner."""
    if seat := find_seat():
        _stream(ws, seat, feeds.ClockFeed(seat.realm).news, pause=1)
    else:
        ws.close(REVOKED)


def command() -> str:
    """A form sends a verb and its words, and the command line only words: both make a line such as a player types."""
    seat = current_seat()
    line = " ".join([request.form.get("verb", ""), *request.form.getlist("word")])
    text = names.clean_within(line, MAX_LINE, "line_too_long")
    _spend(COMMAND_RATE, seat)
    if commands.is_chat(text) and not in_practice():
        if (account := current_account()) and account.muted:
            raise Refused("muted")
        _spend(CHAT_RATE, seat)
    outcome = seat.realm.command(seat.player, text, confirmed="confirmed" in request.form)
    if isinstance(outcome, Question):
        return render_template("siege/answers/_question.html", about=outcome.about, text=text)
    return _answer(seat, outcome)


def cell_card() -> str:
    seat = current_seat()
    world, spot = seat.realm.scene.world, (request.args.get("x", -1, int), request.args.get("y", -1, int))
    return render_template("siege/_cell.html", view=cell.cell_card(world, world.players[seat.player], spot))


def suggestions() -> str:
    seat = current_seat()
    found = completion.complete(seat.realm.scene.world, seat.me, request.args.get("word", "")[:MAX_LINE])
    return render_template("siege/_suggestions.html", suggestions=found)


def sieges() -> str:
    realm = current_realm()
    newest = request.args.get("from", realm.scene.world.sieges_declared, int)
    return _render("siege/sieges.html", under_way=realm.scene.scores, listed=realm.past_sieges(newest))


def siege(number: int) -> str:
    report = current_realm().report(number) or abort(404)
    return _render("siege/siege.html", score=report.score, report=Fragment("siege/live/_report.html", report))


def siege_updates(ws: Socket, number: int) -> None:
    seat = find_seat()
    if seat is None and in_practice():
        ws.close(REVOKED)
        return
    realm = current_realm()
    clock = feeds.ClockFeed(realm)

    def fragments() -> list[Fragment]:
        report = realm.report(number)
        return [*clock.news(), Fragment("siege/live/_report.html", report)] if report else []

    _stream(ws, seat, fragments, pause=0.5)


def guide() -> str:
    return _render("siege/guide.html", settings=current_realm().scene.world.settings)


def add_routes(bp: Blueprint, players: Audience, readers: Audience) -> None:
    routes: list[tuple[str, str, Callable[..., str], Audience]] = [
        ("GET", "/", page, players),
        ("POST", "/command", command, players),
        ("GET", "/cell", cell_card, players),
        ("GET", "/suggestions", suggestions, players),
        ("GET", "/sieges", sieges, readers),
        ("GET", "/siege-<int(min=1):number>", siege, readers),
        ("GET", "/guide", guide, readers),
    ]
    for method, rule, view, audience in routes:
        # A route's audience is marked on its function, so each world needs a function of its own.
        bp.add_url_rule(rule, view.__name__, open_to(audience)(wraps(view)(partial(view))), methods=[method])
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


def _render(template: str, **context: object) -> str:
    now = current_realm().world.clock.now()
    return render_template(template, practice=in_practice(), playing=find_seat() is not None, now=now, **context)


def _stream(ws: Socket, seat: Seat | None, fragments: Callable[[], Iterable[Fragment]], pause: float = 0.1) -> None:
    """The player is present meanwhile. A ban, a new password or a new practice world ends it."""

    def while_seated() -> Iterable[Fragment]:
        if find_seat() == seat:
            return fragments()
        ws.close(REVOKED)
        return ()

    if seat is None:
        stream(ws, [current_realm().game.topic], fragments, pause)
        return
    with seat.realm.attending(seat.player):
        stream(ws, [seat.realm.game.topic, seat.realm.game.topic_of(seat.player)], while_seated, pause)


def _spend(rate: RateLimitItem, seat: Seat) -> None:
    if not limiter.limiter.hit(rate, seat.realm.game.topic_of(seat.player)):
        abort(429)


def _answer(seat: Seat, done: commands.Done) -> str:
    scene = seat.realm.scene
    world = scene.world
    match done.verb:
        case "help":
            return render_template("siege/answers/_help.html")
        case "sw nextsession":
            reports = [scene.report(score.number) for score in scene.scores]
            now = seat.realm.world.clock.now()
            thursday = (
                None if settings.is_thursday(world.settings, now) else settings.next_thursday(world.settings, now)
            )
            return render_template("siege/answers/_next_session.html", reports=reports, thursday=thursday)
        case "sw status" if town := world.towns.get(key_of(done.arguments[0])):
            report = scene.report(world.sieges[town.key].number) if town.key in world.sieges else None
            mayor = world.players[town.mayor].name
            return render_template(
                "siege/answers/_town.html", town=land.territory(world, town), mayor=mayor, report=report
            )
    return render_template("siege/answers/_done.html", done=done)
