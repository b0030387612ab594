import pytest

import linksift
from linksift._find.phone.regions import region_hint
from linksift._results.view import supports_region
from tallies import tally_of

BRITISH = "Ana - 07400123455\nBo 020 7946 0958\nCy 0161 496 0123\nDi 07400 123457\nEd 020 7946 095"


def hint(text, region=None, preferred="US", e164=False):
    result = linksift.extract(text, "phone", region=region, e164=e164)
    listed = [item.value for item in result.items]
    unread = [(miss.value, miss.reason) for miss in result.unread]
    return region_hint(listed, unread, [text], region, preferred)


@pytest.mark.parametrize(
    ("text", "count", "region"),
    [
        (BRITISH, 4, "GB"),
        ("It is 020 7946 0958", 1, "GB"),
        ("01 23 45 67 89, 06 12 34 56 78", 2, "FR"),
        ("Tel 03-1234-5678, 090-1234-5678", 2, "JP"),
        ("Ana 2025550143, Bo 4155550117", 2, "US"),
        ("Tel.: 030 23125 042", 1, None),
        ("Tel.: 030 23125 042, info@example.de", 1, "DE"),
        ("Tel.: 030 23125 042, +49 30 23125043", 1, "DE"),
    ],
)
def test_the_text_chooses_the_region(text, count, region):
    assert hint(text) == (count, region)


def test_the_preferred_region_only_breaks_ties():
    assert hint("Tel.: 030 23125 042", preferred="DE").region == "DE"
    assert hint(BRITISH, preferred="DE").region == "GB"


@pytest.mark.parametrize("region", ["US", "FR", "DE"])
def test_the_hint_stays_under_a_wrong_region(region):
    assert hint(BRITISH, region).region == "GB"


@pytest.mark.parametrize(
    ("text", "region"),
    [
        (BRITISH, "GB"),
        ("", None),
        ("202-555-0143, call 555-0143, Phone: 2025550144, 123-456-7890, 202-555-014", None),
        ("202-555-0143, +44 20 7946 0958, 202-555-014", "US"),
    ],
)
def test_no_hint_when_no_region_would_read_more(text, region):
    assert hint(text, region) == hint(text, region, e164=True) == (0, None)


def test_a_long_list_is_sampled():
    listed = [f"020 7946 {number:04}" for number in range(10_000)]
    assert region_hint(listed, [], ["a" * 1_000_000], None, None) == (10_000, "GB")


@pytest.mark.parametrize(
    ("region", "text", "is_supported"),
    [
        ("DE", "Tel. 07400123456", False),
        ("DE", "Tel. 07400 123456", False),
        ("DE", "Tel. 020 7946 0958", False),
        ("DE", "(202) 555-0143", False),
        ("US", "Mobile: 9845012345", False),
        ("DE", "Tel. 07400123456, info@example.de", True),
        ("DE", "Tel. 0171 2345678, 089 12345678", True),
        ("DE", "Tel. +44 20 7946 0958", True),
        ("DE", "Name,Phone,Country\nAna,07400123456,UK\n", True),
        ("GB", "Tel. 020 7946 0958", True),
        ("CA", "(415) 867-5309", True),
    ],
)
def test_whether_a_text_supports_a_region(region, text, is_supported):
    tally = tally_of(text, kind="phone", region=region, e164=True)
    assert supports_region(tally, [text]) == is_supported
