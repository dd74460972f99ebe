"""A LinkListener that remembers, and timings short enough for tests."""

from connectors.tiktok.pacing import Timings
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
    quota=(),
    hang=30,
)


class Recorder:
    def __init__(self):
        self.calls = []
        self.gifts = []
        self.status = None

    def status_changed(self, status):
        self.calls.append(("status", status))
        self.status = status

    def live_began(self, room, owner):
        self.calls.append(("began", (room, owner)))

    def live_ended(self):
        self.calls.append(("ended", None))

    def gifts_arrived(self, gifts):
        self.calls.append(("gifts", gifts))
        self.gifts += gifts

    def guests_seen(self, guests):
        self.calls.append(("guests", guests))

    def gift_list_arrived(self, gifts):
        self.calls.append(("gift_list", gifts))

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
