"""The addresses at which phones on the same network can reach this machine."""

from ipaddress import IPv4Address

import ifaddr


def phone_addresses(port: int) -> list[str]:
    """Read from the network adapters, so no host is contacted. Wi-Fi and cable come before virtual networks."""
    found = [
        (adapter.nice_name.lower().startswith(("docker", "br-", "veth", "vmnet", "vbox", "virbr", "tun", "utun")), ip)
        for adapter in ifaddr.get_adapters()
        for ip in (IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4)
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return [f"http://{ip}:{port}/" for _is_virtual, ip in sorted(set(found))]
