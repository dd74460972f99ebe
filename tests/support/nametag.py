"""Players of Rip the Name Tag without a browser, for tests and benches."""

from websockets.sync.client import connect

from tests.support.waiting import PATIENCE


class Guest:
    """Someone with a cookie of their own, who has made a room or joined the one at `room`."""

    def __init__(self, served, name, room=None, **form):
        self.name, self._served, self.client = name, served, served.visitor("/nametag")
        self.entered = self.client.post(f"{room}/join" if room else "/nametag/rooms", data={"name": name, **form})
        self.room = self.entered.headers.get("HX-Redirect", room)

    @property
    def code(self):
        return self.room.rpartition("/")[2]

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.client.cookies.items())

    def post(self, deed, **form):
        return self.client.post(f"{self.room}/{deed}", data=form)

    def do(self, deed, **form):
        self.post(deed, **form).raise_for_status()

    def page(self):
        return self.client.get(self.room)

    def socket(self):
        return open_socket(self._served, f"{self.room}/ws", self.cookie)


def gather(served, *names):
    creator = Guest(served, names[0])
    return [creator, *(Guest(served, name, creator.room) for name in names[1:])]


def open_socket(served, path, cookie=""):
    url = served.url.replace("http", "ws", 1) + path
    return connect(url, additional_headers={"Cookie": cookie}, proxy=None, open_timeout=PATIENCE, max_queue=None)


def frames_until(socket, text):
    """Every frame up to the first that holds `text`."""
    frames = [socket.recv(PATIENCE)]
    while text not in frames[-1]:
        frames.append(socket.recv(PATIENCE))
    return frames
