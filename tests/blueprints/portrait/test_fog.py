"""Under fog no byte that any overlay is sent, with every layer on, depends on the hidden scores."""

import random
from contextlib import ExitStack

from services.access import Access
from tests.support import tiktok_messages
from tests.support.nametag import frames_until
from tests.support.overlay import STICKERS, pk_of, play, votes_for
from tests.support.portrait import switch_on_every_layer
from tests.support.show import Show

MOMENTS = 5


def hidden_gifts(chance, moment):
    """For either side or for nobody, small or grand, and settled or in an open combo. Each renames its gift."""
    for n in range(chance.randint(1, 6)):
        viewer = tiktok_messages.user(chance.randint(1, 6), f"Rahasia{chance.random()}", avatar="")
        gift, diamonds = chance.choice(STICKERS[:5]), chance.choice((1, 99, 1000, 29_999))
        combo = {"group": moment * 10 + n + 1, "type": 1} if chance.random() < 0.3 else {}
        yield tiktok_messages.gift(
            10**6 + moment * 10 + n, viewer, gift, diamonds, n + 1, name=f"Hadiah{chance.random()}", picture="", **combo
        )


def sent_under_fog(folder, seed):
    """To sockets that stay open, and to pages and sockets that open meanwhile. Then the scores, as they come out."""
    with Show(folder) as show, ExitStack() as sockets:
        owner, path, chance = show.owner(), show.wall()["overlay"], random.Random(seed)
        pages = path, f"{path}/stage"
        switch_on_every_layer(owner, "pk")
        owner.post("/thanks/goal", data={"unit": "diamonds", "target": "50000"}).raise_for_status()
        play(show, pk_of("llrr", fog=30, how_to=True))
        show.send(votes_for(0, 30, 1, "Rani"), votes_for(2, 10, 2, "Dimas"))
        show.advance(2)
        show.advance(29)

        def listen(page):
            return sockets.enter_context(show.socket(f"{page}/socket", max_queue=None))

        def heard(socket, moment):
            """A new text on a slot redraws the card, so all that came before it has been sent."""
            return frames_until(socket, f"saat{moment}")

        staying, sent = [listen(page) for page in pages], []
        for socket in staying:
            frames_until(socket, '"fog":true')
        for moment in range(MOMENTS):
            show.send(*hidden_gifts(chance, moment))
            show.advance(2)
            step = pk_of("llrr", fog=30, how_to=True)
            step["slots"][0]["text"] = f"saat{moment}"
            show.put_card(step)
            for socket in staying:
                sent += heard(socket, moment) + frames_until(socket, '"fog":true')
            sent += [show.client().get(page).text for page in (*pages, f"/nametag{path}", f"/perang{path}")]
            sent += frames_until(listen(path), '"fog":true')
            sent += frames_until(listen(f"{path}/stage"), '"type":"data","layer":"sound"')
        text = "\n".join(sent).replace(show.part(Access).keys.overlay_key, "KEY").replace(f":{show.port}", ":PORT")
        show.press("end")
        return text, show.wall()["sides"]


def test_two_nights_that_differ_only_under_fog_send_the_same_bytes(tmp_path):
    (one, scores), (other, other_scores) = (sent_under_fog(tmp_path / str(seed), seed) for seed in (1, 2))
    assert scores != other_scores
    assert all(text in one for text in ("Top Gifter", "Top Host", "data-reached", "Rani"))
    assert "Rahasia" not in one
    assert one.splitlines() == other.splitlines()
