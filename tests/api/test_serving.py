import gzip
import json
import socket
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import requests

from app import __main__ as command
from app.classroom import phone_addresses
from app.web import ROOT
from tests.serving import serving

STATIC = ROOT / "static"


def test_the_page_allows_no_inline_code_and_no_other_host(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "http" not in policy


@pytest.mark.parametrize("path", ["/static/js/core/api.js", "/static/css/page.css", "/static/i18n/ja.json"])
def test_static_text_is_compressed_and_cached(client, path):
    offer = {"Accept-Encoding": "gzip, deflate"}  # all that a browser offers on plain HTTP
    with client.get(path) as plain, client.get(path, headers=offer) as packed:
        assert gzip.decompress(packed.data) == plain.data
    with client.get(path, headers=offer | {"If-None-Match": packed.headers["ETag"]}) as again:
        assert again.status_code == 304


def test_the_one_style_sheet_holds_every_sheet(client):
    joined = client.get("/static/css/page.css").data
    assert joined
    assert [sheet.name for sheet in STATIC.glob("css/**/*.css") if sheet.read_bytes() not in joined] == []


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_catalogue_holds_every_part_and_no_key_hides_another(client, lang):
    entries = [entry for part in STATIC.glob(f"i18n/{lang}/*.json") for entry in json.loads(part.read_bytes()).items()]
    catalogue = client.get(f"/static/i18n/{lang}.json").json
    assert catalogue == dict(entries)
    assert len(catalogue) == len(entries) > 0


def test_a_busy_port_is_named_or_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"port {port}: another program is using it"):
            command.listen("127.0.0.1", port)
        monkeypatch.setattr(command, "FIRST_PORT", port)
        with command.listen("127.0.0.1", None) as free:
            assert free.getsockname()[1] > port


@pytest.fixture
def adapters(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name) for ip in ips])

    found = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "192.0.2.1"),
        adapter("wlan0", "198.51.100.7", ("fe80::1", 0, 0)),
        adapter("eth0", "169.254.3.4"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_phones_are_offered_real_networks_first_and_never_loopback(adapters):
    assert phone_addresses(8000) == ["http://198.51.100.7:8000/", "http://192.0.2.1:8000/"]


@pytest.mark.parametrize(("flags", "host", "offered"), [([], "127.0.0.1", 0), (["--classroom"], "0.0.0.0", 2)])
def test_only_classroom_opens_the_server_to_the_network(adapters, monkeypatch, capsys, flags, host, offered):
    seen = {}

    def listen(wanted, _port):
        seen["host"] = wanted
        return SimpleNamespace(getsockname=lambda: (wanted, 8123))

    monkeypatch.setattr(command, "listen", listen)
    monkeypatch.setattr(command.waitress, "serve", lambda app, **_: seen.update(app=app))
    monkeypatch.setattr(sys, "argv", ["tanoji", "--no-browser", *flags])
    command.main()
    assert seen["host"] == host
    assert len(seen["app"].test_client().post("/api/addresses", json={}).json["addresses"]) == offered
    assert ("http://198.51.100.7:8123/" in capsys.readouterr().out) == bool(offered)


def test_idle_connections_do_not_stall_the_server():
    with serving() as server:
        idle = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(40 * 6)]
        try:
            assert requests.get(server.url, timeout=20).ok
        finally:
            for connection in idle:
                connection.close()
