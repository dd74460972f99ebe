"""A seeded storm of gifts and combos, and the truth about what it sent."""

import threading
from collections import Counter, deque
from contextlib import contextmanager
from dataclasses import dataclass

from tests.support.tiktok_messages import frame, gift
from tests.support.tiktok_stand_in import SIGN

STICKERS = {"a": (5655, 1), "b": (5269, 5), "c": (6064, 20), "d": (5827, 99)}  # By slot: gift and price.
HOSTS = {"a": "Ayu", "b": "Budi", "c": "Citra", "d": "Dewi"}
OFF_THE_CARD, STRANGER = "805", "999"  # Accounts: Eka's, who earns what taps her, and one that no host has.
PLAIN = (5879, 7)
TICK = 0.05
BACKLOG = 600
MAX_MESSAGES = 500_000


@dataclass
class _Gift:
    viewer: int  # Each gift has a sender of its own, so a loss cannot hide behind a double count.
    kind: tuple[int, int]  # Gift and price.
    tapped: str | None
    slot: str | None
    earner: str | None
    is_combo: bool
    count: int = 0

    @property
    def diamonds(self):
        return self.count * self.kind[1]


class Storm:
    """Waits while nobody listens and the backlog is half used: TikTok itself would lose what came after that."""

    def __init__(self, tiktok, chance, per_tick=5):
        self.messages = 0
        self.gifts = []
        self.stage = None  # In solo turns, the slot that a gift is meant for, whatever its sticker.
        self._sending = threading.Lock()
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

    @contextmanager
    def held(self):
        """Nothing new is sent meanwhile."""
        with self._sending:
            yield

    def truth(self):
        """Diamonds by (viewer, slot, earner)."""
        return Counter({(str(one.viewer), one.slot, one.earner): one.diamonds for one in list(self.gifts)})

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
            has_room = unheard < BACKLOG / 2 and self.messages < MAX_MESSAGES
            if has_room and not self._over.is_set() and self._sending.acquire(blocking=False):
                last = [self._next_message() for _ in range(self._per_tick)]
                if not tiktok.clients:
                    since_signing += last
                    unheard += len(last)
                tiktok.push(*last)
                self._sending.release()

    def _new_gift(self):
        chance = self._chance
        viewer, is_combo = 1000 + len(self.gifts), chance.random() < 0.5
        if chance.random() < 0.2:
            account, earner = chance.choice([(OFF_THE_CARD, "Eka"), (STRANGER, None)])
            return _Gift(viewer, PLAIN, account, None, earner, is_combo)
        sticker = chance.choice(list(STICKERS))
        slot = self.stage or sticker
        return _Gift(viewer, STICKERS[sticker], None, slot, HOSTS[slot], is_combo)

    def _next_message(self):
        chance = self._chance
        if len(self._combos) > chance.randrange(8):
            one = self._combos.pop(chance.randrange(len(self._combos)))
        else:
            one = self._new_gift()
            self.gifts.append(one)
        fate = chance.choices(["goes on", "ends", "is abandoned"], [70, 27, 3])[0] if one.is_combo else "ends"
        if fate != "ends" or not one.count:
            one.count += chance.randint(1, 3)
        if fate == "goes on":
            self._combos.append(one)
        self.messages += 1
        group, sent = one.viewer if one.is_combo else 0, self._tiktok.now()
        about = {"group": group, "end": fate == "ends", "sent": sent, "member": one.tapped}
        return gift(self.messages, one.viewer, *one.kind, one.count, **about)
