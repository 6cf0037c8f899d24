"""This machine's address on a home network."""

import io
import ipaddress
from collections.abc import Iterable

import ifaddr
import segno

from moothall.engine import MoothallError

# Containers and virtual machines have private addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "utun", "tun", "wg", "hyper-v")


def addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The likeliest first."""
    found = []
    for adapter in adapters:
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for ip in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                found.append(((virtual, not ip.is_private, not str(ip).startswith("192.168.")), str(ip)))
    if not found:
        raise MoothallError("This computer is on no network. Join one, or leave out --lan.")
    return [ip for _, ip in sorted(found)]


def greeting(urls: list[str]) -> list[str]:
    code = io.StringIO()
    segno.make_qr(urls[0]).terminal(code, compact=True)
    others = [f"If they cannot reach it, try {' or '.join(urls[1:])}"] if urls[1:] else []
    return [f"Phones on this network can open {urls[0]} or scan this:", code.getvalue().rstrip("\n"), *others]
