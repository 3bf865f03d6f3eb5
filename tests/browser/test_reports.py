"""A coordinator follows a figure to its records, then issues the report, which a board member prints."""

import re

from playwright.sync_api import expect

from tests.support.browser import inspect


def test_from_a_figure_to_its_records_and_on_to_the_board(install, page, tmp_path):
    page.goto(install.start("demo"))
    page.get_by_role("link", name="Reports", exact=True).click()
    page.get_by_role("link", name="Earlier").click()
    inspect(page)
    hours = page.get_by_role("link", name=re.compile("^Time given"))
    said = hours.locator("strong").inner_text()
    hours.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Time given: {said}")
    volunteer = page.locator(".rows a").first.inner_text().partition(",")[0]
    inspect(page)

    page.get_by_role("link", name=re.compile("^Report for")).click()
    page.get_by_role("button", name="Issue this report").dblclick()
    with page.expect_download() as download:
        page.get_by_role("link", name=re.compile("^Download")).click()
    download.value.save_as(copy := tmp_path / "report.html")
    install.kill()

    page.goto(copy.as_uri())
    expect(page.locator(".readings").first).to_contain_text(said)
    expect(page.locator("body")).not_to_contain_text(volunteer)
    inspect(page)
    assert 1 <= page.pdf().count(b"/Type /Page\n") <= 8
