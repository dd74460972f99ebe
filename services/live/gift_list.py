"""The gifts that TikTok offers: a built-in few, then whatever TikTok lists or viewers send."""

from sqlalchemy import Connection

from games.refusal import Refused
from runtime.published import PublishedDict
from runtime.service import Batch
from services.live.events import GiftInfo, GiftMessage, GiftsListed
from storage.live.gifts import ListedGift, load_gifts, save_gift

# Each has our own drawing in static/gifts, so that a host can set up with no network.
BUILT_IN = {
    gift.id: gift
    for gift in (
        ListedGift(5655, "Rose", 1, combo=True),
        ListedGift(5269, "TikTok", 1, combo=True),
        ListedGift(6064, "GG", 1, combo=True),
        ListedGift(5827, "Ice Cream Cone", 1, combo=True),
        ListedGift(5479, "Coffee", 1, combo=True),
        ListedGift(6246, "Thumbs Up", 1, combo=True),
        ListedGift(6247, "Heart", 1, combo=True),
        ListedGift(6784, "Cake Slice", 1, combo=True),
        ListedGift(6788, "Glow Stick", 1, combo=True),
        ListedGift(7934, "Heart Me", 1, combo=False),
        ListedGift(9139, "Team Bracelet", 2, combo=True),
        ListedGift(5487, "Finger Heart", 5, combo=True),
        ListedGift(8243, "Cheer You Up", 9, combo=True),
        ListedGift(8913, "Rosa", 10, combo=True),
        ListedGift(5658, "Perfume", 20, combo=True),
        ListedGift(5879, "Doughnut", 30, combo=True),
        ListedGift(5659, "Paper Crane", 99, combo=False),
        ListedGift(6097, "Little Crown", 99, combo=False),
        ListedGift(6104, "Cap", 99, combo=False),
        ListedGift(6432, "Star", 99, combo=False),
        ListedGift(5585, "Confetti", 100, combo=False),
        ListedGift(5509, "Sunglasses", 199, combo=False),
        ListedGift(6265, "Duck", 299, combo=False),
        ListedGift(6007, "Boxing Gloves", 299, combo=False),
    )
}


class GiftList(PublishedDict[int, ListedGift]):
    topic = "gift_list"

    def load(self, db: Connection) -> None:
        self._fill(BUILT_IN | {gift.id: gift for gift in load_gifts(db)})

    def learn_from_gift(self, batch: Batch, message: GiftMessage) -> None:
        if (details := message.details) and details.listed and not message.is_stray_tap(details.combo):
            self.learn(batch, details)

    def learn_from_list(self, batch: Batch, listed: GiftsListed) -> None:
        for info in listed.gifts:
            self.learn(batch, info)

    def learn(self, batch: Batch, info: GiftInfo) -> None:
        known = self.working.get(info.id) or ListedGift(info.id, "", 0, combo=False)
        # Signed picture URLs differ from message to message, so the first is kept once it has been fetched.
        picture_url = known.picture_url if known.picture else info.picture_url or known.picture_url
        name = info.name or known.name
        self.store(
            batch, ListedGift(info.id, name, info.diamonds, info.combo, picture_url, known.picture, info.sendable)
        )

    def add_by_hand(self, batch: Batch, id: int, name: str, diamonds: int) -> None:
        """TikTok's own word replaces it, once it has one."""
        if (known := self.working.get(id)) and not known.by_hand:
            raise Refused("gift_is_listed", name=known.name)
        self.store(batch, ListedGift(id, name, diamonds, combo=False, by_hand=True))

    def is_combo(self, message: GiftMessage) -> bool:
        """Where nothing says, a group id is the best sign of one."""
        if message.details:
            return message.details.combo
        known = self.working.get(message.gift)
        return known.combo if known and not known.by_hand else message.group is not None

    def store(self, batch: Batch, gift: ListedGift) -> None:
        if self.working.get(gift.id) != gift:
            save_gift(batch.db, gift)
            self._put(gift.id, gift)
