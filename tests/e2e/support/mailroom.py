"""Reading the demo's mail."""

from support.harness import wait_for


def mails(demo):
    links = demo.browser.get("/mailroom").one(id="mails").all("a")
    return [(link.one("strong").text, link["href"]) for link in links]


def open_mail(demo, subject):
    path = wait_for(lambda: dict(reversed(mails(demo))).get(subject), f"the mail '{subject}'")
    return demo.browser.get(f"{path}?as=text")
