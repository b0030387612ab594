"""The contact dialog: values with no owner, and the files for address books."""

import csv
import io

from playwright.sync_api import expect

TEXT = """Name,Email,Mobile,Job title
Ann Lima,ann@example.com,+1 202 555 0143,Chef
Cy Dorn,cy@example.com,+1 202 555 0144,

Ask bo@example.org about the rest.
"""


def test_values_with_no_owner_are_listed_and_can_be_added(app):
    app.box.fill(TEXT)
    app.tab("Emails").click()
    app.button("Contacts").click()
    dialog = app.page.get_by_role("dialog")
    expect(dialog.get_by_role("row").filter(has_text="Ann Lima")).to_contain_text("mobile")
    dialog.get_by_text("Values with no owner").click()
    expect(dialog.get_by_role("group", name="no owner")).to_have_text("bo@example.org")
    app.checkbox("Add a row for each value with no owner").check()
    expect(dialog).to_contain_text("3 contacts.")

    for book, column in (("Google", "Phone 1 - Value"), ("Outlook", "Mobile Phone")):
        name, data = app.download(f"{book} CSV")
        numbers = [row[column] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]
        assert name == f"linksift-contacts-{book.lower()}.csv"
        assert numbers == ["+1 202 555 0143", "+1 202 555 0144", ""]
