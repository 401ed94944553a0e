"""Orders in people's own words, and the one question about those that are only likely."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from support.api import Client
from support.harness import MASTER, write_mail
from support.pages import signed_in
from support.proving import seat_players

NICKS = "ann bob cat dan eve finn gus ida".split()


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ANSWERS_PER_HOUR": 1000}


class Village:
    """A game of Werewolf. Its people are those of `people`, if that names an earlier game."""

    def __init__(self, service, name, people=None, options=()):
        self.service, self.name, self.sink = service, name, service.sink
        self.addresses = {nick: f"{nick}.{people or name}@example.test" for nick in NICKS}
        service.run("new", "mafia", name, "--gm", MASTER, "setup=werewolf", "seed=1", "digest=0",
                    "seating=listed", "settle=0", "--start", *options,
                    *(f"--player={nick}={to}" for nick, to in self.addresses.items()))
        self.turns = self.next_turns("Day 1")

    def next_turns(self, title):
        return {nick: self.sink.next(to, f"{self.name}: {title}")
                for nick, to in self.addresses.items()}

    def deliver(self, nick, raw):
        """Returns all that comes back but talk."""
        self.service.drain()
        before = len(self.sink.to(self.addresses[nick]))
        self.service.ingest(raw)
        self.sink.taken[self.addresses[nick]] = before
        while not re.search("confirm|received|refused|Answer|Where|подтвержд|принят",
                            (answer := self.sink.next(self.addresses[nick])).subject, re.I):
            pass
        return answer

    def send(self, nick, text, to=None):
        return self.deliver(nick, (to or self.turns[nick]).reply(text))

    def sheet(self, nick):
        return Client(self.service, self.addresses[nick]).view(self.name)["sheet"]

    def holder(self, role):
        facts = self.service.facts(self.name)
        return next(nick for seat, nick in enumerate(NICKS, 1) if facts[f"role {seat}"] == role)


def buttons(mail):
    links = re.findall('href="(mailto:.*?)"', mail.html)
    return [parse_qs(urlsplit(unescape(link)).query)["body"][0].splitlines()[0] for link in links]


def test_what_is_certain_counts_and_what_is_likely_gets_one_question(served, name):
    game = Village(served, name)
    votes = [button for button in buttons(game.turns["ann"]) if button.startswith("vote")]
    assert sorted(votes) == sorted(f"vote {choice}" for choice in [*NICKS, "nobody"])
    assert game.send("ann", "Hi! I vote for Bob, he's too quiet 😈\n\nAnn").sheet == "vote bob"

    question = game.send("ann", "Vote Fin")
    assert "Is “vote finn” your order" in question.text and buttons(question)[0] == "yes"
    assert "this stands: vote bob" in question.text and game.sheet("ann") == ["vote 2"]
    assert game.send("ann", "Yes please!\n\nAnn", question).sheet == "vote finn"
    assert "already been answered" in game.send("ann", "yes", question).text

    # Even the same order again makes an old question harmless.
    question = game.send("ann", "Cat")
    game.send("ann", "vote finn")
    late = game.send("ann", "yep", question)
    assert "other orders since" in late.text and late.sheet == "vote finn"

    other = game.send("ann", "No, Dan", game.send("ann", "Cat"))
    assert game.sheet("ann") == ["vote 6"]
    assert game.send("ann", "ok", other).sheet == "vote dan"
    assert game.send("ann", "yes, but vote Eve", game.send("ann", "Cat")).sheet != "vote cat"
    assert game.send("ann", "Yes, Gus", game.send("ann", "voet gus")).sheet == "vote gus"
    assert game.send("ann", "no thanks", game.send("ann", "Cat")).sheet == "vote gus"

    kept = game.send("ann", "Vote Dan if he stays silent")
    assert "cannot have a condition" in kept.text and kept.sheet == "vote gus"
    hint = game.send("ann", "Vote Zed").text
    assert "written: vote SEAT" in hint and "nearest" not in hint
    assert "draft" not in hint
    question = game.send("ann", "I think I'll vote Dan, he is far too quiet")
    assert question.text.index("Is “vote dan”") < question.text.index("draft")
    assert game.send("ann", "yes", question).sheet == "vote dan"

    question = game.send("ann", "Vote Eve. On reflection, leave things as they are.")
    assert "Is “vote eve” your order" in question.text and game.sheet("ann") == ["vote 4"]
    why = " ".join(game.send("ann", "vote eve\nKeep Gus after all").text.split())
    assert "We ask because “vote eve” could be read in another way" in why
    own = " ".join(game.send("ann", "vote ann").text.split())
    assert "Your vote for yourself stands" in own and "for you." not in own

    game.send("cat", "Say I think Bob is lying\nVote bob")
    assert game.sheet("cat") == ["vote 2"]
    while "I think Bob is lying" not in (heard := served.sink.next(game.addresses["ida"])).text:
        pass
    assert "Vote bob" in heard.text


def test_an_order_for_an_earlier_phase_or_with_no_key_is_asked_about(served, name):
    game = Village(served, name)
    seer, wolf = game.holder("Seer"), game.holder("Werewolf")
    villager = game.holder("Villager")
    by_day = game.send(wolf, villager)
    served.run("gm", name, "advance")
    game.next_turns("Night 1")
    assert "phase that has passed" in game.send(wolf, "yes", by_day).text
    assert game.sheet(wolf) == []

    question = game.send(seer, f"I'd like to investigate {wolf} tonight please")
    assert "It is now Night 1" in question.text and game.sheet(seer) == []
    first_lines = question.subject + " ".join(question.text.split())[:200]
    assert not re.search(rf"\b(use|investigate|{wolf})\b", first_lines)
    assert game.send(seer, "yes", question).sheet == f"use {wolf}"

    def fresh(nick, text, subject="Hello"):
        return game.deliver(nick, write_mail(text, game.addresses[nick], subject=subject))

    question = fresh(wolf, f"Kill {villager}\nteam he is next")
    assert "anyone could have sent it" in question.text and "not carried out" in question.text
    assert game.sheet(wolf) == []
    assert game.send(wolf, "Yes", question).sheet == f"vote {villager}"

    # The order fits both games of the wolf's, and only the second of the villager's.
    second = Village(served, f"{name}b", people=name)
    assert fresh(villager, "vote nobody").subject.startswith(f"{name}b:")
    assert fresh(wolf, f"vote {seer}", f"My vote in {name}b").subject.startswith(f"{name}b:")
    assert fresh(wolf, f"{name}: vote {seer}").subject.startswith(f"{name}:")
    both = [fresh(wolf, f"vote {seer}"), served.sink.next(game.addresses[wolf], "confirm")]
    assert {mail.subject.split(":")[0] for mail in both} == {name, f"{name}b"}
    assert all("more than one of your games" in mail.text for mail in both)
    assert second.sheet(wolf) == []

    unknown = write_mail(f"vote {seer}", "nobody@example.test")
    served.ingest(unknown)
    served.ingest(write_mail(f"join {name}", "stranger@example.test"))
    assert "join NAME as NICK" in served.sink.next("stranger@example.test").text
    assert not served.sink.to("nobody@example.test")


def test_the_page_asks_by_itself_and_a_program_is_never_asked(served, name):
    game = Village(served, name)
    browser = signed_in(served, game.addresses["ann"])
    page = browser.get(f"/games/{name}")
    assert browser.play(page, "typed", typed="I vote for Bob").sheet == "vote bob"
    asked = browser.play(browser.get(page.path), "typed", typed="Vote Fin")
    assert asked.status == 202 and "vote finn" in asked.answer and asked.sheet == "vote bob"
    assert asked.one("button", name="send", value="yes")
    assert browser.play(asked, "yes").sheet == "vote finn"
    asked = browser.play(browser.get(page.path), "typed", typed="cat")
    assert browser.play(asked, "typed", typed="Yes please").sheet == "vote cat"
    asked = browser.play(browser.get(page.path), "typed", typed="dan")

    program = Client(served, game.addresses["ann"])
    assert program.send(name, "I vote for Eve").json["sheet"] == ["vote 5"]
    assert browser.play(asked, "yes").sheet == "vote eve"
    refused = program.send(name, "voet gus")
    assert refused.status == 422 and "send it: vote 7" in refused.json["error"]
    exact = program.send(name, "vote 2\nI vote for Dan").json
    assert (exact["sheet"], exact["unread"]) == (["vote 2"], ["I vote for Dan"])
    served.drain()
    assert not [m for m in served.sink.to(game.addresses["ann"]) if "confirm" in m.subject]


def test_replies_typed_on_a_phone_do_what_they_mean(served, name, tmp_path):
    cases = json.loads(Path(__file__).with_name("phone_replies.json").read_text())
    roles = "Villager Villager Villager Seer Werewolf Werewolf Doctor Villager".split()
    position = tmp_path / "roles"
    position.write_text("".join(f"role {seat} = {role}\n" for seat, role in enumerate(roles, 1)))
    game = Village(served, name, options=("early=off", "--position", position))
    crew = seat_players(served, f"{name}c", tmp_path)[0]
    served.run("gm", f"{name}c", "set fighters = 1 1 1; set hand 1 = 3 3 3 3")
    writers = {"voter": "ann", "wolf": "eve", "seer": "dan", "doctor": "gus"}
    ann = Client(served, game.addresses["ann"])

    def sheet_after(case):
        if case["who"] == "crew":
            return crew.send(case["typed"]).sheet
        nick = writers[case["who"]]
        if nick == "ann":
            ann.send(name, "vote ida")
            assert ann.send(name, case["standing"] or "unvote").status == 200
        before = len(served.sink.to(game.addresses[nick]))
        served.ingest(game.turns[nick].reply(case["typed"], headers={"Date": None}))
        served.drain()
        for answer in served.sink.to(game.addresses[nick])[before:]:
            if "We ask because" in " ".join(answer.text.split()):
                asked.append(case["typed"])
                served.ingest(answer.reply("yes", headers={"Date": None}))
                served.drain()
        return re.sub(r"\d", lambda seat: NICKS[int(seat[0]) - 1], "; ".join(game.sheet(nick)))

    asked = []
    for case in cases:
        if case["who"] == "wolf":
            ann.send(name, "vote nobody")
            served.run("gm", name, "advance")
            game.turns = game.next_turns("Night 1")
        assert sheet_after(case) == (case["means"] or case["standing"]), case
    assert len(cases) == 27
    assert asked == ["Bob\n\nSent from my iPhone", "Voet bob", "Vote Fin"]


def test_a_fresh_mail_that_is_forged_or_from_a_pinned_seat_changes_nothing(served, name, tmp_path):
    ann, bob = seat_players(served, name, tmp_path)[:2]
    ann.pin()
    refusal = ann.deliver(write_mail("Hi, I'll go to the bridge", ann.address))
    assert "not signed" in " ".join(refusal.text.split()) and "confirm" not in refusal.subject
    ann.send("yes", refusal)
    assert Client(served, ann.address).view(name)["sheet"] == []

    forged = {"Authentication-Results": "mx.test; dmarc=fail", "Reply-To": "forger@example.test"}
    question = bob.deliver(write_mail("go bridge", bob.address, headers=forged))
    assert "as forged" in " ".join(question.text.split())
    served.ingest(write_mail("yes", bob.address, headers=forged))
    served.drain()
    assert Client(served, bob.address).view(name)["sheet"] == []
    assert not served.sink.to("forger@example.test")
    assert bob.send("yes", question).sheet == "go bridge"
