import random

import phonenumbers
import pytest
from phonenumbers import PhoneNumberFormat, PhoneNumberType

import linksift
from marked import check, values

NUMBERS = [
    "⟦+44 (0)20 7946 0958⟧, ⟦(+44) 20 7946 0958⟧, (⟦+44 20 7946 0958⟧), ⟦+49 30/23125417⟧.",
    "⟦+33 1.23.45.67.89⟧ and ⟦+1.2025550143⟧ and ⟦+55 11 2012-2015⟧ and ⟦0044 20 7946 0958⟧",
    "⟦+1 202 555 0143⟧ ⟦+1 202 555 0144⟧/⟦+12025550145⟧ ⟦202-555-0146⟧",
    "⟦+49 30 23125417⟧ 12.03.2024 and ⟦+1 202 555 0143⟧ 10:30",
    "⟦1-800-555-0199⟧, ⟦1 (202) 555-0143⟧, (⟦202-555-0143⟧), ⟦202 555 0143⟧, ⟦202/555-0143⟧",
    "⟦202-555-0143 x12⟧, ⟦202-555-0143x7⟧, ⟦202-555-0143 (ext. 9)⟧, tel:⟦+12025550143;ext=5⟧",
    "⟦202-555-0111⟧/⟦202-555-0112⟧,⟦202-555-0113⟧ - ⟦202-555-0114⟧",
    "Ana,⟦+34 612 345 678⟧,42,⟦202-555-0143⟧,7",
    "12:30 ⟦202-555-0143⟧ Ana/⟦202-555-0144⟧ Home-⟦202-555-0145⟧ my number is ⟦2025550146⟧",
    "Phone: ⟦2025550143⟧ / ⟦2025550144⟧, WhatsApp: ⟦2025550145⟧",
    "Phones: ⟦202 555 0143⟧ ⟦202 555 0144⟧, DC 20001 ⟦202 555 0145⟧",
    "Call ⟦202 555 0143⟧ 24 hours a day, or ⟦+1 202 555 0143⟧ 7 days a week",
    "_Call ⟦202-555-0144⟧_ Ana Lee-⟦202-555-0143⟧-cell ⟦202-555-0145⟧Email: none",
    "⟦(202) 555-0143⟧⟦(202) 555-0144⟧ ⟦+12025550143⟧⟦+12025550144⟧",
    "⟦202 555 0143⟧ ⟦202 555 0144⟧",
    "Washington, DC 20500 ⟦202-555-0143⟧ 24 hours, room 12 ⟦(202) 555-0144⟧",
    "Call ⟦2025550143⟧ or ⟦2025550144⟧. Tel.⟦2025550145⟧, call Ana on ⟦2025550146⟧",
    '{"phoneNumber": "⟦2025550143⟧", "id": 2025550144} phone=⟦2025550145⟧',
    "Ana\n⟦2025550143⟧\n1700000000\n",
    'name,phone,note\n"Ana\nLee",⟦2025550143⟧,"a\n\nb"\nBo,⟦2025550144⟧,c\n',
    "People,,Counts\nname,phone,n\nAna,⟦2025550143⟧,1025550100\n",
    "contact.name,contact.phone\nAna,⟦2025550143⟧\n",
    "Title\r\n\r\ntel\tn\r\n⟦2025550143⟧\t2025550100\r\n",
    "电话：⟦＋８６ １３１ ２３４５ ６７８９⟧。请拨打⟦202-555-0143⟧谢谢 ⟦+٤٤ ٢٠ ٧٩٤٦ ٠٩٥٨⟧",
    '<a href="tel:⟦%2B1%20202%20555%200143⟧">⟦202&#8209;555&#8209;0143⟧</a>',
    "Call ⟦(202) 555-0143⟧ Ms Smith",
    'name,"Which number, if any, may we call about your visit to us?"\nAna,⟦2025550143⟧',
    "name,phone,city\nAna,⟦2025550143⟧,Rome\nBo\nCy,a,b,c\nDi,⟦2025550144⟧,Oslo",
    "name,phone\n\nAna,none\n\nBo,none\n\nCy,⟦2025550143⟧",
    "name,phone,city\nAna,Lee,,Rome\nBo,⟦2025550143⟧,Oslo",
    "name,phone,2023,2024,2025\n\n\nAna,⟦2025550143⟧,1,2,3",
    'name, phone, city, note\nAna, ⟦2025550143⟧, Rome,"a, b"',
    "⟦+1\xa0202\xa0555\xa00143⟧",
    "10:12:01 INFO sent to ⟦+12025550143⟧ and ⟦202-555-0144⟧",
]

NOT_NUMBERS = [
    "2026-12-25 10:30:00, 25.12.2026, 12/25/26, 2019-2024, 20261225, 2026-12-25T10:30:00+01:00",
    "192.168.100.200, 10.0.0.0/8, 10.0.19041.1234, v1.202.555.0143, 120.0.6099.109, 3.1415926",
    "4111 1111 1111 1111, 4111-1111-1111-1111, 3782 822463 10005, DE89 3704 0044 0532 0130 00",
    "550e8400-e29b-41d4-a716-446655440000 AB-202-555-0143 /a/202-555-0143",
    "202-555-0143-77 202-555-0143a",
    "It is 1,234,567,890 or $202 555 0143 or 12 345 678 €",
    "+1 234 567 €, +12.345.678, ports 8080-8090 and +0.1234567 and 1e+1234567 and +12.3456789",
    "https://example.com/202-555-0143 example.com/+12025550143 2025550143@example.com",
    "123-45-6789, 20500-0003, 978-0-306-40615-7, pages 100-2000",
    "Boston, MA 02110-1301, clause 252.227-7014, 09.00-17.30",
    "312 455 6789 234 5678 901\n212 555 1234 777 888 9999 12\n",
    "Tue, 12 Mar 2024 10:00:00 +1000 200 5123; the call took 2025550143 ns",
]

DOUBTS = [
    "Order ⟦202-555-0143⟧{reference}, invoice no. ⟦202-555-0144⟧{reference}",
    "Order #⟦202-555-0143⟧{reference} and ⟦+49 30 23125417⟧{partial} 3 times",
    "Orders ⟦202-555-0143⟧{reference} and ⟦202-555-0144⟧{reference}",
    "⟦+49 30 901820⟧{partial} 10115 Berlin, ⟦+49 800 1234567⟧{partial} 24/7",
    "To order, call ⟦202-555-0143⟧",
    "⟦123-456-7890⟧{invalid_number} and ⟦+999 123 456 789⟧{invalid_number}",
    "⟦+49 30 23125⟧{partial} 417a",
    "Call ⟦555-0143⟧{no_area_code}",
    "⟦+1 202 555 0143⟧{partial} 7",
]

NATIONAL = [
    (
        "GB",
        "⟦020 7946 0958⟧ ⟦020 7946 0959⟧, ⟦(020) 7946 0958⟧, tel ⟦02079460958⟧, or ⟦02079460958⟧",
    ),
    ("GB", "[12/03/2024, 10:12:01] Ana: it is ⟦020 7946 0958⟧"),
    ("GB", "Head office ⟦202-555-0143⟧{other_region}"),
    ("DE", "⟦030/23125417⟧ und ⟦030 / 231 254 17⟧ und ⟦(0 30) 23 12 54 17⟧ und ⟦030 23125-417⟧"),
    ("DE", "IBAN DE89 3704 0044 0532 0130 00, am 01.02.2024 um 08.30"),
    ("FR", "le ⟦01.23.45.67.89⟧ ou ⟦06 12 34 56 78⟧"),
    ("ES", "es ⟦612 34 56 78⟧, cuesta 612 345 678 €"),
    ("ES", "Teléfono: ⟦612345678⟧. Llama al ⟦612345679⟧"),
    ("DE", "Tel. ⟦089 123456⟧{partial} 80331 München"),
    ("RU", "⟦8 (912) 345-67-89⟧"),
    ("IN", "on ⟦81234 56789⟧"),
    ("US", "⟦011 44 20 7946 0958⟧"),
]


@pytest.mark.parametrize("example", NUMBERS + NOT_NUMBERS + DOUBTS)
@pytest.mark.parametrize("region", [None, "US"])
def test_example(example, region):
    check(example, "phone", region=region)


@pytest.mark.parametrize("example", NOT_NUMBERS)
@pytest.mark.parametrize("region", ["GB", "DE", "FR", "DK", "IT"])
def test_a_region_makes_no_numbers_out_of_other_digits(example, region):
    check(example, "phone", region=region)


@pytest.mark.parametrize(("region", "example"), NATIONAL)
def test_national(region, example):
    check(example, "phone", region=region)


@pytest.mark.parametrize("number", ["02079460958", "0207 94 609 58"])
def test_a_national_number_that_no_plan_prints_so_gives_a_hint(number):
    check(f"It is ⟬{number}⟭{{needs_region}} now", "phone")


@pytest.mark.parametrize(
    "example",
    [
        "name,phone,account\nAna,⟦2025550143⟧,<3125550100>\nBo,⟦3125550188⟧,<4155550101>",
        "NPI\tName\tPhone\n<2134567890>\tAna\t⟦202-555-0143⟧",
        "name,id,Mobile phone\nAna,<2025550100>,⟦2025550143⟧\nBo,<2025550101>,⟦2025550144⟧\n",
        "name,phone\nAna,⟦2025550143⟧\n\nname,account\nBo,<2025550144>",
        "The id is <2025550143>",
        "<3234915627>,a\n<3234921417>,b\n<3234922412>,c\n<3234922597>,d",
    ],
)
def test_an_id_that_the_region_allows_is_a_near_miss(example):
    check(example.replace("<", "").replace(">", ""), "phone")
    check(example.replace("<", "⟬").replace(">", "⟭{reference}"), "phone", region="US")


def test_spellings_of_one_number_count_once():
    text = "020 7946 0958, +44 20 7946 0958, +44 (0)20 7946 0958, 020 7946 0958 x2"
    items = linksift.extract(text, kind="phone", region="gb").items
    assert [item.count for item in items] == [3, 1]


def test_e164():
    text = "(202) 555-0143, +44 (0)20 7946 0958 ext. 2, call 555-0143"
    expected = ["+12025550143", "+442079460958;ext=2", "555-0143"]
    assert values(text, "phone", e164=True) == expected


def examples(style):
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        for sort in (PhoneNumberType.FIXED_LINE, PhoneNumberType.MOBILE):
            if number := phonenumbers.example_number_for_type(region, sort):
                written = phonenumbers.format_number(number, style)
                if sum(map(str.isdigit, written)) >= 7:
                    yield region, written


@pytest.mark.parametrize("sentence", ["Please call {} today.", "Ana gave me {}, so try that."])
@pytest.mark.parametrize("style", [PhoneNumberFormat.INTERNATIONAL, PhoneNumberFormat.NATIONAL])
def test_example_numbers_of_every_region(sentence, style):
    national = style == PhoneNumberFormat.NATIONAL
    cases = [case for case in examples(style) if "call" in sentence or not case[1].isdigit()]
    missed = [
        (region, written)
        for region, written in cases
        if values(sentence.format(written), "phone", region=region if national else None)
        != [written]
    ]
    assert len(cases) > 400
    assert missed == []


def log_lines(rng):
    def ip():
        return ".".join(str(rng.randrange(256)) for _ in range(4))

    def number(digits):
        return rng.randrange(10 ** (digits - 1), 10**digits)

    for _ in range(150):
        time = f"{rng.randrange(24):02}:{rng.randrange(60):02}:{rng.randrange(60):02}"
        yield (
            f'{ip()} - - [12/Mar/2024:{time} +0100] "GET /{number(10)} HTTP/1.1" '
            f"{rng.choice([200, 304, 404])} {number(3)} {number(4)}"
        )
        yield f"{time} GET /a {rng.choice([200, 304, 404])} {number(3)} {number(4)}"
        yield f"Mar  3 {time} mx sshd[{number(5)}]: closed by {ip()} port {number(5)} {number(7)}"
        yield f"2024-03-12 {time},{number(3)} took {number(3)}.{number(4)} id={number(10)}"
        yield f"081109 {number(6)} {number(3)} INFO block blk_-{number(19)} of size {number(8)}"
        yield f"{number(10)}.{number(3)} {number(4)} {ip()} TCP_MISS/200 {number(7)} GET"
        yield f"[{number(5)}.{number(6)}] audit({number(10)}.{number(3)}:{number(2)}): 0 0644 0"


@pytest.mark.parametrize("region", [None, "US", "GB", "DE", "DK", "ES", "IN", "SG"])
def test_server_logs_hold_no_numbers(region):
    result = linksift.extract("\n".join(log_lines(random.Random(4))), kind="phone", region=region)
    assert [item.value for item in result.items] == []
    assert [miss.value for miss in result.unread] == []
