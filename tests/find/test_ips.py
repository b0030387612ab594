"""IP addresses: what is listed, what repeats, and what the filters and a mail give."""

import random
import subprocess
import sys
from ipaddress import IPv4Address, IPv6Address

import pytest

import linksift

EXAMPLES = [
    "from ⟦192.0.2.7⟧ port 22, and ⟦192.0.2.8⟧:8080.",
    "⟦10.0.0.0⟧/8 ⟦10.0.0.1⟧-⟦10.0.0.9⟧ ⟦2001:db8::⟧/32 ⟦100::⟧/64 ⟦::⟧/0",
    "[⟦2001:db8::1⟧]:443 ⟦fe80::1⟧%eth0 [⟦::⟧]:80 localhost[⟦::1⟧] ⟦::ffff:192.0.2.1⟧",
    "http://⟦198.51.100.4⟧/a?ip=⟦203.0.113.9⟧&q=a%20⟦10.1.1.1⟧ root@⟦10.0.0.2⟧",
    "[IPv6:⟦2001:db8::7⟧] source:⟦2001:db8::8⟧: closed, /⟦0:0:0:0:0:0:0:0⟧:2181",
    "node/⟦10.1.2.3⟧:8020 - DIRECT/⟦93.184.216.34⟧ text/html",
    "IP ⟦192.0.2.1⟧.443 > ⟦192.0.2.2⟧.50123: Flags",
    "地址是⟦192.0.2.1⟧。",
    "Chrome/120.0.0.0 v1.2.3.4 Version=4.0.0.0 1.3.6.1.4.1.311.21.7 10.0.19041.1",
    "12:30:45 00:1a:2b:3c:4d:5e std::vec Vec::<u8>::new() a :: b rows[::2] rows[::-1] rows[1::]",
    "On line 12::\n\nIn 2006::\n",
    '<path d="M6.6 10.8c.27-.27.67-.36 1.02-.24 1.12.37 2.33.57 3.57.57.55 0 1 .45"/>',
]
MAIL = b"""Return-Path: <bounce-7=ana@lists.example.net>
Received: from out.example.com (root@out.example.com [198.51.100.4])
\tby mx.example.org ([IPv6:2001:db8::25]) with Microsoft SMTP Server id 15.1.225.42
\tfor <hidden@example.edu>; Wed, 1 May 2024 09:41:07 +0200
Received: by relay.example.com id <A1@ids.example.com>; Wed, 1 May 2024 09:41:01 +0200
Message-ID: <1@ids.example.com>
From: Ana <ana@example.com>

Hello
"""


def command(text, *words):
    run = [sys.executable, "-m", "linksift", *words]
    return subprocess.run(run, input=text, capture_output=True, text=True)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_marked_addresses_are_listed_and_nothing_is_in_doubt(example):
    text = example.replace("⟦", "").replace("⟧", "")
    expected = [part.partition("⟧")[0] for part in example.split("⟦")[1:]]
    found = [(m.value, m.raw, m.notes) for m in linksift.find(text, kind="ip")]
    assert found == [(value, value, ()) for value in expected]
    assert not linksift.extract(text, kind="ip").unread


def test_every_spelling_of_an_address_is_one_result():
    numbers = random.Random(1)
    for _ in range(200):
        six = IPv6Address(1 << 125 | numbers.getrandbits(125) & ~(0xFFFFFFFF << 32))
        four = IPv4Address(numbers.getrandbits(32))
        text = f"to {six}, [{six.exploded.upper()}]:80 and {four} or {four}:22."
        found = [(item.value, item.count) for item in linksift.extract(text, kind="ip")]
        assert found == [(str(six), 2), (str(four), 2)]


def test_a_defanged_address_stays_so_until_it_is_repaired():
    text = "hxxp://198.51.100[.]4/a 2001[:]db8[:][:]1"
    listed = [item.value for item in linksift.extract(text, kind="ip")]
    assert listed == ["198[.]51[.]100[.]4", "2001[:]db8[:][:]1"]
    live = [item.value for item in linksift.extract(text, kind="ip", repair=True)]
    assert live == ["198.51.100.4", "2001:db8::1"]
    assert command(" ".join(live), "ips", "-f", "defanged").stdout.split() == listed


def test_the_command_sorts_by_number_and_lists_public_addresses_apart():
    text = "::1, 10.0.0.10, 10.0.0.9, 9.9.9.9, 224.0.0.1, 100.64.0.1, ::ffff:8.8.8.8"
    private = command(text, "ips", "--network", "private", "--sort", "az").stdout.split()
    assert private == ["10.0.0.9", "10.0.0.10", "100.64.0.1", "224.0.0.1", "::1"]
    public = command(text, "ips", "--network", "public").stdout.split()
    assert public == ["9.9.9.9", "::ffff:8.8.8.8"]
    assert "--network is for ips" in command(text, "urls", "--network", "public").stderr


def test_a_mail_gives_its_servers_and_no_more_people(tmp_path):
    (path := tmp_path / "a.eml").write_bytes(MAIL)

    def listed(name):
        return command("", name, str(path)).stdout.split()

    assert listed("ips") == ["198.51.100.4", "2001:db8::25"]
    assert listed("domains") == [
        *("lists.example.net", "out.example.com", "mx.example.org", "relay.example.com"),
        "example.com",
    ]
    assert (listed("emails"), listed("phones")) == (["ana@example.com"], [])
