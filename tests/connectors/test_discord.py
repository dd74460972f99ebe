import pytest

from connectors import discord
from games.refusal import Refused
from games.siege.state import Kill, Killed
from services.siege.outbox import Outbox, webhook_path
from tests.support.perang import SIEGE_END, WEBHOOK, arrange, declare_war, discord_stand_in, move_clock, state_of
from tests.support.show import Show, wait_until


@pytest.fixture
def channel():
    with discord_stand_in() as stand_in:
        yield stand_in


@pytest.fixture
def show(tmp_path, channel, monkeypatch):
    quick = discord.Pace(after_kills=0, first_retry=0.01, last_retry=0.05)
    monkeypatch.setattr(discord, "Pace", lambda: quick)
    with Show(tmp_path / "data", discord_url=channel.url) as running:
        running.part(Outbox).connect(WEBHOOK, "en")
        yield running


def drained(show):
    wait_until(lambda: show.part(Outbox).view.waiting == 0)


def kill(show, *victims):
    arrange(
        show, lambda state: state.events.extend(Killed("Cepu", Kill(0, one, ("Ayu",), "attack")) for one in victims)
    )


@pytest.mark.parametrize(
    ("pasted", "path"),
    [
        (f"  {WEBHOOK}\n", "/api/webhooks/1234/s3cret-token"),
        ("https://canary.discordapp.com/api/v10/webhooks/1/a_b/", "/api/webhooks/1/a_b"),
        ("https://discord.com/api/webhooks/1/a?thread_id=77", "/api/webhooks/1/a?thread_id=77"),
    ],
)
def test_webhooks_are_taken_as_people_paste_them(pasted, path):
    assert webhook_path(pasted) == path


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://example.org/https://discord.com/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_discords_webhook_addresses_are_accepted(pasted):
    with pytest.raises(Refused, match="bad_webhook"):
        webhook_path(pasted)


def test_posts_outlast_an_outage_and_a_restart_and_arrive_once_in_order(show, channel):
    channel.replies.extend([(503, {})] * 100_000)
    declare_war(show)
    move_clock(show, SIEGE_END)
    wait_until(lambda: show.part(Outbox).view.problem == "unreachable")
    show.restart()
    channel.replies.clear()
    drained(show)
    assert [post.partition("\n")[0] for post in channel.posts] == [
        "🚩 **Utara besieges Cepu!**",
        *(f"⏱️ **Session {number} at Cepu is over**" for number in range(1, 8)),
        "🏆 **Cepu wins the siege of Cepu**",
    ]
    assert show.part(Outbox).view.problem is None


def test_a_discord_that_hangs_does_not_hold_up_the_game(show, channel):
    channel.answering.clear()
    king, _ = declare_war(show)
    wait_until(lambda: channel.requests)
    king.do("/shop buy stone 1")
    assert (state_of(show).players["ayu"].coins, channel.posts) == (99, [])
    channel.answering.set()


def test_kills_share_messages_of_at_most_2000_characters(show, channel):
    victims = [f"Korban{number}😀" for number in range(300)]
    kill(show, *victims)
    drained(show)
    assert "\n".join(channel.posts).splitlines() == [f"⚔️ Ayu defeated {victim} · Cepu" for victim in victims]
    assert len(channel.posts) < 8
    assert all(len(post.encode("utf-16-le")) <= 4000 for post in channel.posts)


def test_a_name_is_neither_a_mention_nor_markup(show, channel):
    kill(show, "@everyone", "**<@1>[x](y)")
    drained(show)
    assert "@everyone" not in channel.posts[0]
    assert "\\*\\*\\<\\@\u200b1\\>\\[x\\]\\(y\\)" in channel.posts[0]
    assert channel.requests[0]["allowed_mentions"] == {"parse": []}


def test_a_429_is_waited_out(show, channel):
    channel.replies.append((429, {"retry_after": 0.4}))
    show.part(Outbox).send_test()
    wait_until(lambda: channel.requests)
    kill(show, "Budi")
    drained(show)
    assert channel.requests[1]["at"] - channel.requests[0]["at"] >= 0.4
    assert [post[0] for post in channel.posts] == ["👋", "⚔"]


def test_a_404_stops_the_posting_and_tells_the_owner_until_a_new_webhook_is_pasted(show, channel):
    channel.replies.append((404, {"code": 10015}))
    kill(show, "Budi")
    wait_until(lambda: show.part(Outbox).view.problem == "gone")
    show.restart()
    kill(show, "Cahya")
    owner = show.owner()
    assert all("no longer knows the webhook" in owner.get(f"{page}?lang=en").text for page in ("/", "/perang/admin/"))
    assert len(channel.requests) == 1

    owner.post("/perang/admin/discord", data={"url": "https://discord.com/api/webhooks/9/new"})
    drained(show)
    assert channel.requests[-1]["path"] == "/api/v10/webhooks/9/new"
    assert channel.posts == ["⚔️ Ayu mengalahkan Budi · Cepu\n⚔️ Ayu mengalahkan Cahya · Cepu"]


def test_a_rejected_post_does_not_block_those_behind_it(show, channel):
    channel.replies.append((400, {}))
    show.part(Outbox).send_test()
    kill(show, "Budi")
    drained(show)
    assert channel.posts == ["⚔️ Ayu defeated Budi · Cepu"]


def test_a_rejected_post_is_not_shown_as_sent(show, channel):
    channel.replies.append((400, {}))
    show.part(Outbox).send_test()
    drained(show)
    assert (show.part(Outbox).view.problem, show.part(Outbox).view.last_sent_at) == ("rejected", None)


@pytest.mark.parametrize(
    ("reply", "words"), [((403, {}), "does not allow"), ((429, {"retry_after": 3000}), "slow down")]
)
def test_a_held_post_says_why_and_a_new_webhook_sends_it_at_once(show, channel, reply, words):
    channel.replies.extend([reply] * 100_000)
    show.part(Outbox).send_test()
    wait_until(lambda: show.part(Outbox).view.problem)
    assert words in show.owner().get("/perang/admin/?lang=en").text
    channel.replies.clear()
    show.part(Outbox).connect("https://discord.com/api/webhooks/9/new", "en")
    drained(show)
    assert (len(channel.posts), show.part(Outbox).view.problem) == (1, None)


def test_the_webhook_is_on_no_page_and_in_no_database(show):
    assert "s3cret" not in show.owner().get("/perang/admin/").text
    assert not any(b"s3cret" in path.read_bytes() for path in show.data.glob("*.db*"))
