"""What layout or spelling-out did to an address is undone. The examples are model-labelled."""

import random
import textwrap

import pytest

import linksift
from linksift._export.defanged import defanged
from marked import suggestions, values
from tallies import tally_of

LEAD = "The full figures of last year are at "
CITED = "Lund, E. (2017). Rain on roofs. Town Studies, 3. "
LINKS = {
    f"{LEAD}https://example.org/a/very-\nlong-path-that-goes-on-and-on-and/on-\nand-on.html ok": (
        "https://example.org/a/very-long-path-that-goes-on-and-on-and/on-and-on.html"
    ),
    f">> {LEAD}https://example.org/annual-\r\n>> review.": "https://example.org/annual-review",
    f"{LEAD}https://example.org/annual- \n    review now": "https://example.org/annual-review",
    f"{LEAD}https://example.org/10.1/j.\ncell.2020.01.": "https://example.org/10.1/j.cell.2020.01",
    f"{LEAD}https://example.org/find?q=rain&pa\nge=2&n=9": "https://example.org/find?q=rain&page=2&n=9",
    f"{LEAD}https://example.org/a%2\n0b": "https://example.org/a%20b",
    f"{LEAD}https://example.org/annu\nal/report.pdf.": "https://example.org/annual/report.pdf",
    f"{LEAD}https://example.org/report.ht\nml": "https://example.org/report.html",
    f"{LEAD}www.example.org/\nreports/2017": "www.example.org/reports/2017",
    f"{LEAD}https://news.\nexample.org/a": "https://news.example.org/a",
    f"{CITED}https://example.org/\nrain.": "https://example.org/rain",
    f"{CITED}https://doi.org/10.55\n55/Roof-17": "https://doi.org/10.5555/Roof-17",
    f"{CITED}doi:10.5555/town.\n2017.03\nMoe, A.": "https://doi.org/10.5555/town.2017.03",
    "<https://example.com/a\n> b\n>  c>": "https://example.com/abc",
    "At ht\ntps://example.com/a": "https://example.com/a",
    "At https:/\n/example.com/a": "https://example.com/a",
    "At https://\nexample.com/a": "https://example.com/a",
    "At https://www.exam\nple.com/a": "https://www.example.com/a",
    "At https://www. example.com/a": "https://www.example.com/a",
    "https://example.com/a[1][2], and": "https://example.com/a",
    "https://example.com/a.¹ Then": "https://example.com/a",
    "https://example.com/a?b=1------------": "https://example.com/a?b=1",
    "https://example.com/page!Then": "https://example.com/page",
    "See https://example.com/fair.Doors open at six": "https://example.com/fair",
    "https://example.com/ﬁle": "https://example.com/file",
    "https://example.com/˜eva/a\xadb": "https://example.com/~eva/ab",
    r"url = {https://example.com/\~{}eva/a{\_}b}": "https://example.com/~eva/a_b",
    "<link>https://example.com/?a=1<![CDATA[&b=2]]></link>": "https://example.com/?a=1&b=2",
    "DOI 10.5555/rain(17)03.": "https://doi.org/10.5555/rain(17)03",
    "  doi = {10.5555/rain\\_17},": "https://doi.org/10.5555/rain_17",
    "title,DOI\nRain,10.5555/rain#1\nSnow,": "https://doi.org/10.5555/rain%231",
}
ADDRESSES = {
    "to ana@\nexample.com or": "ana@example.com",
    "to ana@example.\ncom or": "ana@example.com",
    "to ana@cs.example.\nedu": "ana@cs.example.edu",
    "to ana.lima\n@example.com": "ana.lima@example.com",
    "> to ana-\n> maria@example.com": "ana-maria@example.com",
    "Send the form and a copy of it to eva.\nlund@example.com, please": "eva.lund@example.com",
    "an\u200ba@example.com": "ana@example.com",
    "eva-\xad\u2010lund@example.com": "eva-lund@example.com",
    "d’arcy@example.com": "d'arcy@example.com",
    "ａｎａ＠ｅｘａｍｐｌｅ．ｃｏｍ": "ana@example.com",
    "Ask the chair--eva@example.com--first": "eva@example.com",
    "{ana, b.o,\ncy}@example.edu": "ana@example.edu b.o@example.edu cy@example.edu",
    f"{LEAD * 2}ana [dot] lima@example.com": "ana.lima@example.com",
    "Ask ana (AT) example (DOT) co (DOT) uk.": "ana@example.co.uk",
    "Ask ana(at)example dot org.": "ana@example.org",
    "Ask ana dot lima at example dot org or call": "ana.lima@example.org",
    "From: ana at example.org (Ana)": "ana@example.org",
}
CASES = [
    (kind, text, meant.split())
    for kind, table in (("url", LINKS), ("email", ADDRESSES))
    for text, meant in table.items()
]


def originals(text, kind, **options):
    tally = tally_of(text, kind, **options)
    return [tally.original(item) for item in range(tally.found)]


@pytest.mark.parametrize(("kind", "text", "meant"), CASES)
def test_a_sure_restoration_has_no_note_and_keeps_what_was_written(kind, text, meant):
    result = linksift.extract(text, kind)
    assert [(item.value, item.notes) for item in result.items] == [(each, ()) for each in meant]
    assert all(each not in meant and each in text for each in originals(text, kind))
    assert result.unread == ()
    assert all(value in text or "doi.org" in value for value in values(text, kind, decode=False))


@pytest.mark.parametrize(
    "below",
    [
        "12",
        "2019.",
        "3. Moe, A. (2019). Snow.",
        "[3] A. Moe, Snow.",
        "Moe, A. (2019). Snow.",
        "2https://example.net/b",
        "example.net/b is a mirror",
        "and/or ask us",
        "well-known mirrors have it too",
        "KEY=value",
        "Size: 3 MB",
        "2019-03-01 10:00:00 done",
        "./configure --prefix=/usr",
        "--verbose",
        "_" * 40,
        "eva@example.com",
        "",
    ],
)
@pytest.mark.parametrize(
    "link", ["https://example.org", "http://example.org/a/", "www.example.org/a"]
)
@pytest.mark.parametrize("stop", ["", "."])
def test_what_starts_anew_is_not_joined(link, stop, below):
    first = linksift.extract(f"{CITED}{link}{stop}\n{below}\n").items[0]
    assert (first.value, first.notes) == (link, ())


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("url", "Tea.Time\nhttps://example.org/people/blogs/tea/\nday_2.log\nhttps://example.net/"),
        ("url", "id,link\nx_1,https://example.org/reports/annual/the-year/\nx_2,none"),
        ("url", f"{LEAD}https://example.org/watch?v=Zq7k2LmX0a-\nThanks for asking"),
        ("url", f"{LEAD}https://example.org/project.\nsrc/main.py has the rest."),
        ("url", f"{LEAD}http://devbox\nexample.org is another."),
        ("url", "https://example.org/reports/of/the/year/and/of/all/earlier/years\n/more/a.html"),
        ("url", "2024-01-01 10:00 GET https://example.org/api/find?q=rain\nuser=5&page=1"),
        ("email", "host,mail\nexample.net,eva@example.con\nexample.org,bo@example.org"),
        ("email", "Do call me if you want to know more, or write to us.\ninfo@example.com is read"),
        ("email", "With best wishes from all of us here, eva.\neva@example.com"),
    ],
)
def test_lists_rows_and_signatures_are_not_joined(kind, text):
    assert [match.raw for match in linksift.find(text, kind) if "\n" in match.raw] == []
    assert all("wrapped" not in item.notes for item in linksift.extract(text, kind).items)


@pytest.mark.parametrize("width", range(60, 82))
def test_a_wrapper_that_is_cut_at_any_column_gives_its_target_alone(width):
    link = (
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.com%2Fplan"
        "&data=05%7C02%7Ceva.lund%40example.org%7C6f1c2e77d09b4a&sdata=Qm9yZWFs&reserved=0"
    )
    text = "\n".join(textwrap.wrap(link, width, break_on_hyphens=False)) + "\nThanks, Bo"
    assert (values(text), values(text, "email")) == (["https://example.com/plan"], [])


def test_a_likely_rest_is_only_suggested():
    text = f"{LEAD}https://example.org/\ninstead."
    assert suggestions(text, "url") == {"https://example.org/": ("https://example.org/instead",)}
    assert linksift.extract(text).items[0].notes == ("wrapped",)


def test_with_decode_off_a_wrapped_link_stays_cut_and_has_a_note():
    item = linksift.extract(f"{LEAD}https://example.org/annual-\nreview", decode=False).items[0]
    assert (item.value, item.notes) == ("https://example.org/annual-", ("wrapped",))


def test_links_that_are_wrapped_alike_are_no_repeats():
    text = "".join(f"{CITED}https://doi.org/\n10.5555/rain.{n}\n" for n in range(3))
    assert values(text) == [f"https://doi.org/10.5555/rain.{n}" for n in range(3)]


def test_the_rest_of_a_link_is_no_result_of_another_kind():
    text = f"{CITED}https://example.org/mirror?to=\neva@example.net&tel=202-555-0143"
    assert [values(text, kind) for kind in ("email", "phone")] == [[], []]


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("url", "https://example.com.Thanks", "https://example.com"),
        ("domain", "See http://example.com.Call me", "example.com"),
        ("email", "ana@example.comThanks", "ana@example.com"),
        ("email", "ana@example.de.Danke", "ana@example.de"),
        ("email", "ana@example.com202-555-0143", "ana@example.com"),
        ("email", "ana@example.com.Au", "ana@example.com.Au"),
        ("url", "https://example.com/docs/io.Reader is", "https://example.com/docs/io.Reader"),
        ("email", "GET /leave?who=eva%40example.com&x=1", "eva@example.com"),
        ("domain", "next=https%3A%2F%2Fa.example.com%2Fb", "a.example.com"),
        ("domain", "כתבו ל-example.com", "example.com"),
    ],
)
def test_an_address_is_parted_from_the_text_around_it(kind, text, value):
    assert values(text, kind) == [value]


def test_an_address_that_cloudflare_hides():
    hidden = bytes([7, *(byte ^ 7 for byte in b"eva@example.com")]).hex()
    link = f'<a href="https://example.org/cdn-cgi/l/email-protection#{hidden}">'
    assert values(f'{link}<span data-cfemail="{hidden}">', "email") == ["eva@example.com"] * 2


def test_no_doi_without_its_option_or_its_label_or_twice():
    assert values("doi:10.5555/a", doi=False) == values("Version 10.5555/a") == []
    assert (
        values("doi: https://doi.org/10.5555/a doi:10.5555/a") == ["https://doi.org/10.5555/a"] * 2
    )


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("url", "(hXXps[://]example[.]com/b[.]php).", "hxxps://example[.]com/b.php"),
        ("url", "http[:]//192.0.2[.]4:80/x", "hxxp://192[.]0[.]2[.]4:80/x"),
        ("url", "www(.)example(dot)org,", "www[.]example[.]org"),
        ("email", "ana@mail.example[.]com", "ana[@]mail[.]example[.]com"),
        ("domain", "Block shop [dot] example.com now", "shop[.]example[.]com"),
        ("domain", "hxxps://example.org/x", "example[.]org"),
    ],
)
def test_a_defanged_address_is_listed_defanged(kind, text, value):
    assert [(item.value, item.notes) for item in linksift.extract(text, kind).items] == [
        (value, ("defanged",))
    ]


def test_defanged_addresses_count_with_their_twins_and_repair_makes_them_live():
    chance = random.Random(1)
    hosts = ["example.com", "a.b.example.co.uk", "www.example.org"]
    for _ in range(50):
        host = chance.choice(hosts)
        path = chance.choice(["", "/", "/a.exe", ":8080/a?to=http://example.net/b"])
        link = f"{chance.choice(['http', 'https', 'ftp'])}://{host}{path}"
        for kind, value in (("url", link), ("email", f"a.b@{host}"), ("domain", host)):
            safe = defanged(value)
            items = linksift.extract(f"{safe} {value}", kind).items
            assert [(item.value, item.count) for item in items] == [(safe, 2)]
            assert (values(safe, kind, repair=True), defanged(safe)) == ([value], safe)


def test_brackets_in_a_live_links_path_or_a_quotation_are_no_disguise():
    assert values("https://example.com/a[.]b") == ["https://example.com/a[.]b"]
    assert values("“It was over[.] In the end”", "domain") == []


def test_a_stripped_password_is_not_in_the_original():
    for text in "hxxps://eva:pw[@]example[.]com/", "<https://eva:p\nw@example.com/>":
        (original,) = originals(text, "url", strip_credentials=True)
        assert "eva" not in original
