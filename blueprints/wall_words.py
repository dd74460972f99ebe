"""The sentences for the wall's refusals and for the link's problems."""

from flask_babel import lazy_gettext as _l

from blueprints.errors import Words

LINK_PROBLEMS: Words = {
    "unknown_handle": _l("TikTok knows no account with this username. Check its spelling on your profile."),
    "offline": _l("This account is not live yet. Start the LIVE on TikTok; Panggung connects by itself."),
    "age_restricted": _l(
        "This LIVE is for ages 18 and over, which Panggung cannot join. Turn that audience control off in TikTok."
    ),
    "rate_limited": _l(
        "The limit on connection attempts is reached. Panggung waits and tries again; a sign API key in Settings "
        "raises the limit."
    ),
    "blocked": _l("TikTok is refusing this network. Turn off any VPN, or try another network such as a phone hotspot."),
    "no_internet": _l("TikTok cannot be reached. Check this computer's internet; Panggung keeps trying."),
    "bad_sign_key": _l("The sign API key was not accepted. Correct or remove it in Settings."),
    "sign_server": _l(
        "Euler Stream, the service that lets Panggung into a LIVE, is down. It is not your network. Gifts are being "
        "missed until it is back; pay can be adjusted afterwards."
    ),
    "unreadable": _l(
        "What TikTok sends cannot be read, so gifts are being missed. If this goes on, update Panggung, or report it "
        "with the diagnostic file in Settings."
    ),
    "dropped": _l("The link to TikTok dropped. Panggung is connecting again; the votes so far are safe."),
    "failed": _l("TikTok gave an unexpected answer. Panggung keeps trying."),
}

WORDS: Words = {
    "too_many_hosts": _l("Daftar Host holds at most {most} hosts."),
    **LINK_PROBLEMS,
    "bad_card.kind_is_fixed": _l("A card's kind cannot be changed. Make a new card instead."),
    "bad_card.knockout": _l("A knockout needs two slots or more. It is always timed, and has no decay."),
    "bad_card.solo": _l("Solo turns need at least one slot, and have no decay."),
    "bad_card.pk_sides": _l("A PK needs 2 to 8 slots, with at least one on the left and one on the right."),
    "bad_card.pk_timing": _l("A PK is always timed, and has no decay."),
    "bad_card.same_slot_id": _l("Two slots have the same id. Give each its own."),
    "bad_card.two_accounts": _l("One host has two different accounts. Use the same in all their slots."),
    "bad_card.unknown_kind": _l("A card's kind is one of: {kinds}."),
    "bad_handle": _l("That is not a TikTok username. Type it like @name, or paste the link to the profile."),
    "bad_link": _l("This link has been used or has expired. Open Panggung again, or pair the phone again."),
    "bad_request": _l("The request's JSON is not right: {problem}"),
    "bad_times": _l("Send a gift from 1 to {most} times."),
    "demo": _l("This is the demo. To connect to TikTok, stop Panggung and open it as usual."),
    "gift_in_use": _l("That gift is already the sticker of another slot. Choose another."),
    "live_on": _l("A live is on. Rehearse before it, or after you disconnect."),
    "no_card": _l("No card is on air. Put one on air first."),
    "no_rehearsal": _l("The rehearsal has ended."),
    "not_a_sign_key": _l("That does not look like a key. Copy it again from your Euler Stream account."),
    "no_such_slot": _l("That slot has just been removed elsewhere."),
    "not_in": _l("That slot is out already, or is not on the card."),
    "not_out": _l("That slot is not out."),
    "on_stage": _l("That slot is on stage. Give the stage to someone else first."),
    "out_of_range": _l("The setting “{setting}” takes only: {allowed}."),
    "reset_first": _l("This round is finished. Press Reset Votes, then Start."),
    "short_link": _l("A short link does not hold the username. Type the username, like @name."),
    "stale": _l("The round has changed since you looked, so nothing was done."),
    "stale_form": _l("That choice is no longer there. Choose again."),
    "text_too_long": _l("A slot's text holds at most 6 characters."),
    "too_many_slots": _l("A card holds at most 24 slots."),
    "too_soon": _l("That was pressed a moment ago, so it was not done again."),
    "wrong_state": _l("That cannot be done to the round right now."),
}
