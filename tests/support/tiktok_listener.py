"""A record of the live's events, and timings short enough for tests."""

from connectors.tiktok.pacing import Timings
from services.live.events import AudienceEvent, GiftMessage, GiftsListed, GuestsSeen, LinkStatus, LiveBegan, LiveEnded
from tests.support.tiktok_stand_in import wait_until

# Waits are short. Time limits stay long, so that a busy machine is not taken for a fault.
QUICK = Timings(
    tick=0.02,
    request=30,
    owner_wait=30,
    poll=0.02,
    slow_poll=0.02,
    live_check=0.1,
    room_refresh=0.1,
    answer=30,
    no_internet=0.02,
    rate_limited=0.05,
    back_off=(0.02,),
    sign_back_off=(0.02,),
    sums=0.02,
    quota=(),
    spread=0,
    hang=30,
)


class Recorder:
    def __init__(self):
        self.calls = []
        self.gifts = []
        self.audience = []
        self.status = None

    def __call__(self, events):
        gifts = [event for event in events if isinstance(event, GiftMessage)]
        if gifts:
            self.calls.append(("gifts", gifts))
            self.gifts += gifts
        self.audience += [event for event in events if isinstance(event, AudienceEvent)]
        for event in events:
            match event:
                case LinkStatus():
                    self.calls.append(("status", event))
                    self.status = event
                case LiveBegan(room, owner):
                    self.calls.append(("began", (room, owner)))
                case LiveEnded():
                    self.calls.append(("ended", None))
                case GuestsSeen(people):
                    self.calls.append(("guests", people))
                case GiftsListed(listed):
                    self.calls.append(("gift_list", listed))

    def all(self, kind):
        return [value for name, value in self.calls if name == kind]

    def story(self):
        """Lives and gifts in order, as in ["began 1", "7", "8", "ended"]."""
        told = []
        for name, value in self.calls:
            if name == "gifts":
                told += [gift.id for gift in value]
            elif name in ("began", "ended"):
                told.append(f"began {value[0]}" if value else name)
        return told

    def wait_for(self, connection, problem=None):
        def matching():
            status = self.status
            return status if status and (status.connection, status.problem) == (connection, problem) else None

        return wait_until(matching)

    def wait_for_gifts(self, count):
        wait_until(lambda: len(self.gifts) >= count)
