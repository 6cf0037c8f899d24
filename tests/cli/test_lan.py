import pytest
from ifaddr import IP, Adapter

from moothall.cli.lan import addresses, greeting
from moothall.engine import MoothallError


def adapter(name, *ips):
    return Adapter(name, name, [IP(ip, 24, name) for ip in ips])


def test_the_home_network_comes_before_those_that_no_phone_can_reach():
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.3", "10.0.0.7"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    assert addresses(adapters) == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


def test_a_computer_on_no_network_is_told_so():
    with pytest.raises(MoothallError, match="on no network"):
        addresses([adapter("lo", "127.0.0.1")])


def test_the_greeting_gives_the_first_address_as_a_code_and_names_the_others():
    first, code, others = greeting(["http://192.168.1.20:8000/", "http://10.0.0.7:8000/"])
    assert "192.168.1.20:8000" in first
    assert set(code) == set(" █▀▄\n")
    assert "10.0.0.7:8000" in others


@pytest.mark.parametrize(
    ("flags", "host"), [("", "127.0.0.1"), ("--lan", "0.0.0.0"), ("--lan --host 127.0.0.1", "127.0.0.1")]
)
def test_lan_opens_the_server_to_the_network_unless_a_host_is_named(moothall, monkeypatch, flags, host):
    def refuse(host, port):
        raise MoothallError(host)

    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter("wlan0", "192.168.1.20")])
    monkeypatch.setattr("moothall.cli.serving._listen", refuse)
    assert moothall(f"serve {flags}") == (2, "", f"{host}\n")
