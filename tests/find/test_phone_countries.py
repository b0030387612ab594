"""A row's country decides how its national number is read. The examples are model-labelled."""

import pytest

import linksift


def read(country, number, header="Name;Phone;Country", **options):
    text = f"{header}\nAna;{number};{country}\n"
    (item,) = linksift.extract(text, "phone", **{"region": "DE", "e164": True, **options}).items
    return item.value, *item.notes


@pytest.mark.parametrize("region", ["DE", "US", None])
@pytest.mark.parametrize(
    ("countries", "number", "whole"),
    [
        ("CH|che|Schweiz|SWITZERLAND|Suisse (CH)|瑞士|+41", "044 668 18 00", "+41446681800"),
        ("UK|GB|United Kingdom|Grossbritannien", "020 7946 0958", "+442079460958"),
        ("Italia|Italien", "02 3661 8300", "+390236618300"),
        ("U.S.A.|Etats-Unis d’Amérique", "202-555-0143", "+12025550143"),
        ("Deutschland", "030 901820", "+4930901820"),
        ("Schweiz|Atlantis", "+44 20 7946 0958", "+442079460958"),
        ("Schweiz|Atlantis", "0044 20 7946 0958", "+442079460958"),
    ],
)
def test_by_name_or_code(countries, number, whole, region):
    assert {read(each, number, region=region) for each in countries.split("|")} == {(whole,)}


def test_a_country_in_doubt_gives_no_code():
    assert read("Atlantis", "044 668 18 00") == ("044 668 18 00", "no_country_code")
    assert read("Congo", "202-555-0143", region=None) == ("202-555-0143", "no_country_code")
    assert read("Schweiz", "0171 2345678") == ("0171 2345678", "other_region")
    two = "Name;Phone;Billing country;Shipping country"
    assert read("CH;IT", "044 668 18 00", two) == ("044 668 18 00", "no_country_code")


def test_only_the_numbers_own_country_counts():
    assert read("", "030 901820") == read("n/a", "030 901820") == ("+4930901820",)
    assert read("IT", "030 901820", "Name;Phone;Country of birth") == ("+4930901820",)
    header = "Name;Home Phone;Business Country/Region;Home Country/Region"
    assert read("IT;CH", "044 668 18 00", header) == ("+41446681800",)


def test_repeats_and_unlabelled_columns_follow_the_country():
    text = "Name,Reach,Land\nAna,044 668 18 00,CH\nBo,+41 44 668 18 00,\nCy,044 668 18 00,DE\n"
    items = linksift.extract(text, "phone").items
    assert [(item.value, item.count) for item in items] == [
        ("044 668 18 00", 2),
        ("044 668 18 00", 1),
    ]


def test_four_pairs_are_a_number_where_they_are_named_one():
    assert read("Danmark", "32.12.34.56") == ("+4532123456",)
    assert linksift.extract("Tel. 32.12.34.56", "phone").found == 1
    assert linksift.extract("Name,Phone IP\nAna,32.12.34.56\n", "phone").found == 0
