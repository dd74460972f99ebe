"""A seeded storm of gifts and combos, and the truth about what it sent."""

import threading
from collections import Counter, deque
from dataclasses import dataclass

from tests.support.tiktok_messages import frame, gift
from tests.support.tiktok_stand_in import SIGN

STICKERS = {"a": (5655, 1), "b": (5269, 5), "c": (6064, 20), "d": (5827, 99)}  # By slot: gift and price.
TICK = 0.05
BACKLOG = 600
MAX_MESSAGES = 500_000


@dataclass
class _Gift:
    viewer: int  # Each gift has a sender of its own, so a loss cannot hide behind a double count.
    slot: str
    is_combo: bool
    count: int = 0


class Storm:
    """Waits while nobody listens and the backlog is half used: TikTok itself would lose what came after that."""

    def __init__(self, tiktok, chance, per_tick=5):
        self.messages = 0
        self.gifts = []
        self._tiktok, self._chance, self._per_tick = tiktok, chance, per_tick
        self._combos = []
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._blow, daemon=True)
        tiktok.backlog = deque(maxlen=BACKLOG)

    def start(self):
        self._thread.start()

    def stop(self):
        self._over.set()
        if self._thread.is_alive():
            self._thread.join()

    def truth(self):
        """Diamonds by (viewer, slot)."""
        return Counter({(str(one.viewer), one.slot): one.count * STICKERS[one.slot][1] for one in list(self.gifts)})

    def _blow(self):
        tiktok, signs, last, since_signing, unheard = self._tiktok, 0, [], [], 0
        while not self._over.is_set() or since_signing:
            self._over.wait(TICK)
            # What is sent between the sign server's reply and the socket's opening follows on that socket.
            if signs != (signs := len(tiktok.asked(SIGN))):
                since_signing = list(last)
            if tiktok.clients:
                tiktok.send(frame(*since_signing)) if since_signing else None
                since_signing, unheard = [], 0
            elif self._over.is_set():
                return
            if unheard < BACKLOG / 2 and self.messages < MAX_MESSAGES and not self._over.is_set():
                last = [self._next_message() for _ in range(self._per_tick)]
                if not tiktok.clients:
                    since_signing += last
                    unheard += len(last)
                tiktok.push(*last)

    def _next_message(self):
        chance = self._chance
        if len(self._combos) > chance.randrange(8):
            one = self._combos.pop(chance.randrange(len(self._combos)))
        else:
            one = _Gift(1000 + len(self.gifts), chance.choice(list(STICKERS)), is_combo=chance.random() < 0.5)
            self.gifts.append(one)
        fate = chance.choices(["goes on", "ends", "is abandoned"], [70, 27, 3])[0] if one.is_combo else "ends"
        if fate != "ends" or not one.count:
            one.count += chance.randint(1, 3)
        if fate == "goes on":
            self._combos.append(one)
        self.messages += 1
        group, sent = one.viewer if one.is_combo else 0, self._tiktok.now()
        return gift(
            self.messages, one.viewer, *STICKERS[one.slot], one.count, group=group, end=fate == "ends", sent=sent
        )
