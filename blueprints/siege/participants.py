"""Which world a request is for, and who is playing in it."""

from typing import NamedTuple

from flask import abort, redirect, request, session, url_for
from werkzeug import Response

from blueprints import replies
from blueprints.errors import htmx
from blueprints.parts import part
from games.siege.state import Player
from services.siege.accounts import Accounts
from services.siege.practice import Practice
from services.siege.realm import Realm, RealRealm
from storage.siege.accounts import Account

LOGIN = "siege_login"


class Participant(NamedTuple):
    """A player, and the realm they play in."""

    realm: Realm
    player: str

    @property
    def me(self) -> Player:
        return self.realm.snapshot.state.players[self.player]


def in_practice() -> bool:
    return request.blueprint == "siege_practice"


def current_account() -> Account | None:
    return part(Accounts).logged_in(*session[LOGIN]) if LOGIN in session else None


def find_participant() -> Participant | None:
    if in_practice():
        realm = part(Practice).realm
        return Participant(realm, realm.newcomer) if realm else None
    account = current_account()
    return Participant(part(RealRealm), account.key) if account else None


def current_participant() -> Participant:
    return find_participant() or abort(go_to("siege_admin.page" if in_practice() else "siege_accounts.page"))


def current_realm() -> Realm:
    return current_participant().realm if in_practice() else part(RealRealm)


def go_to(endpoint: str) -> Response:
    return replies.go_to(url_for(endpoint)) if htmx else redirect(url_for(endpoint))
