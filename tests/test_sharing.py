"""Sharing and the port, as the owner changes them with no terminal."""

import re
import socket

import httpx
import pytest

from runtime.hub import Hub
from runtime.listening import LOOPBACK, Listener
from runtime.settings import Settings, best_lan_address, lan_addresses, parse_public_url
from services.access import Access
from services.sharing import Sharing
from storage.keys import KeyFile
from tests.support.forked import ForkedProgram, run_forked
from tests.support.show import PATIENCE, Show, card, wait_until
from tests.support.tiktok_messages import gift
from tests.support.tiktok_stand_in import StandIn


def is_served(client, url):
    try:
        return client.get(f"{url}/healthz").is_success
    except httpx.TransportError:
        return False


@pytest.mark.skipif(not lan_addresses(), reason="This machine is on no network.")
def test_wifi_sharing_comes_and_goes_under_a_live_and_is_remembered(tmp_path):
    with StandIn() as tiktok, ForkedProgram(tmp_path / "data", tiktok_url=tiktok.url) as program:
        tiktok.go_live()
        program.put_card(card())
        program.connect()
        program.press("start")
        tiktok.wait_for_client()
        owner, phone, address = program.owner(), program.client(), best_lan_address(lan_addresses())
        wifi = f"http://{address}:{program.port}"
        assert not is_served(phone, wifi)

        with program.socket(program.wall()["overlay"] + "/socket") as overlay:
            owner.post("/settings/wifi").raise_for_status()
            assert is_served(phone, wifi)
            assert wifi in owner.get("/settings").text
            assert phone.get(f"{wifi}/settings").status_code == 401

            owner.delete("/settings/wifi").raise_for_status()
            assert not is_served(phone, wifi)  # Not even on the connection that it had open.

            tiktok.push(gift(id=1, count=4321, end=True, sent=tiktok.now()))
            while "4321" not in overlay.recv(PATIENCE):
                pass

        owner.post("/settings/wifi").raise_for_status()
        program.kill()
        program.start()
        wait_until(lambda: is_served(phone, wifi))


def test_a_phone_that_connects_as_sharing_ends_is_not_let_in():
    with Listener(LOOPBACK, 0) as listener, socket.create_connection(listener.getsockname(), PATIENCE) as phone:
        listener.cut_connections()
        with pytest.raises(ConnectionError):
            listener.accept()
        assert phone.recv(1) == b""


def test_the_public_address_and_the_proxy_switch_apply_at_once_and_outlast_a_restart(show):
    def is_secure():
        return (
            "Secure"
            in show.client().get(show.login_link(), headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"]
        )

    owner = show.owner()
    assert not is_secure()
    owner.post("/settings/public-address", data={"url": " Show.Example.com/ ", "behind_proxy": "on"})
    assert "https://show.example.com/nametag" in owner.get("/nametag/manage").text
    assert is_secure()
    assert not show.part(Sharing).trusts_proxy_at("192.168.1.7")

    refused = owner.post("/settings/public-address", data={"url": "https://other.example.com/room"})
    assert refused.headers["X-Refused"] == "bad_public_url"
    show.restart()
    assert (show.part(Settings).public_url, show.part(Settings).behind_proxy) == ("https://show.example.com", True)

    show.owner().post("/settings/public-address", data={"url": ""})
    assert show.part(Settings).shared_url is None
    assert not is_secure()


def test_flags_win_and_are_not_remembered(tmp_path):
    with Show(tmp_path / "data", share=True, public_url="https://flag.example") as show:
        owner = show.owner()
        assert owner.delete("/settings/wifi").headers["X-Refused"] == "set_by_flag"
        owner.post("/settings/public-address", data={"url": "https://typed.example"})
        assert show.part(Settings).public_url == "https://flag.example"
    with Show(tmp_path / "data") as show:
        assert show.part(Settings).shared_url is None


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("HTTPS://Show.Example.com:443/", "https://show.example.com"),
        ("http://10.0.0.2:8080", "http://10.0.0.2:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        *((bad, None) for bad in ("https://a b", "https://me@a.example", "https://a:port", "ftp://a", "https://[", "")),
    ],
)
def test_a_public_address_is_written_as_a_browser_writes_its_origin(typed, url):
    assert parse_public_url(typed) == url


class WithNoPortNamed(ForkedProgram):
    def launch(self):
        with self.output.open("wb") as output:
            self.process = self.spawn(["--data", str(self.data), "--no-browser"], output)
        self.url = self.api.base_url = wait_until(lambda: re.search(r"(\S+)/login/", self.output.read_text("utf-8")))[1]


def test_a_taken_port_is_left_for_good_with_a_notice_and_a_second_start_opens_the_first(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        usual = taken.getsockname()[1]
        Access(KeyFile(tmp_path), Hub()).change_network(port=usual)
        program = WithNoPortNamed(tmp_path)
    with program:
        moved_to = program.url
        assert not moved_to.endswith(f":{usual}")
        assert "OBS needs the new address" in program.output.read_text("utf-8")

        again = run_forked("--data", tmp_path, "--no-browser")
        assert again.returncode == 0
        owner = program.visitor(again.stdout.split()[-1])
        assert "port-notice" in owner.get("/").text
        owner.delete("/settings/port-notice")

        program.kill()
        program.start()
        assert program.url == moved_to
        assert "port-notice" not in owner.get("/").text
