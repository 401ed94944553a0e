"""A game master at the dashboard, with no JavaScript."""

from support.harness import MASTER
from support.pages import signed_in

TABS = "", "/view", "/timeline", "/inbox", "/outbox", "/stamp"


class Dashboard:
    def __init__(self, service, name, address=MASTER):
        self.browser = signed_in(service, address)
        self.path = f"/games/{name}/dashboard"

    def get(self, tab=""):
        return self.browser.get(self.path + tab)

    def press(self, control, page=None, **blanks):
        return self.browser.submit(page or self.get(), blanks, id=control)

    def confirm(self, page):
        return self.browser.submit(page, id="confirm")

    def do(self, control, **blanks):
        """Uses a control, says yes if asked, and expects it to work."""
        page = self.press(control, **blanks)
        if page.one(id="confirm"):
            page = self.confirm(page)
        assert page.status == 200, page.answer
        return page

    def rows(self, tab):
        return self.get(tab).one(id="log").all("li")

    def resend(self, row):
        return self.browser.post(self.path + "/outbox", row.one("form").fields())


def controls(page):
    return {field["value"] for field in page.all("input", name="control")}
