"""Who hears what in a show, and which games a script can play. It needs no web server."""

from connectors.blitz_crowd import BlitzCrowd
from connectors.nametag_crowd import NameTagCrowd
from connectors.script import nametag as nametag_script
from connectors.script import siege as siege_script
from connectors.script import wall as wall_script
from connectors.script.player import Games
from games.wall.state import CardEdited, ComboChanged, LiveForgotten, Settled, VotesCleared
from runtime.service import Batch
from services.live.events import (
    Comment,
    CommentsRemoved,
    GiftMessage,
    GiftsListed,
    GuestsSeen,
    Likes,
    LiveBegan,
    LiveEnded,
    NewFollower,
)
from services.nametag.bot_room import BotRoom
from services.nametag.detectives import Detectives
from services.pay.attendance import Attendance
from services.pay.locking import refuse_if_locked
from services.show.services import ShowServices
from services.siege.blitz import BlitzGame
from services.world import World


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
    events.add(GiftMessage, show.big_gifts.see_message, show.viewer_pictures.see_giver)
    events.add(GiftMessage, show.sightings.see_recipient, show.counter.receive_message, show.gift_list.learn_from_gift)
    events.add(Comment, show.counter.hear_comment)
    events.add(GuestsSeen, show.sightings.see_guests)
    events.add(GiftsListed, show.gift_list.learn_from_list)
    facts.add(Settled, show.supporters.add)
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
    facts.add(ComboChanged, show.big_gifts.see_combo)
    facts.add(Settled, show.big_gifts.add, show.tonight.add)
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
    show.events.add(Likes, game.hear_likes)
    show.counter.facts.add(ComboChanged, hear_tap)
    show.counter.facts.add(Settled, hear_gift)
    show.counter.facts.add(LiveForgotten, game.stop)


def _join_detectives(show: ShowServices) -> None:
    detectives = Detectives(show.lives, lambda viewer: show.moderation.working.hides(viewer))
    show.add_game(detectives)
    show.events.add(Comment, detectives.hear_comment)
