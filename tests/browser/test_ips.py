"""The tab for IP addresses."""

from playwright.sync_api import expect

LOG = "from 10.0.0.10:22, 10.0.0.9 and 9.9.9.9 as ana@example.com at https://example.com/"


def test_addresses_are_sorted_by_number_and_the_public_ones_are_listed_apart(app):
    app.tab("IPs").click()
    app.enter(LOG, 3)
    app.button("Filter and sort").click()
    app.choose("Sort by", "Number")
    expect(app.values).to_have_text(["9.9.9.9", "10.0.0.9", "10.0.0.10"])
    app.choose("Addresses", "Public")
    expect(app.values).to_have_text(["9.9.9.9"])
    app.tab("Emails").click()
    expect(app.values).to_have_text(["ana@example.com"])
    expect(app.root.get_by_role("combobox", name="Addresses")).to_be_hidden()


def test_a_phone_has_the_kinds_in_one_row_and_the_first_result_in_view(app):
    app.page.set_viewport_size({"width": 390, "height": 750})
    app.tab("IPs").click()
    app.enter(LOG, 3)
    assert app.tab("IPs").bounding_box()["y"] == app.tab("URLs").bounding_box()["y"]
    expect(app.values.first).to_be_in_viewport(ratio=1)
