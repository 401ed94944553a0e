"""Each tutorial works as it is written: its commands, its mail, and the answers that it shows."""

import re
from dataclasses import dataclass

import pytest
from support.harness import ADDRESS
from support.mail_servers import PASSWORD, Provider
from support.pages import Browser
from support.terminal import Terminal
from support.tutorial_steps import SOURCE, follow, manual_page

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    yield terminal
    terminal.close()


@dataclass
class ListedMail:
    browser: Browser
    path: str
    subject: str

    @property
    def page(self):
        return self.browser.get(f"{self.path}?as=text")

    @property
    def text(self):
        return self.page.one(id="mail-text").text


class Mailroom:
    """The demo's mail program, at the address that the demo printed."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.browser = Browser(None)

    def mails_of(self, who):
        self.browser.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.terminal.printed[-1])[1])
        links = self.browser.get("/mailroom").one(id="mails").all("a")
        return [ListedMail(self.browser, link["href"], link.one("strong").text)
                for link in reversed(links)]

    def answer(self, mail, text):
        assert self.browser.submit(mail.page, {"typed": text}).status == 303


def test_playing_a_first_game(terminal):
    follow("first-game.md", terminal, Mailroom(terminal))


def edit_as_told(folder, text):
    """Makes the files from the blocks in this much of the tutorial."""
    game = ""
    for kind, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text):
        if kind == "lua":
            game += block
        elif kind == "diff":
            old, new = ("".join(line[1:] for line in block.splitlines(True) if line[0] != other)
                        for other in "+-")
            head, found, tail = game.rpartition(old)
            assert found
            game = head + new + tail
        else:
            (folder / "round.txt").write_text(block)
    if game:
        (folder / "bids.lua").write_text(game)
    return game


def test_writing_a_game(terminal):
    page = manual_page("write-a-game.md").read_text()

    def edit(step):
        edit_as_told(terminal.folder, page[:page.index(step)])
        must_fail = "1 fault was found" in step
        terminal.blanks = {"turnpost game check": "! turnpost game check"} if must_fail else {}

    follow("write-a-game.md", terminal, Mailroom(terminal), edit)
    assert (terminal.folder / "points.png").read_bytes().startswith(b"\x89PNG")
    assert edit_as_told(terminal.folder, page).count("\n") < 80


class Friends(Provider):
    def mails_of(self, who):
        return self.to(f"{who.lower()}@example.org")

    def answer(self, mail, text):
        self.dovecot.deliver(mail.reply(text))


@pytest.fixture
def friends():
    friends = Friends()
    yield friends
    friends.close()


def test_hosting_mafia_from_one_mailbox(friends, terminal):
    def deal_as_in_the_story(step):
        if step.endswith("> start\n"):
            terminal.type("turnpost gm friday option deal=listed seating=listed digest=0")

    trusted = friends.dovecot.certificate.path
    terminal.type(f"export TURNPOST_SMTP_CA_FILE={trusted} TURNPOST_IMAP_CA_FILE={trusted}"
                  " TURNPOST_IMAP_INTERVAL=1s")
    terminal.keys = f"{PASSWORD}\n"
    terminal.blanks["YOUR.GAMES@gmail.com"] = (
        f"{ADDRESS} --smtp {friends.url} --imap {friends.dovecot.url}")
    follow("host-mafia.md", terminal, friends, deal_as_in_the_story)


def test_a_campaign_with_an_engine(terminal):
    terminal.blanks["/usr/share/doc/turnpost/examples"] = str(SOURCE / "contrib")
    follow("campaign-with-engine.md", terminal)


def write_a_report(browser):
    def open_link(page, words):
        return browser.get(next(link for link in page.all("a") if words in link.text)["href"])

    turn = open_link(open_link(open_link(browser.get("/"), "Dashboard"), "saga"), "Reports")
    editor = open_link(turn, "Write the next report")
    saved = browser.upload(editor, {"report": "Once upon a time"}, id="report-form")
    assert "Once upon a time" in saved.one(id="preview").text
    assert "Release the reports" in turn.one(id="release").text


def test_a_campaign_by_hand(terminal):
    def visit_the_dashboard(step):
        if "$ kill" in step:
            browser.sign_in(terminal.printed[-1])
            write_a_report(browser)

    browser = Browser(terminal.port)
    follow("campaign-by-hand.md", terminal, before=visit_the_dashboard)
    assert browser.cookies
