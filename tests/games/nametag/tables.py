"""Rooms and games to test with."""

import random

from games.nametag import membership, play
from games.nametag.deal import Player
from games.nametag.game import REVEAL_MS
from games.nametag.room import Room

NAMES = ["Ayu", "Budi", "Citra", "Dedi", "Eka", "Fajar", "Gita", "Hadi", "Indah", "Joko", "Kiki", "Lina"]
TALK_BEGINS = REVEAL_MS


def room_of(count):
    """Each member's id is their name in lower case, and Ayu is the creator."""
    room = membership.open_room("ABCDE", "ayu", "Ayu", "", listed=True, now=0)
    for name in NAMES[1:count]:
        membership.join(room, name.lower(), name, now=0)
    for member in room.members:
        membership.set_present(room, member.id, True, now=0)
    return room


def playing(count=4, seed=1):
    room = room_of(count)
    play.start(room, "ayu", 0, random.Random(seed))
    advance(room, TALK_BEGINS)
    return room


def player(name, team="red", attack=2, hold=2, help=2):
    return Player(name, team, attack, hold, help)


def scripted(*players):
    room = Room("SCRIPT", "", listed=False, creator="", scripted=True)
    play.start_scripted(room, players, now=0)
    advance(room, TALK_BEGINS)
    return room


def advance(room, now):
    play.advance(room, now, random.Random(0))
