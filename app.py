"""create_app(): the one place that knows every part. Importing it starts nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from flask import Flask
from msgspec import DecodeError

from blueprints import (
    api,
    api_cards,
    backup,
    blitz,
    cards,
    editor,
    errors,
    formats,
    guard,
    guide,
    home,
    language,
    link_settings,
    login,
    mc,
    moderation,
    nametag,
    obs,
    other_games,
    overlay,
    pay,
    pictures,
    portrait,
    rehearsal,
    remote,
    reports,
    roster,
    sharing,
    siege,
    sockets,
    thanks,
    wall_words,
)
from blueprints import settings as settings_page
from blueprints.banned_words import BannedWords
from blueprints.parts import part, provide
from blueprints.roster import importing
from blueprints.siege import posts
from connectors import demo
from connectors.blitz_crowd import BlitzCrowd
from connectors.discord import DiscordSender
from connectors.nametag_crowd import NameTagCrowd
from connectors.rehearsal import Crowd
from connectors.script import nametag as nametag_script
from connectors.script import siege as siege_script
from connectors.script import wall as wall_script
from connectors.script.player import Games
from connectors.tiktok.handle import parse_handle
from connectors.tiktok.link import TikTokLink
from connectors.tiktok.pictures import download_picture
from games.wall.state import CardEdited, ComboChanged, LiveForgotten, Settled, VotesCleared
from runtime.clock import Clock
from runtime.folder import DATABASE_NAME
from runtime.hub import Hub
from runtime.service import Batch, StoreFailed
from runtime.settings import Settings
from services.access import Access
from services.data.after_live import AfterLiveBackups
from services.data.backups import Backups
from services.data.held_events import HeldEvents
from services.data.recovery import Recovery
from services.data.watch import DataWatch
from services.game_choices import GameChoices
from services.guide import Guide
from services.hosts.editing import RosterEditor
from services.live.events import (
    Comment,
    CommentsRemoved,
    GiftMessage,
    GiftsListed,
    GuestsSeen,
    Likes,
    LinkStatus,
    LiveBegan,
    LiveEnded,
    NewFollower,
    SignRequests,
)
from services.live.link import LiveLink
from services.nametag.bot_room import BotRoom
from services.nametag.detectives import Detectives
from services.nametag.rooms import Rooms
from services.pay.attendance import Attendance
from services.pay.locking import refuse_if_locked
from services.pay.use_cases import Pay
from services.pictures.fetcher import PictureFetcher
from services.reports.use_cases import Reports
from services.show.moderation import MODERATION_TOPIC
from services.show.places import Places
from services.show.preferences import copy_to_demo
from services.show.rehearsal import Rehearsal
from services.show.services import ShowServices
from services.show.shows import Shows
from services.show.speakers import Speakers
from services.siege.accounts import Accounts
from services.siege.blitz import BlitzGame
from services.siege.outbox import Outbox
from services.siege.practice import Practice
from services.siege.realm import RealRealm
from services.world import World
from storage.damage import is_damaged_at_start, shows_damage
from storage.keys import KeyFile


@contextmanager
def create_app(settings: Settings, clock: Clock | None = None) -> Iterator[Flask]:
    """The app, with its loops and links running until the block ends. Tests pass a scripted clock."""
    with ExitStack() as cleanup:
        try:
            app = cleanup.enter_context(_wired(settings, clock, is_damaged_at_start(settings.data / DATABASE_NAME)))
        except (StoreFailed, DecodeError) as error:  # Damage can show as late as when a game loads.
            if not shows_damage(error):
                raise
            app = cleanup.enter_context(_wired(settings, clock, damaged=True))
        yield app


@contextmanager
def _wired(settings: Settings, clock: Clock | None, damaged: bool) -> Iterator[Flask]:
    with ExitStack() as cleanup:
        app, hub = Flask(__name__), Hub()
        world = World(settings.data / DATABASE_NAME, hub, clock, damaged=damaged)
        cleanup.callback(world.close)
        provide(app, settings, hub, world, Access(KeyFile(settings.data), hub))
        _add_shared_pages(app)
        _add_wall(app, cleanup, clock)
        _add_link(app, cleanup)
        _add_roster(app, cleanup)
        _add_guide(app)
        _add_thanks(app, cleanup)
        _add_backups(app)
        _add_nametag(app)
        _add_siege(app, cleanup)
        world.loop.start()
        part(DataWatch, app).start()
        cleanup.callback(part(DataWatch, app).stop)
        _add_reports(app, cleanup)
        yield app


def _add_shared_pages(app: Flask) -> None:
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard.install(app, part(Access, app))
    sharing.install(app)
    sockets.install(app)
    language.install(app)
    formats.install(app)
    errors.install(app, wall_words.WORDS)
    app.register_blueprint(login.bp)
    app.register_blueprint(settings_page.bp)


def _add_wall(app: Flask, cleanup: ExitStack, clock: Clock | None) -> None:
    settings = part(Settings, app)
    shows = Shows(open_show(part(World, app)), _open_demo(app, cleanup, clock) if settings.demo else None)
    practice = Rehearsal(shows, part(Hub, app), partial(_open_rehearsal, app), Crowd)
    cleanup.callback(practice.stop)
    places = Places()
    shows.real.loop.add(places)
    provide(app, shows, shows.visibility, practice, places)
    app.jinja_env.globals["link_problems"] = wall_words.LINK_PROBLEMS
    for pages in (api, api_cards, blitz, cards, editor, home, overlay, obs, portrait, rehearsal, remote):
        app.register_blueprint(pages.bp)


def _add_link(app: Flask, cleanup: ExitStack) -> None:
    settings, real = part(Settings, app), part(Shows, app).real
    make_link = partial(TikTokLink, stand_in_url=settings.tiktok_url)
    live = LiveLink(real, part(Access, app), make_link, parse_handle, settings.demo)
    real.events.add(LinkStatus, live.note_status)
    real.events.add(SignRequests, live.note_sign_requests)
    real.events.add(LiveBegan, live.note_handle)
    cleanup.callback(live.close)
    held = HeldEvents(real.world, live, part(Access, app))
    live.resume(held.take_up())
    provide(app, live, held)
    app.register_blueprint(link_settings.bp)


def _open_rehearsal(app: Flask, world: World) -> ShowServices:
    show = open_made_up_show(world)
    show.game(Detectives).watch(part(Rooms, app).seen_on_air)
    return show


def _open_demo(app: Flask, cleanup: ExitStack, clock: Clock | None) -> ShowServices:
    show = open_made_up_show(World(None, part(Hub, app), clock))
    cleanup.callback(show.world.close)
    demo.furnish(show)
    show.loop.start()
    return show


def _add_roster(app: Flask, cleanup: ExitStack) -> None:
    show = part(Shows, app).edited
    download = partial(download_picture, stand_in_url=part(Settings, app).tiktok_url)
    fetcher = PictureFetcher(show, download)
    fetcher.start(part(Hub, app))
    cleanup.callback(fetcher.stop)
    provide(app, RosterEditor(show, parse_handle, download))
    app.register_blueprint(roster.bp)
    app.register_blueprint(importing.bp)
    app.register_blueprint(pictures.bp)


def _add_guide(app: Flask) -> None:
    provide(app, Guide(part(Shows, app), part(LiveLink, app), part(Rehearsal, app), parse_handle))
    guide.install(app)


def _add_thanks(app: Flask, cleanup: ExitStack) -> None:
    shows, hub = part(Shows, app), part(Hub, app)
    if shows.is_demo:
        copy_to_demo(shows.real, shows.edited)
    shows.real.viewer_pictures.start(partial(download_picture, stand_in_url=part(Settings, app).tiktok_url), hub)
    cleanup.callback(shows.real.viewer_pictures.stop)
    provide(app, Speakers(hub), BannedWords(lambda: shows.edited.moderation.view, MODERATION_TOPIC))
    for pages in (mc, moderation, thanks):
        app.register_blueprint(pages.bp)


def _add_backups(app: Flask) -> None:
    real, link, hub, access = part(Shows, app).real, part(LiveLink, app), part(Hub, app), part(Access, app)
    after_live = AfterLiveBackups(real, access, hub)
    backups = Backups(
        real, link, hub, Recovery(real.world, link, hub, _load_games), after_live, part(Settings, app).demo
    )
    provide(app, backups, DataWatch(real.world, hub, access, part(HeldEvents, app), after_live))
    app.register_blueprint(backup.bp)


def _load_games(world: World) -> None:
    open_show(world)
    Rooms(world)
    RealRealm(world)


def _add_nametag(app: Flask) -> None:
    world = part(World, app)
    rooms = Rooms(world)
    part(Shows, app).edited.game(Detectives).watch(rooms.seen_on_air)
    provide(app, rooms, GameChoices(world.loop))
    app.register_blueprint(nametag.bp)
    app.register_blueprint(other_games.bp)


def _add_siege(app: Flask, cleanup: ExitStack) -> None:
    world = part(World, app)
    realm = RealRealm(world)
    accounts, outbox = Accounts(world.loop, realm.game), Outbox(world, realm.game, part(Access, app))
    practice = Practice(realm, part(Hub, app))
    cleanup.callback(practice.close)
    provide(app, realm, accounts, outbox, practice)
    siege.install(app)
    sender = DiscordSender(outbox, partial(posts.word, app), part(Settings, app).discord_url)
    sender.start()
    cleanup.callback(sender.close)


def _add_reports(app: Flask, cleanup: ExitStack) -> None:
    """Once the loop runs, since it takes up any deleting that the last run left unfinished."""
    report_service = Reports(part(Shows, app).edited)
    report_service.eraser.start()
    cleanup.callback(report_service.close)
    provide(app, report_service, Pay(report_service.show))
    app.register_blueprint(reports.bp)
    app.register_blueprint(pay.bp)


def open_show(world: World) -> ShowServices:
    """For real play, the demo, a rehearsal and a replay alike. Listeners hear in the order in which they are added."""
    show = ShowServices(world)
    for join in (_join_wall, _join_pay, _join_thanks, _join_blitz, _join_detectives):
        join(show)
    return show


def open_made_up_show(world: World) -> ShowServices:
    """For the demo and a rehearsal."""
    show = open_show(world)
    show.loop.add(BlitzCrowd(show, show.game(BlitzGame)))
    show.add_game(BotRoom(seed=world.clock.now()))
    show.game(Detectives).watch(show.game(BotRoom).seen)
    show.loop.add(NameTagCrowd(show, show.game(Detectives)))
    return show


SCRIPT_GAMES: Games = {
    "wall": lambda world, header: wall_script.Script(open_show(world)),
    "nametag": nametag_script.Script,
    "siege": siege_script.Script,
}


def _join_wall(show: ShowServices) -> None:
    events, facts = show.events, show.counter.facts
    events.add(LiveBegan, show.lives.begin, show.counter.begin_live, show.sightings.see_owner)
    events.add(LiveEnded, show.lives.end, show.counter.end_live)
    events.add_optional(GiftMessage, show.big_gifts.see_message, show.viewer_pictures.see_giver)
    events.add(GiftMessage, show.sightings.see_recipient, show.counter.receive_message, show.gift_list.learn_from_gift)
    events.add(Comment, show.counter.hear_comment)
    events.add(GuestsSeen, show.sightings.see_guests)
    events.add(GiftsListed, show.gift_list.learn_from_list)
    facts.add_optional(Settled, show.supporters.add)
    facts.add(CardEdited, show.supporters.follow_slots)
    facts.add(VotesCleared, show.supporters.clear)
    facts.add(LiveForgotten, show.supporters.clear)


def _join_pay(show: ShowServices) -> None:
    attendance = Attendance(show.counter, show.roster)
    show.loop.add(attendance)
    show.counter.facts.add(Settled, attendance.see_gift)
    show.corrections.checks.append(refuse_if_locked)


def _join_thanks(show: ShowServices) -> None:
    events, facts = show.events, show.counter.facts
    facts.add_optional(ComboChanged, show.big_gifts.see_combo)
    facts.add_optional(Settled, show.big_gifts.add, show.tonight.add)
    facts.add(LiveForgotten, show.big_gifts.clear)
    events.add(LiveBegan, show.big_gifts.begin_live, show.comments.begin_live, show.viewer_pictures.begin_live)
    events.add(LiveEnded, show.comments.clear, show.viewer_pictures.erase)
    events.add(NewFollower, show.follows.add)
    events.add(Comment, show.comments.add)
    events.add(CommentsRemoved, show.comments.remove)


def _join_blitz(show: ShowServices) -> None:
    """Perang Kilat hears of gifts, and its hosts earn by corrections, with neither game knowing the other."""
    game = BlitzGame(lambda viewer: show.moderation.working.hides(viewer))
    show.add_game(game)

    def hear_tap(batch: Batch, changed: ComboChanged) -> None:
        if changed.combo.count > changed.combo.settled:
            game.hear_tap(changed.combo.first.viewer, changed.combo.first.sent)

    def hear_gift(batch: Batch, settled: Settled) -> None:
        if earner := game.hear_gift(settled.gift.viewer, settled.gift.sent, settled.diamonds):
            show.corrections.assign_untapped(batch, settled, earner.host, "Perang Kilat", earner.army)

    show.events.add(Comment, game.hear_comment)
    show.events.add(LiveEnded, game.stop_if_paused)
    show.events.add(Likes, game.hear_likes)
    show.counter.facts.add_optional(ComboChanged, hear_tap)
    show.counter.facts.add_optional(Settled, hear_gift)
    show.counter.facts.add(LiveForgotten, game.stop)


def _join_detectives(show: ShowServices) -> None:
    detectives = Detectives(show.lives, lambda viewer: show.moderation.working.hides(viewer))
    show.add_game(detectives)
    show.events.add(Comment, detectives.hear_comment)
