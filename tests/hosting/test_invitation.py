import io
import socket
from types import SimpleNamespace

import psutil
import pytest
import segno

from porch_widget.hosting.invitation import invite, own_link, room_links


@pytest.fixture
def networks(monkeypatch):
    """A made-up laptop. Nothing here opens a socket."""
    found = {
        "loopback": "127.0.0.1",
        "containers": "172.17.0.1",
        "unplugged": "10.0.0.9",
        "unassigned": "169.254.3.3",
        "wireless": "192.168.1.20",
    }
    addresses = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in found.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_a_room_is_given_the_likeliest_link_its_qr_code_and_a_warning(networks, capsys):
    invite("0.0.0.0", 8866, 35)
    code = io.StringIO()
    segno.make_qr("http://192.168.1.20:8866/").terminal(code, compact=True)
    said = capsys.readouterr().out
    assert said.startswith(code.getvalue())
    links = [word for word in said.split() if word.startswith("http")]
    assert links == ["http://192.168.1.20:8866/", "http://172.17.0.1:8866/"]
    assert "35 pages" in said
    assert "no password" in said


def test_a_schools_network_comes_before_a_virtual_one_and_a_chosen_address_first(networks):
    psutil.net_if_addrs()["containers"][0].address = "192.168.56.1"
    psutil.net_if_addrs()["wireless"][0].address = "172.20.4.31"
    hosts = [link.split("/")[2] for link in room_links("0.0.0.0", 80, "room4.local")]
    assert hosts == ["room4.local:80", "172.20.4.31:80", "192.168.56.1:80"]


def test_this_computer_alone_is_given_only_its_link(capsys):
    invite("127.0.0.1", 8866, 40)
    said = capsys.readouterr().out
    assert "http://127.0.0.1:8866/" in said
    assert len(said.splitlines()) == 2


def test_an_output_without_block_characters_still_gets_a_qr_code(monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr("sys.stdout", output)
    invite("127.0.0.2", 8866, 40)
    assert output.buffer.getvalue().count(b"\x1b[7m") > 100


def test_the_servers_own_browser_is_sent_to_an_address_that_can_be_opened():
    assert own_link("0.0.0.0", 1) == "http://127.0.0.1:1/"
    assert own_link("::", 1) == "http://[::1]:1/"
