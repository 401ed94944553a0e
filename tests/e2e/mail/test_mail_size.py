"""No mail is so long that Gmail clips it, and what it leaves out can be had."""

import re

import pytest
from support.api import Client
from support.harness import write_mail
from support.pages import signed_in
from support.post_office import PostOffice, words

GMAIL_CLIPS_AT = 102_000


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ANSWERS_PER_HOUR": 1000, "LIMITS_UNVERIFIED_PER_DAY": 100}


@pytest.fixture
def post(served):
    return PostOffice(served)


def assert_unclipped(mail):
    for part in mail.message.walk():
        if part.get_content_maintype() == "text":
            assert len(part.get_payload()) < GMAIL_CLIPS_AT, mail.subject
    assert len(mail.raw) < 4 * GMAIL_CLIPS_AT


def posts_in(text):
    return [int(number) for number in re.findall(r"post(\d+) ", text)]


@pytest.mark.parametrize("filler, count", [("word ", 270), ("слово ", 9), ('"&<> ', 5), ("=", 5)])
def test_long_talk_is_cut_and_the_rest_comes_on_request(served, post, name, filler, count):
    players = served.new_game(name, "digest=1h")
    talker = Client(served, players[1])
    text = filler * (20_000 // len(filler.encode()))
    for number in range(count):
        assert talker.send(name, f"say post{number} {text}", phase_id=1).status == 200
    served.run("gm", name, "advance")

    turn = post.latest(players[2])
    assert_unclipped(turn)
    shown = posts_in(words(turn))
    assert shown == list(range(count - len(shown), count)) and turn.example and turn.key
    assert f"no room for {count - len(shown)} more" in words(turn)
    assert "No orders came from you" in words(turn)

    parts = [post.do(turn, "History")]
    while (more := re.search(r"reply “(history \d+)”", words(parts[-1]))) and len(parts) < 6:
        parts.append(post.do(turn, more[1]))
    for part in parts:
        assert_unclipped(part)
    asked = [number for part in parts[::-1] for number in posts_in(words(part))]
    assert asked == list(range(count - len(asked), count)) and len(asked) >= min(count, 6)
    last = re.search(r"part 1 of (\d+)", words(parts[0]))[1]
    assert "the earliest" in words(post.do(turn, f"history {last}"))
    assert f"only {last} parts" in post.refusal(turn, f"history {int(last) + 1}")
    browser = signed_in(served, players[2])
    pages = [browser.get(f"/games/{name}/talk")]
    while earlier := pages[-1].all("a", **{"class": "further edge-before"}):
        pages.append(browser.get(earlier[0]["href"].partition("#")[0]))
    assert {number for page in pages for number in posts_in(page.text)} == set(range(count))


@pytest.mark.parametrize("command", ["rules", "правила", "zasady"])
def test_every_rulebook_comes_whole_and_unclipped(served, post, name, command):
    reader = f"{name}@example.test"
    for game in "lastjump", "collective", "neutronium", "vorcept", "pit", "mafia", "diplomacy":
        served.ingest(write_mail(f"{command} {game}", reader))
        mail = post.latest(reader)
        assert_unclipped(mail)
        assert len(mail.text) > 4000 and mail.html
        assert not re.search("has been cut|сокращено|został skrócony", words(mail))
