from msgspec.structs import replace

from games.wall import edits, gifts, rounds
from games.wall.card import Card, Slot
from games.wall.routing import Choice
from games.wall.standing import look, standing_of
from games.wall.state import ComboChanged, Gift, Live, Picked, Press, Settled, Wall

ROSE, STAR, CAKE, PLAIN = 1, 2, 3, 99
AYU = Slot("a", ROSE, "Ayu", "801")
BUDI = Slot("b", STAR, "Budi", "802")
CITRA = Slot("c", CAKE, "Citra", "803")


class Table:
    """The rules with their memory in dictionaries. It starts in a live owned by 900, with a round running."""

    def __init__(self, *slots, started=True, **settings):
        self.wall, self.now = Wall(), 0
        self._seen, self._picks, self._combos, self.ledger = set(), {}, {}, []
        self.put(Card("card", "Malam", slots or (AYU, BUDI), **settings))
        rounds.begin_live(self.wall, Live(1, "900"), 0)
        if started and self.wall.round.state == "ready":
            self.press("start")

    def put(self, card):
        edits.put_on_air(self.wall, card, self.now)

    def edit(self, *slots, **changes):
        self.put(replace(self.wall.card, slots=slots or self.wall.slots, **changes))

    def press(self, action, slot=None, seconds=None):
        rounds.control(self.wall, Press(action, slot, seconds), self.now)

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        rounds.advance(self.wall, self.now)

    def send(self, gift, count=1, *, viewer="rina", diamonds=1, id=None, **more):
        self._file_facts()
        message = Gift(id, viewer, gift, diamonds, count, **more)
        combos = tuple(combo for key, combo in self._combos.items() if key[:3] == (message.combo, viewer, gift))
        memory = gifts.Memory(self._picks.get(viewer, Choice()), combos)
        live = gifts.check(self.wall, message, memory)
        if id not in self._seen:
            gifts.receive(self.wall, live, message, memory, self.now)
        self._seen |= {id} - {None}
        self._file_facts()

    def __getitem__(self, key):
        return look(standing_of(self.wall, self.now), self.now)[key]

    def _file_facts(self):
        for fact in self.wall.facts:
            if isinstance(fact, Picked):
                self._picks[fact.viewer] = Choice(fact.slot_key, fact.host)
            elif isinstance(fact, ComboChanged):
                self._combos[fact.combo.first.combo_key] = fact.combo
            elif isinstance(fact, Settled):
                self.ledger.append(fact)
        self.wall.facts.clear()
