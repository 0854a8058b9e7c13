"""Tanoji starts and serves alike on machines that are set up differently."""

import mimetypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

import ifaddr
import pytest

from app.classroom import phone_addresses
from app.web import create_app
from app.web.assets import Release

ROOT = Path(__file__).parents[2]

# Each is the adapter's name or description, and on Windows the name of its connection.
REAL = [
    ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi"),
    ("Realtek PCIe GbE Family Controller", "イーサネット"),
    *[(name, name) for name in ("en0", "en7", "wlp2s0", "eth0", "enp3s0", "br0")],
]
VIRTUAL = [
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)"),
    ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (WSL (Hyper-V firewall))"),
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8"),
    ("TAP-Windows Adapter V9", "ローカル エリア接続"),
    ("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", "Ethernet 3"),
    ("PANGP Virtual Ethernet Adapter Secure", "Ethernet 4"),
    ("WireGuard Tunnel", "campus"),
    *[(name, name) for name in ("utun4", "bridge100", "vmenet0", "ipsec0", "ppp0", "feth1234")],
    *[(name, name) for name in ("docker0", "br-1f2e", "virbr0", "vboxnet0", "lxdbr0", "tun0", "wg0", "tailscale0")],
]


def offered(monkeypatch, *names):
    """The names, in the order of their addresses on offer. A later one is given a lower address."""
    ips = {name: f"192.0.2.{200 - place}" for place, name in enumerate(names)}
    found = [ifaddr.Adapter(name[0], name[0], [ifaddr.IP(ip, 24, name[1])]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found[::-1])
    addresses = phone_addresses(8000)
    return sorted(names, key=lambda name: addresses.index(f"http://{ips[name]}:8000/"))


@pytest.mark.parametrize("virtual", VIRTUAL, ids=lambda name: name[0])
def test_real_adapters_come_before_virtual_ones(monkeypatch, virtual):
    assert offered(monkeypatch, *REAL, virtual)[-1] == virtual
    assert offered(monkeypatch, ("en0", "en0"), virtual)[-1] == virtual


@pytest.mark.parametrize(
    "shared",
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 2"),
        ("Hyper-V Virtual Ethernet Adapter #3", "vEthernet (External)"),
    ],
)
def test_wifi_then_cable_then_shared_then_virtual(monkeypatch, shared):
    order = [REAL[0], REAL[1], shared, VIRTUAL[0]]
    assert offered(monkeypatch, *order) == order


def test_no_type_comes_from_the_mime_registry(monkeypatch):
    mimetypes.init()
    wanted = {".json": "application/json", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
    for suffix in [*wanted, ".html", ".js"]:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/poisoned")
    assert mimetypes.guess_type("page.css")[0] == "text/poisoned"
    client = create_app().test_client()
    assert client.get("/").mimetype == "text/html"
    for path in Release(ROOT).assets:
        reply = client.get(f"/static/{path}")
        assert (reply.status_code, reply.mimetype) == (200, wanted[Path(path).suffix])


@pytest.fixture
def start(tmp_path):
    """Runs a copy of `run` with stand-ins for the app and for pip, and gives the lines that they print."""
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / "requirements.txt").touch()
    (tmp_path / "app.py").write_text("print('started')")
    (tmp_path / "pip.py.txt").write_text("if __name__ == '__main__': print('installed')")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").write_text(f"""#!/bin/sh
[ "$2" = venv ] || exec "{sys.executable}" "$@"
"{sys.executable}" "$@" --without-pip && cp pip.py.txt "$(echo .venv/lib/*/site-packages)/pip.py"
""")
    (tmp_path / "bin/python3").chmod(0o755)

    def run():
        env = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        printed = subprocess.check_output([tmp_path / "run"], env=env, text=True).split()
        return [word for word in printed if word in ("installed", "started")]

    return run


def remove_python(venv):
    (venv / "bin/python").unlink()
    (venv / "bin/python").symlink_to(venv / "gone")


def replace_python(venv):
    """To a newer Python, the packages lie in the folder of another version."""
    next(venv.glob("lib/python*")).rename(venv / "lib/python3.0")


@pytest.mark.parametrize("change", [remove_python, replace_python])
def test_run_rebuilds_an_environment_that_has_lost_its_python(start, tmp_path, change):
    assert start() == ["installed", "started"]
    assert start() == ["started"]
    change(tmp_path / ".venv")
    assert start() == ["installed", "started"]
    assert start() == ["started"]
