"""National numbers as lists, signatures and spreadsheets hold them. None is lost with no sign."""

import random

import pytest
from phonenumbers import PhoneNumberFormat

import linksift
from find.test_phones import examples
from linksift._find import phone
from linksift._kinds import Options
from marked import check, suggestions, unmarked, values

LABELLED = [
    "Tel.: ⟦030 23125 042⟧\nFax: ⟦030 23125 043⟧, Telefon Büro: ⟦030 23125 044⟧",
    "Telefon: ⟦089 999980 36⟧ Mobil: ⟦0171 3920012⟧ Kundenhotline: ⟦0800 123 4567⟧",
    "T ⟦0221 4710 411⟧\nF ⟦0221 4710 990⟧\nTel.:\n\t\t\t⟦030/ 231 2504 0⟧",
    "Tél. : ⟦01 23 45 67 89⟧ Тел.: ⟦8 (495) 123-45-67⟧ Mobile: ⟦9876543210⟧ 电话：⟦010 1234 5678⟧",
    "Tel: ⟦030 231250⟧ / ⟦030 231251⟧, ⟦020 7946 0958⟧ ⟦020 7946 0959⟧",
    "Tel. ⟦030 23125 043⟧ (9-17 Uhr), tel ⟦2012-2015⟧, Tel: ⟦202.5550143⟧",
    "item1.TEL;type=CELL;type=VOICE;type=pref;X-LABEL=Second line:⟦5550 1234⟧",
    '<a href="tel:⟦02079460958⟧">a</a> <a href="tel://⟦02079460959⟧">b</a>',
    "Phone\n⟦07400123456⟧\n⟦07400123457⟧\n⟦55501234⟧",
    "Name,Contact No\nAna,⟦07400123456⟧",
    "Phone: ⟦202.555.0143  x 4138⟧, ⟦202-555-0144 ext  12⟧, ⟦+81 3 1234 5678 内線12⟧",
    "⟦+44 20 7946 0958⟧reception Smith⟦202-555-0143⟧ ⟦+41 44 668 1800⟧E-Mail",
    "Call ⟦1800123456⟧, llama al ⟦900 100 000⟧",
    "Call ⟦+1 412-555-0190⟧ (24-hour hotline)",
    "Tel. ⟦030 23125 042⟧{partial} 10115 Berlin, call ⟦020 7946 0958⟧{partial} 24 hours a day",
    "name,phone\nAna,⟦2025550188⟧\nBo,⟦202555018⟧{invalid_number}\nCy,⟦4155550117⟧",
    "Tel ⟦(202) 555-014⟧{invalid_number}, Tel ⟦0000000000⟧{invalid_number}, Tel ⟦601-234-567⟧",
]

AS_PRINTED = [
    "Ana ⟦612 34 56 78⟧, Bo ⟦(11) 96123-4567⟧, Cy ⟦8-912-345-67-89⟧, Di ⟦131-2345-6789⟧",
    "It is ⟦020 7946 0958⟧ ⟦020 7946 0959⟧ now, or ⟦030/23125417⟧, or ⟦81234 56789⟧",
    "Ana ⟦0161 496 0123⟧\nBo ⟦07400123456⟧\nCy ⟦0207 94 609 58⟧",
    "Ana ⟦+44 161 496 0123⟧\nBo ⟦07400123456⟧",
    "Ana ⟦612 34 56 78⟧\nBo ⟦698 765 431⟧",
    "Ana Lima, ana@example.com, ⟦32 12 34 56⟧",
    "אפשר לפנות ב-⟦02-555-0188⟧ מחר",
    "Tel. ⟦(+49)(89)99998036⟧, Tel. ⟦089) 99998037⟧, ⟦415) 555-0117⟧ (room 202) 555-0143",
]

FIGURES = [
    "Springer (2004) 191-214, 84-376-0494-7",
    "Ana 612 345 678\nBo 12 345 678\nCy 1024 2048",
    "A 61 234 56 78\nB 13 22 456 7",
    "0070  68 3a 20 38 33 34 39 0d 0a",
    "ana@example.com 2019 2024\nbo@example.com 12 345 678",
    "INFO sent 020 7946 0958",
]

UNREAD = [
    "Alice - ⟬07400123455⟭{needs_region}, Bo ⟬2025550143⟭{needs_region}",
    "Ana ⟬6123 4567⟭{needs_region}\nBo ⟬8123 9567⟭{needs_region}\nCy ⟬9123 0567⟭{needs_region}",
    "Tel. ⟦06 1234 5678⟧\nP.IVA ⟬01234567890⟭{needs_region}",
    "Bookings: ⟬020 7946 0958⟭{needs_region}, zip: 02903-1744",
    "Ana ⟬202-555-014⟭{bad_number}, Bo ⟬(202) 555-01433⟭{bad_number}",
    "⟬+49 228 99000001234⟭{bad_number}, Fax ⟬0228 990000012345678⟭{bad_number}",
    "fax ⟦+49 228 9900⟧{partial} 0001234567",
    "name,phone\nAna,⟬2.02556E+09⟭{rounded}\nBo,⟦2025550188⟧.0\nCy,⟬4.47946e+11⟭{rounded}",
    "phone\n⟦2025550143⟧.0\n⟬2,02556E+09⟭{rounded}\n⟦2025550144⟧.0\n",
    "10:12:01,⟬07400123456⟭{needs_region}\n10:12:02,⟬07400123457⟭{needs_region}",
]

IN_REGION = [
    ("GB", "Ana - ⟦07400123455⟧\nBo: ⟦07400123456⟧\nCy (⟦07400123457⟧) Di-⟦07400123458⟧"),
    ("GB", '{"number":"⟦07400123456⟧"} and ⟦07700 900123⟧{invalid_number}'),
    ("GB", "[12/03/2024, 10:12:01] Ana: it is ⟦07400123456⟧"),
    ("GB", "Ana ⟦020 7946 095⟧{invalid_number}, Bo ⟬074001234567⟭{bad_number}"),
    ("GB", "Ana\t⟦7400123456⟧\nBo\t⟦447400123457⟧\nCy\t⟦07400123458⟧"),
    ("US", "Ana ⟦020 7946 0958⟧{other_region}"),
    ("NG", "Ana ⟦2348021234567⟧, Bo 2340021234567"),
    ("RU", "Тел. ⟦(8-10-4930) 2312-5042⟧"),
    ("US", "1. ⟦2025550143⟧ Ana\n2. ⟦2025550144⟧ Bo"),
    ("US", "Ana - ⟦2025550143⟧\nBo - ⟬202555014⟭{bad_number}"),
    ("US", "name,x\nAna,⟦2025550143⟧.0\nBo,⟦202555018⟧{invalid_number}\nCy,⟦4155550117⟧"),
    ("DE", "⟦030 231250⟧ / ⟦0171 39 200 12⟧"),
    ("DE", 'slot = "⟬0764542773⟭{reference}";'),
    ("ES", "Ana ⟦612 345 678⟧, Bo ⟦612345679⟧, Cy ⟬612 345 67⟭{bad_number}"),
    ("FR", "Ana ⟦0123456789⟧, Bo ⟬061234567⟭{bad_number}"),
    ("IN", "Ana ⟦9876543210⟧, Bo ⟦௯௮௭௬௫௪௩௨௧௧⟧"),
    ("JP", "Ana ⟦0312345678⟧{partial}reception"),
    ("MM", "ဖုန်း ⟦၀၉၂၁၂၃၄၅၆⟧"),
]

NOT_PHONES = [
    "x = a + 1518500249; y=t[3]+2400959708|0; h=(a^b)+3614090360; n='a'+56101132;",
    "At 9:15 p.m. +1100 3/14/24, GMT+1000 2024 12, Tue 09:15 +0530 14.03.2024",
    "ISSN 0378-5955, 20000000 of them, z-index: 2147483647, 2.02556E+09 and 2025550143.0",
    "we reach 10 000 000 users, see p. 1234-1250, cell(12345678), function onCallback1497276255",
    '<path d="c-15.03 0-29.41 7.188-38.41 19.22l3.873 0 7.081-1.089 9.32-2.963l-.036.433.12.86z"/>',
    '{"a":2576980377,"b":["c",4252017622]} user_id: 3122099613',
    "155242 gige6 temperature 1130271428 1 warning\n276415 3709 boot 1145552379 1 ok",
    "Dec 25 10:30 host cron[123]: size 23456789\n10.0.0.1 GET /a 200 23456789",
    "10/29 11/05 11/12 11/19 11/26 12/03 12/10, t: 1700000123",
    "a,2025550143\nb,1200345\nc,98004511\nd,310077\ne,1000340000",
]
REGIONS = ["US", "GB", "DE", "DK", "IN", "IT"]


@pytest.mark.parametrize("example", LABELLED + AS_PRINTED + UNREAD + FIGURES)
def test_with_no_region(example):
    check(example, "phone")


@pytest.mark.parametrize(("region", "example"), IN_REGION)
def test_in_a_region(region, example):
    check(example, "phone", region=region)


@pytest.mark.parametrize("example", NOT_PHONES)
@pytest.mark.parametrize("region", [None, *REGIONS])
def test_other_digits(example, region):
    check(example, "phone", region=region)


def shown(text, region):
    result = linksift.extract(text, "phone", region=region)
    return " ".join([*values(text, "phone", region=region), *(m.value for m in result.unread)])


@pytest.mark.parametrize("region", REGIONS)
def test_a_region_hides_nothing(region):
    texts = [unmarked(example) for example in LABELLED + UNREAD]
    texts += (f"Ana gave {number}, so" for _, number in examples(PhoneNumberFormat.NATIONAL))
    hidden = [
        text for text in texts if set(shown(text, None).split()) - set(shown(text, region).split())
    ]
    assert hidden == []


@pytest.mark.parametrize("region", REGIONS)
def test_a_region_lists_all_that_is_listed_with_none(region):
    texts = [*map(unmarked, AS_PRINTED)]
    texts += (f"Ana gave {number}, so" for _, number in examples(PhoneNumberFormat.NATIONAL))
    for text in texts:
        assert set(values(text, "phone")) <= set(values(text, "phone", region=region))


def test_example_numbers_with_a_trunk_zero_need_no_region():
    numbers = [
        written
        for _, written in examples(PhoneNumberFormat.NATIONAL)
        if written.lstrip("(")[0] == "0" and not written.isdigit()
        if sum(map(str.isdigit, written)) > 8
    ]
    assert len(numbers) > 150
    assert [each for each in numbers if values(f"Ana gave {each}, so", "phone") != [each]] == []


@pytest.mark.parametrize(
    "other",
    ["02903-1744", "078-05-1120", "NL91 ABNA 0417 1643 00", "0615 0745 0910", "03 06 26 39 48"],
)
def test_other_groups_with_a_leading_zero_are_not_listed(other):
    assert values(f"Ana 020 7946 0958\nBo {other}", "phone") == ["020 7946 0958"]


def test_another_regions_number_gets_no_wrong_code():
    check("Ana ⟦07400 123456⟧{other_region}", "phone", region="FR", e164=True)


@pytest.mark.parametrize("more", ["/x13", " / 13", " or ext. 13", ", x13"])
def test_each_extension_is_a_number(more):
    text = f"415-555-0117 x12{more}, 415-555-0118 x14/415-555-0119 x5 or 6 times"
    expected = ["415-555-0117 x12", "415-555-0117 x13", "415-555-0118 x14", "415-555-0119 x5"]
    assert values(text, "phone") == expected


def test_unbroken_example_numbers_of_every_region():
    numbers = [
        (region, "".join(filter(str.isdigit, written)))
        for region, written in examples(PhoneNumberFormat.NATIONAL)
    ]
    missed = [
        (region, digits)
        for region, digits in numbers
        if values(f"Ana gave {digits}, so", "phone", region=region) != [digits]
    ]
    assert missed == []


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        ("+212520123456/57", ("+212520123456", "+212520123457")),
        ("020 7946 0958 / 9", ("020 7946 0958", "020 7946 0959")),
        ("202-555-0143/44/0200", ("202-555-0143", "202-555-0144", "202-555-0200")),
        ("202-555-0143/555-0177", ("202-555-0143", "202-555-0177")),
        ("030/23125417/18", ("030/23125417", "030/23125418")),
    ],
)
def test_other_endings_are_suggested(written, numbers):
    check(f"Tel: ⟦{written}⟧{{run_on}}", "phone")
    assert suggestions(f"Tel: {written}", "phone") == {written: numbers}
    assert values(f"Tel: {written}", "phone", e164=True) == [written]


def test_scientific_notation_with_every_digit_is_suggested():
    assert suggestions("Tel: 2.025550143E9", "phone") == {"2.025550143E9": ("2025550143",)}


@pytest.mark.parametrize(
    "example",
    [
        "Tel: ⟦030 23125 042⟧{no_country_code}, Tel: ⟦(11) 2345-6789⟧{no_country_code}",
        "Ana ⟦020 7946 0958⟧{no_country_code}",
        "Mobile: ⟦81234 56789⟧{no_country_code}",
        "Mobile: ⟦9845012345⟧{no_country_code}",
        "Mobile: ⟦812 345 6789⟧{no_country_code}\nMobile: ⟦987 654 3210⟧{no_country_code}",
        "Mobile: ⟦812 345 6789⟧{no_country_code}, or ⟦+91 81234 56780⟧",
        "电话：⟦13123456789⟧{no_country_code}",
        "电话：⟦312 345 6789⟧{no_country_code}",
        "Phone: ⟦202 555 0143⟧, Tel ⟦020 7946 0958⟧{no_country_code}",
    ],
)
def test_e164_with_no_region_guesses_no_country(example):
    check(example, "phone", e164=True)


@pytest.mark.parametrize(
    ("number", "beside", "expected"),
    [
        ("9845012345", "", "9845012345"),
        ("19845012345", "", "19845012345"),
        ("9845012345 x7", "", "9845012345 x7"),
        ("984-501-2345", "", "+19845012345"),
        ("984-501-2345", "priya@example.in", "984-501-2345"),
        ("984 501 2345", "https://example.co.in/", "984 501 2345"),
        ("(984) 501-2345", "+91 80 2345 6789", "(984) 501-2345"),
        ("984-501-2345", '"Bengaluru, India"', "984-501-2345"),
        ("984-501-2345", "ana@example.ca", "+19845012345"),
        ("984-501-2345", "ana@example.io", "+19845012345"),
        ("984-501-2345", '"Atlanta, Georgia"', "+19845012345"),
        ("984-501-2345", "IN", "+19845012345"),
    ],
)
def test_only_punctuation_that_nothing_contradicts_gives_a_code(number, beside, expected):
    text = f"name,phone,more\nPriya,{number},{beside}\n"
    first = next(linksift.find(text, "phone", e164=True))
    assert (first.value, first.notes) == (expected, ("no_country_code",) * (expected == number))
    assert next(linksift.find(text, "phone", e164=True, region="US")).value[:5] == "+1984"


@pytest.mark.parametrize("region", [None, "GB"])
def test_any_typed_value_has_a_key_and_notes(region):
    rng, options = random.Random(1), Options("phone", {"region": region, "e164": True})
    parts = [*"+()/01x -.a٣²／", "202", "555", "0143", "44", "ext", ";ext=", "9" * 30]
    for _ in range(2000):
        value = "".join(rng.choices(parts, k=rng.randint(1, 9)))
        assert phone.keys([value], options)[0]
        assert isinstance(phone.notes(value, options), list)
