"""A coordinator downloads a copy, loses the computer, and restores on a new one."""

import re

from playwright.sync_api import expect

from tests.support.browser import inspect
from tests.support.install import Install

PASSWORD = "a long sample password"


def test_a_download_restores_from_the_first_page(install, page, tmp_path):
    install.init_at_noon()
    page.goto(install.start("serve"))
    for box in page.locator("input[type=password]").all():
        box.fill(PASSWORD)
    page.get_by_role("button", name="Save it and sign in").click()
    install.api("volunteers", {"name": "Ana Ruiz", "email": "ana@example.org"})
    page.reload()
    page.get_by_role("link", name="Keep a copy elsewhere").click()
    page.get_by_role("button", name="Make a copy now").click()
    inspect(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a copy").click()
    download.value.save_as(tmp_path / "copy.zip")
    for place in ["folder", "bucket"]:
        page.goto(f"{install.url}/settings/backups/{place}")
        inspect(page)
    install.kill()

    with Install(tmp_path / "new") as new:
        page.goto(new.start("serve"))
        page.get_by_role("link", name="Restore a copy").click()
        page.get_by_label("Your copy").set_input_files({"name": "a.zip", "mimeType": "", "buffer": b"no"})
        page.get_by_role("button", name="Restore it").click()
        expect(page.get_by_text("That file is damaged")).to_be_visible()
        inspect(page)
        page.get_by_label("Your copy").set_input_files(tmp_path / "copy.zip")
        page.get_by_role("button", name="Restore it").click()
        page.get_by_role("link", name="Sign in").click()
        page.get_by_label("Email").fill("robin@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Check and resume it").click()
        inspect(page)
        page.get_by_role("button", name=re.compile("Resume")).click()
        expect(page.get_by_text("This is a restored copy")).to_have_count(0)
        page.goto(f"{new.url}/people")
        expect(page.get_by_role("link", name="Ana Ruiz")).to_be_visible()
