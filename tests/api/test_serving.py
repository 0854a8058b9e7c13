import gzip
import json
import re
import shutil
import socket
import sys
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import ifaddr
import pytest

from app import __main__ as command
from app import web
from app.classroom import phone_addresses
from app.web import ROOT
from app.web.assets import fingerprint, module_url

STATIC = ROOT / "static"


def test_the_page_allows_only_its_own_script_and_no_other_host(client):
    pages = [client.get("/") for _ in range(2)]
    nonces = [re.search(r'<script nonce="(.+?)"', page.text)[1] for page in pages]
    assert nonces[0] != nonces[1]
    policy = pages[0].headers["Content-Security-Policy"]
    assert f"script-src 'nonce-{nonces[0]}';" in policy
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "http" not in policy


def test_the_page_is_never_kept_and_its_files_are_compressed_and_kept_for_good(client):
    page = client.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    links = re.findall(r'href="(static/.+?)"', page.text)
    assert len(links) == 2
    for link in [*links, f"static/modules.json?release={page.headers['Tanoji-Release']}"]:
        packed = client.get(link, headers={"Accept-Encoding": "gzip, deflate"})  # all that is offered on plain HTTP
        assert gzip.decompress(packed.data) == client.get(link).data
        assert "immutable" in packed.headers["Cache-Control"]
        assert "Accept-Encoding" in packed.headers["Vary"]
        assert client.get(link.partition("?")[0]).headers["Cache-Control"] == "no-cache"


def test_the_import_map_holds_every_module_and_all_that_they_import(client):
    modules = client.get("/static/modules.json").json["imports"]
    assert set(modules) == {file.relative_to(STATIC).as_posix() for file in STATIC.glob("js/**/*.js")}
    for name, url in modules.items():
        code = unquote(url.partition(",")[2])
        assert code.count("\n") == (STATIC / name).read_text("utf-8").count("\n")
        assert set(re.findall(r'(?:\bfrom |\bimport ?\(?)"(\S+\.js)"', code)) <= set(modules), name


def test_a_module_keeps_its_code_whatever_characters_it_has():
    source = '/**\n * @type {A}\n */\nimport { a } from "../core/a.js";\nconst b = a?.[7 % 20] ?? "#田\t/** c */";\n'
    address = urlsplit(module_url("js/ui/b.js", source))
    assert unquote(address.path.partition(",")[2]).splitlines()[:5] == [
        *[""] * 3,
        'import { a } from "js/core/a.js";',
        'const b = a?.[7 % 20] ?? "#田\t/** c */";',
    ]


def test_the_one_style_sheet_holds_every_sheet(client):
    reply = client.get("/static/css/page.css")
    joined = reply.text.replace(f"?release={reply.headers['Tanoji-Release']}", "")
    assert joined
    assert [sheet.name for sheet in STATIC.glob("css/**/*.css") if sheet.read_text("utf-8") not in joined] == []


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the files, which new servers read."""
    for folder in ("app", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(web, "ROOT", tmp_path)
    return tmp_path


def edit(file):
    file.write_bytes(file.read_bytes() + b" ")


def test_the_release_changes_with_every_kind_of_file_and_with_nothing_else(checkout):
    names = [fingerprint(checkout)]
    (checkout / "app/__pycache__").mkdir()
    (checkout / "app/__pycache__/limits.pyc").write_bytes(b"compiled")
    assert fingerprint(checkout) == names[0]
    for kind in ("app/nn/*.py", "app/data/*.npz", "templates/*.js", "static/js/*.js", "static/*/*.css", "**/*.woff2"):
        edit(next(checkout.glob(kind)))
        names.append(fingerprint(checkout))
    assert len(set(names)) == len(names)


def test_an_upgrade_never_mixes_old_files_with_new(checkout):
    paths = ["modules.json", "css/page.css", "lessons/window.json", "examples.json", "fonts/inter.woff2"]
    old = web.create_app().test_client()
    before = [old.get(f"/static/{path}").data for path in paths]
    for file in ["js/main.js", "css/base.css", *paths[2:]]:
        edit(checkout / "static" / file)
    (checkout / "templates/start.js").write_text("upgraded()")
    assert [old.get(f"/static/{path}").data for path in paths] == before
    assert "upgraded()" not in old.get("/").text

    new = web.create_app().test_client()
    was, now = (each.get("/").headers["Tanoji-Release"] for each in (old, new))
    assert was != now
    assert was not in new.get("/").text
    for path, data in zip(paths, before, strict=True):
        assert new.get(f"/static/{path}?release={now}").data != data
        stale = new.get(f"/static/{path}?release={was}")
        assert (stale.status_code, stale.json["error"]["code"]) == (409, "upgraded")
        assert "Cache-Control" not in stale.headers
    replies = [new.post("/api/addresses", json={}), new.post("/api/conv", json={}), new.get("/static/gone.json")]
    assert [(reply.status_code, reply.headers["Tanoji-Release"]) for reply in replies] == [
        (status, now) for status in (200, 422, 404)
    ]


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
    monkeypatch.setattr(command, "serve", lambda app, _listener: seen.update(app=app))
    monkeypatch.setattr(sys, "argv", ["tanoji", "--no-browser", *flags])
    command.main()
    assert seen["host"] == host
    assert len(seen["app"].test_client().post("/api/addresses", json={}).json["addresses"]) == offered
    assert ("http://198.51.100.7:8123/" in capsys.readouterr().out) == bool(offered)
