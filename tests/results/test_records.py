"""What the rows of tables, JSON records and HTML tables say of people. The examples are made up."""

import json

import pytest

from linksift._context.chunks import CHUNK
from linksift._context.recognition import contexts
from linksift._document import Document, Person, PostalAddress
from linksift._find.phone import with_country_code
from linksift._results.labels import Labeller

ONE, TWO, MAIL = "+1 202-555-0143", "+1 202-555-0199", "ann@example.com"
LEEDS = PostalAddress("1 Mill Lane", "Leeds", "", "LS1 4AB", "England")


def owners(text, *values):
    (context,) = contexts([Document(text)], joining=True)
    labeller = Labeller(context, "email")
    return [labeller.owner(context.text.index(value)) for value in values]


def table(columns):
    return "".join(
        ",".join(f'"{each}"' for each in row) + "\n" for row in (columns, columns.values())
    )


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Mobile Number": ONE, "Work Phone": TWO}, [("phone", "mobile"), ("phone", "work")]),
        ({"Home Phone": ONE, "Business Fax": TWO}, [("phone", "home"), ("fax", "")]),
        (
            {"Phone 1 - Type": "Work Fax", "Phone 1 - Value": ONE, "Phone 2 - Value": TWO},
            [("fax", ""), ("phone", "")],
        ),
        (
            {"Phone 1 - Label": "* Home ::: Mobile", "Phone 1 - Value": f"{ONE} ::: {TWO}"},
            [("phone", "home"), ("phone", "mobile")],
        ),
        (
            {"phone": f"'{ONE}", "phone type": "", "phone 2": f"'{TWO}", "phone 2 type": "work"},
            [("phone", ""), ("phone", "work")],
        ),
        ({"Default Address Phone": ONE, "Phone": TWO}, [("phone", "")] * 2),
        ({"Phone": ONE, "Shipping Name": "Ann", "Shipping Phone": TWO}, [("phone", "")] * 2),
    ],
)
def test_numbers_have_types_and_one_owner(columns, expected):
    found = owners(table({"Name": "Ann", **columns}), ONE, TWO)
    assert [(each.field, each.type) for each in found] == expected
    assert {(each.nth, each.person.name) for each in found} == {(0, "Ann")}


@pytest.mark.parametrize(
    "header",
    [
        "name,email,organisation,job title,street,city,postcode,country",
        "Name,E-mail 1 - Value,Organization 1 - Name,Organization 1 - Title,Address 1 - Street,"
        "Address 1 - City,Address 1 - Postal Code,Address 1 - Country",
        "Display Name,Primary Email,Organization,Job Title,Home Address,Home City,Home ZipCode,"
        "Home Country",
        "Name,Email,Account Name,Title,Mailing Street,Mailing City,Mailing Zip/Postal Code,"
        "Mailing Country",
        "Name,Email,Default Address Company,Position,Default Address Address1,Default Address City,"
        "Default Address Zip,Default Address Country Code",
        "Card Name,Customer Email,Company,Position,Card Address Line1,Card Address City,"
        "Card Address Zip,Card Address Country",
        "Name (Billing),Email (Billing),Company (Billing),Position,Address 1&2 (Billing),"
        "City (Billing),Postcode (Billing),Country Code (Billing)",
        "Person - Name,Person - Email - Work,Person - Organization,Person - Job title,"
        "Street Address,City,Postal Code,Country/Region",
    ],
)
def test_a_row_gives_a_title_and_an_address(header):
    (owner,) = owners(f"{header}\nAnn,{MAIL},Acme,Buyer,1 Mill Lane,Leeds,LS1 4AB,England\n", MAIL)
    assert owner.person == Person("Ann", organisation="Acme", title="Buyer", address=LEEDS)


def test_other_titles_and_addresses_are_not_the_persons():
    columns = {"Title": "On Moss", "Name": "Ann", "Email": MAIL, "State": "active"}
    columns |= {"IP Address": "not known", "Manager Title": "Head", "Birth City": "York"}
    assert owners(table(columns), MAIL)[0].person == Person("Ann")


@pytest.mark.parametrize(
    "above", ["", "Ann Lima | Mobile Developer\n", f"T: {TWO} | F: {TWO}\n" * 2]
)
def test_a_signature_is_no_row(above):
    assert owners(f"{above}T: {ONE} | M: {TWO}\n", ONE) == [None]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "fields",
    [
        {"name": 'Zoë "Z"', "email": MAIL, "mobilePhone": ONE},
        {"name": {"first": "Zoë", "last": '"Z"'}, "contact": {"email": MAIL, "mobile": ONE}},
        {"name": 'Zoë "Z"', "emails": [MAIL], "phones": [{"type": "cell", "number": ONE}]},
        {
            "name": 'Zoë "Z"',
            "email": [{"value": MAIL}],
            "phone": [{"value": ONE, "type": "mobile"}],
        },
    ],
)
def test_a_json_record_is_a_person(fields, indent):
    boss = {"name": "Bo", "email": "bo@example.com"}
    record = {"boss": boss, **fields, "job_title": "Buyer", "address": LEEDS._asdict()}
    text = json.dumps({"data": [{"note": '"cy@example.com" é'}, record]}, indent=indent)
    email, phone, other, loose = owners(text, MAIL, ONE, "bo@", "cy@")
    assert (email.person.name, email.person.title) == ('Zoë "Z"', "Buyer")
    assert email.person.address == LEEDS
    assert (phone.start, phone.nth, phone.type) == (email.start, 0, "mobile")
    assert (other.person, loose) == (Person("Bo"), None)


def test_a_bare_list_in_json_is_not_one_person():
    assert owners(json.dumps({"emails": [MAIL, "bo@example.com"]}), MAIL) == [None]


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", '{"name": "P#", "email": "p#@example.com"}\n'),
        ("[", '{"email":"p#@example.com","name":"\\u0050#"},'),
        (
            "<table><tr><th>Name<th>Email",
            '<tr><td><b>P</b>#<td><a href="mailto:p#@example.com">x</a>',
        ),
    ],
)
def test_records_go_on_in_the_next_chunk(head, row):
    rows = range(CHUNK // len(row) + 500)
    text = head + "".join(row.replace("#", str(nth)) for nth in rows)
    _, context = contexts([Document(text)], joining=True)
    start = context.text.index(f"p{rows[-1]}@")
    assert Labeller(context, "email").owner(start).person.name == f"P{rows[-1]}"


def test_a_table_for_layout_has_no_people():
    text = f"<table><tr><td>Home<td>About us<tr><td>Write to<td>{MAIL}</table>"
    assert owners(text, MAIL) == [None]


@pytest.mark.parametrize(
    ("number", "country", "whole"),
    [
        ("030 901820", "49", "+4930901820"),
        ("020 7946 0000", "England", "+442079460000"),
        ("020 7946 0000", "Narnia", None),
        ("030 901820", "US", None),
    ],
)
def test_a_rows_country_gives_the_code(number, country, whole):
    fields = {"name": "Ann", "phone": number, "country": country}
    for text in table(fields), json.dumps(fields):
        (context,) = contexts([Document(text)], joining=True)
        row = Labeller(context, "phone").row(text.index(number))
        assert with_country_code(number, *row) == whole
