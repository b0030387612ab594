"""Each shortcut gives what the long way gives: the full reading, or libphonenumber itself."""

import random
import re

import phonenumbers
import pytest
from phonenumbers import PhoneNumberFormat, ValidationResult

import linksift
from linksift._context import logs
from linksift._find import phone
from linksift._find.hosts import IPV4
from linksift._find.phone import digit_chains, e164, fast_path
from linksift._find.phone import numbering_plans as plans
from linksift._kinds import Options
from marked import check

REGIONS = sorted(phonenumbers.SUPPORTED_REGIONS)
COMMON_REGIONS = ["US", "GB", "DE", "FR", "IN", "BR", "RU", "JP", "IT", "DK", "AR"]
FORMATS = [PhoneNumberFormat.E164, PhoneNumberFormat.INTERNATIONAL, PhoneNumberFormat.NATIONAL]
SHAPES = (
    "###-###-####|(###) ###-####|###.###.####|### ### ####|##########|1-###-###-####|555-####"
    "|#####-####|####-####|0378-5955|0## #### ####|+###########|+##.#######|+1000 ### ####"
    "|##.##.##.##|## ## ## ##|20##-0#-1#|1#.0#.20##|1##.1#.##.##|19##-20##|##.######|#######"
    "|## ### ###|#. ###-###-####|#.#####E+09|17########|##00000|###-###-#### ##|+800 #### ####"
)
BEFORE = [
    *["", " ", "Tel: ", "call ", '  "phone": "', ' "id": ', " fax: ", " Order ", "Order tel: "] * 2,
    *["ISSN ", "$ ", "EUR ", "MA ", "x", "INFO ", "10:12:01 ", "a = ", "<td>", "tel:", "p. "],
    *["+", "+ ", "电话：", " https://example.com/", "(https://example.com/?a=", "http://a/", "|"],
    *["请联系", "好，", "8.11.6/", "2024-03-12 ", "12.5 3 ", "blk_"],
    *"('\"-/,",
]
AFTER = [
    *["", ".", ",", '",', " now"] * 4,
    *[" x12", ", ext. 5", " (mobile)", " €", ",50 €", " ns", " 10115 Berlin", " 24 hours", ".0"],
    *["</td>", "abc", "@example.com", ":30", " or ", " / ", " (9-17 Uhr)", ".html", "/59", ")"],
    *["。", "转12", "谢谢", "a7f", "x12", "Fax:", "reception", " 1.25", " 20.6027 4", "_01"],
]
COLUMNS = ["name", "phone", "Tel", "order", "Call time", "country", "zip", "n"]


def examples(region):
    sorts = sorted(phonenumbers.supported_types_for_region(region))
    return [phonenumbers.example_number_for_type(region, sort) for sort in sorts]


def spoiled(rng, number):
    """A number as people write it, which is not always right."""
    digit = rng.choice("0123456789")
    at = rng.choice([at for at, character in enumerate(number) if character.isdigit()])
    spellings = [
        *[number[:-1] + digit] * 6,
        number[:at] + digit + number[at + 1 :],
        number[:-1],
        number + digit,
        f"{number} {digit * rng.randint(1, 4)}",
        number.replace(" ", rng.choice(["-", ".", "", "/"])),
        number.replace(" ", rng.choice([" (0)", " 0", " 1 "]), 1),
        number.replace("+", rng.choice(["00", "011", ""])),
        number.lstrip("0"),
        re.sub(r"\D", "", number),
    ]
    return rng.choice(spellings)


def number(rng, region):
    if rng.random() < 0.4:
        return re.sub("#", lambda _: rng.choice("0123456789"), rng.choice(SHAPES.split("|")))
    example = rng.choice(examples(rng.choice([region or "US"] * 3 + [rng.choice(REGIONS)])))
    return spoiled(rng, phonenumbers.format_number(example, rng.choice(FORMATS)))


def in_words(rng, region):
    return rng.choice(BEFORE) + number(rng, region) + rng.choice(AFTER)


def cell(rng, column, region):
    if column in ("name", "country"):
        return rng.choice(["GB", "Germany", "", '"Lee, Ana"', '"a\nb"', "MA", "call", "EUR"])
    return rng.choice([number] * 9 + [in_words])(rng, region)


def text(rng, region):
    """Sentences, a list or a table."""
    rows = range(rng.randint(1, 7))
    columns, delimiter = rng.sample(COLUMNS, 3), rng.choice([*",,;\t|", ", "])
    lines = rng.choice(
        [
            lambda: [in_words(rng, region) for _ in rows],
            lambda: [rng.choice(["", "Phones", "Orders:"]), *(number(rng, region) for _ in rows)],
            lambda: [
                delimiter.join(columns) * (rng.random() < 0.8),
                *(delimiter.join(cell(rng, each, region) for each in columns) for _ in rows),
            ],
        ]
    )()
    return rng.choice(["\n", "\n", "\r\n", "\r"]).join(lines) + rng.choice(["", "\n"])


def test_the_fast_path_agrees_with_the_full_reading(monkeypatch):
    rng = random.Random(1)
    regions = rng.choices([None] * 5 + COMMON_REGIONS, k=1500)
    cases = [(text(rng, each), {"region": each, "e164": rng.random() < 0.4}) for each in regions]
    taken, read = [], fast_path.read
    monkeypatch.setattr(fast_path, "read", lambda *run: taken.append(read(*run)) or taken[-1])
    quick = [linksift.extract(each, "phone", **options) for each, options in cases]
    assert 0.3 < sum(taken) / len(taken) < 0.9
    monkeypatch.setattr(fast_path, "read", lambda *_: False)
    # That an IP address after "+ " is no number is a rule, and not a shortcut.
    monkeypatch.setattr(digit_chains, "_DATE_OR_IP", re.compile(rf"(?<=\+ )(?:{IPV4})"))
    monkeypatch.setattr(e164, "ordinary_parts", lambda *_: None)
    for (each, options), result in zip(cases, quick, strict=True):
        assert linksift.extract(each, "phone", **options) == result, (each, options)


LOG_LINES = [
    '10.0.0.7 - - [12/Mar/2024:10:12:07 +0000] "GET /a HTTP/1.1" 200 {}',
    "2024-03-12 10:12:07,114 INFO {} sent",
    "{} WARN queue",
    "Mar 12 10:12:07 gate sshd[812]: {}",
    "12/03/2024, 10:12:07 - Ana: INFO {}",
    "INFO " + "long " * 75 + "{}",
    "{}",
]
LABELS = [
    *["homePhone=", "whats_app ", "callBobAt ", "my_number is ", "Fax sales office: ", "tel 1: "],
    *["Telefon Büro Nord: ", "<b>Tél</b> ", "TEL;X=a:", "tel://", "t: ", "Phone:\n", "＋", "📞 "],
]


def log(rng, region):
    def message():
        label = rng.choice([*LABELS, *["size "] * 4 * len(LABELS)])
        after = rng.choice([*[""] * 9, "-cell", " x1 (fax)", ", 2025550143"])
        digits = rng.choice([number, number, in_words])(rng, region)
        return label + digits.replace("+", rng.choice(["", "", "+"])) + after

    lines = [line.format(message()) for line in rng.choices(LOG_LINES, [4] * 4 + [1] * 3, k=120)]
    header = rng.choice([*[""] * 9, "message,phone\nINFO a,5550143\nINFO b,5550144\n"])
    return header + rng.choice(["\n", "\n", "\n", "\r\n", "\r"]).join(lines)


def test_the_lines_of_a_log_that_are_passed_over_hold_nothing(monkeypatch):
    rng = random.Random(3)
    cases = [(log(rng, each), each) for each in [None] * 20 + COMMON_REGIONS]
    monkeypatch.setattr(logs, "_SAMPLED_EVERY", 256)
    read, runs = [], phone.runs
    monkeypatch.setattr(phone, "runs", lambda *args: read.extend(found := runs(*args)) or found)
    quick = [linksift.extract(each, "phone", region=region) for each, region in cases]
    fewer = len(read)
    monkeypatch.setattr(logs, "proven_lines", lambda _: [])
    for (each, region), result in zip(cases, quick, strict=True):
        assert linksift.extract(each, "phone", region=region) == result, (each, region)
    assert fewer < 0.9 * (len(read) - fewer)


def test_digits_that_end_a_logs_line_are_no_typo_of_the_number_below():
    check("INFO size 202555014\n⟦2025550143⟧", "phone")


def spellings(seed):
    """Each sort of number of each region, at home and abroad, and read in another region too."""
    rng = random.Random(seed)
    worldwide = sorted(phonenumbers.supported_calling_codes())
    for example in filter(None, map(phonenumbers.example_number_for_non_geo_entity, worldwide)):
        yield spoiled(rng, phonenumbers.format_number(example, PhoneNumberFormat.E164)), None
    for region in REGIONS:
        for example in examples(region):
            for form in FORMATS:
                written = phonenumbers.format_number(example, form)
                yield written, region
                yield spoiled(rng, written), region
                yield spoiled(rng, written), rng.choice([None, rng.choice(REGIONS)])


def parsed(written, region):
    try:
        return phonenumbers.parse(written, region)
    except phonenumbers.NumberParseException:
        return None


def test_the_plans_answer_as_libphonenumber_does():
    plain = 0
    for written, region in spellings(1):
        theirs = parsed(written, region)
        plain += plans.plain_parts(written, region) is not None
        is_valid = bool(theirs and phonenumbers.is_valid_number(theirs))
        assert plans.is_valid(written, region) == is_valid, (written, region)
        lengths = theirs and phonenumbers.is_possible_number_with_reason(theirs)
        is_whole = lengths == ValidationResult.IS_POSSIBLE
        if written[0] == "+":
            assert plans.has_possible_length(written) == is_whole, written
        is_known = theirs and (is_whole or written[0] == "+")
        expected = phonenumbers.format_number(theirs, PhoneNumberFormat.E164) if is_known else None
        assert plans.e164(written, region) == expected, (written, region)
    assert plain > 5000


def test_keys_notes_and_e164_are_those_that_the_librarys_parser_gives(monkeypatch):
    rng = random.Random(2)
    cases = [*spellings(2), *((number(rng, each), each) for each in [None, "US", "DE"] * 500)]

    def answers(value, region):
        options = Options("phone", {"region": region, "e164": True})
        return e164.in_e164(value, region), phone.notes(value, options)

    quick = [answers(*case) for case in cases]
    monkeypatch.setattr(e164, "ordinary_parts", lambda *_: None)
    monkeypatch.setattr(plans, "plain_parts", lambda *_: None)
    for case, answer in zip(cases, quick, strict=True):
        assert answers(*case) == answer, case


@pytest.mark.parametrize("neighbour", ["⟦+80012345678⟧", "⟦+99912345678⟧{invalid_number}"])
def test_a_neighbour_with_no_region_says_nothing_about_ten_digits(neighbour):
    check(f"Tel: {neighbour}\nTel: ⟦202 555 0143⟧", "phone", e164=True)


def test_a_logs_request_hides_no_number_after_it():
    check('"GET / HTTP/1.1" 200 5550143 "-"\n"GET / HTTP/1.1" ⟦202-555-0143⟧', "phone")


def test_digits_that_end_a_link_are_no_typo_of_the_number_below():
    check("example.com/?id=202555014\n⟦2025550143⟧", "phone")
