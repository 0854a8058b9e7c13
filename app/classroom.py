"""The addresses at which phones on the same network can reach this machine."""

import re
from ipaddress import IPv4Address

import ifaddr

# Linux and macOS name an adapter after its driver: docker0, utun3, wlp2s0, en0.
# Windows describes it: "Hyper-V Virtual Ethernet Adapter", "Intel(R) Wi-Fi 6 AX201 160MHz".
VIRTUAL = re.compile(
    r"^(docker|podman|cni|flannel|br-|bridge|veth|virbr|lx[cd]br|incusbr|mpqemubr|vmnet|vmenet|vnic|vbox"
    r"|u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun)"
    r"|virtual|hyper-v|vmware|parallels|loopback|bluetooth"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|anyconnect|fortinet|juniper|sonicwall",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# Virtual, yet on a real network: Windows's own hotspot, and a Hyper-V switch that has taken over a real adapter.
SHARED = re.compile(r"wi-fi direct|hosted network|vethernet \((?!default switch|wsl|nat\)|docker)", re.IGNORECASE)


def rank(adapter: ifaddr.Adapter, entry: ifaddr.IP) -> int:
    """Wi-Fi, then cable, then what phones may reach, then what they cannot."""
    if SHARED.search(f"{adapter.nice_name} {entry.nice_name}"):
        return 2
    if VIRTUAL.search(adapter.nice_name):
        return 3
    return 0 if WIRELESS.search(f"{adapter.nice_name} {entry.nice_name}") else 1


def phone_addresses(port: int) -> list[str]:
    """The likeliest first. They are read from the network adapters, so no host is contacted."""
    found = sorted(
        (rank(adapter, entry), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    )
    addresses = dict.fromkeys(ip for _rank, ip in found if not (ip.is_loopback or ip.is_link_local))
    return [f"http://{ip}:{port}/" for ip in addresses]
