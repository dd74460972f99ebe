import random

import pytest

from games.wall.thanks import MAX_PASSED_OVER, MAX_WAITING, BigGift, ThanksQueue


def gift(id, diamonds):
    return BigGift(id, 0, str(id), f"Viewer {id}", 1, "Gift", 1, diamonds, None)


def drained(queue):
    return [([named.diamonds for named in thank.named], thank.gifts) for thank in iter(queue.take, None)]


def test_the_biggest_go_first_and_the_smallest_share_a_thank_you():
    queue = ThanksQueue()
    for id, diamonds in enumerate([99, 500, 100, 29_999, 101, 199, 299, 102, 1_000]):
        queue.add(gift(id, diamonds))
    assert drained(queue) == [([29_999], 1), ([1_000], 1), ([500], 1), ([299], 1), ([199], 1), ([102, 101, 100], 4)]


@pytest.mark.parametrize("seed", range(20))
def test_in_any_storm_every_gift_is_thanked_once_and_within_a_minute(seed):
    chance, queue, came, thanked = random.Random(seed), ThanksQueue(), [], 0
    rate = chance.choice([1, 2, 3, 50])
    for turn in range(60):
        for _ in range(chance.randint(0, rate)):
            queue.add(gift(len(came), chance.choice([99, 99, 299, 1_000, 29_999]) + turn))
            came.append(turn)
        if thank := queue.take():
            thanked += thank.gifts
            assert all(turn - came[named.id] <= 2 * MAX_PASSED_OVER + 1 for named in thank.named)
    rest = drained(queue)
    assert len(rest) <= MAX_WAITING + 2
    assert thanked + sum(gifts for _, gifts in rest) == len(came)
