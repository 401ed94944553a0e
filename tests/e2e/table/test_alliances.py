"""Channels that the game master or the players make, and the newspaper."""

import re

import pytest
from support.adventurers import Adventurers
from support.dashboard import Dashboard
from support.harness import free_port
from support.pages import PHONE
from support.photos import with_photo
from support.post_office import PostOffice
from support.talkers import flat

NORTH = "alliance-1-north"


@pytest.fixture(scope="module")
def settings():
    return {"LMTP_LISTEN": f"127.0.0.1:{free_port()}", "LIMITS_ANSWERS_PER_HOUR": 1000}


@pytest.fixture
def game(served, name):
    return Adventurers(served, name, "alliances=players")


def test_only_those_who_have_joined_hear_and_only_from_then_on(game):
    game.reply(game.turn("ann"), "New alliance North: Bob and Cat")
    assert game.posted(game.thread("ann", "has formed"), "first") == (NORTH, "first")
    assert game.log("bob", NORTH) is None
    invitation = game.thread("bob", "alliance join North (ann)")
    assert "Private conversation" in invitation.subject
    assert "You have joined" in flat(game.reply(invitation, "Yes, please!")[1])

    # Ann's mail was written before Bob came.
    draft = game.answer(game.thread("ann", "has formed"), "second")
    assert "may have changed" in flat(draft)
    assert game.posted(draft, "team") == (NORTH, "second")
    assert "may have changed" in flat(game.answer(game.turn("ann"), "team: third"))
    bobs = game.thread("bob", "second")
    assert "Private conversation" in game.thread("ann", "bob has joined").subject

    assert "have declined" in flat(game.reply(game.thread("cat", "invitation"), "no")[1])
    assert "no invitation" in game.send("cat", "alliance join North", 422)
    assert "Only an invitation" in game.send("ann", "alliance remove North: bob", 422)
    game.reply(bobs, "alliance leave")
    game.posted(game.thread("ann", "bob has left"), "fourth")
    assert "no longer write" in flat(game.answer(bobs, "wait for me"))
    assert game.said("bob", NORTH) == ["second"]
    assert game.said("gm", NORTH) == ["first", "second", "fourth"]
    assert not any("North" in mail.text for mail in game.mails("dan"))


def test_names_are_text_and_two_may_be_alike(game):
    probes = "alliance join North", "alliance leave North"
    unknown = [game.send("dan", probe, 422) for probe in probes]
    game.send("ann", "alliance new North: cat")
    game.send("bob", "alliance new north: cat")
    assert unknown == [game.send("dan", probe, 422) for probe in probes]
    assert "North (ann), north (bob)" in game.send("cat", "alliance join North", 422)
    game.send("cat", "alliance join North (ann); alliance join north/bob; team north (bob): hello")
    assert "several channels" in game.send("cat", "team north: which?", 422)
    assert game.said("bob", "alliance-2-north") == ["hello"] and not game.said("ann", NORTH)
    assert "no channel of that name" in game.send("ann", "team South: attack", 422)
    assert "already formed" in game.send("ann", "alliance new NORTH", 422)
    for name in "Yes", "To all", "thanks", "Bob", "please", "a@b.test", "***", "a\u202eb", "x" * 31:
        assert "name" in game.send("ann", f"alliance new {name}", 422)

    name = "<i>O'Hara & \"Co\" {x}"
    page = game.submit("dan", "new-alliance", verb="new", alliance_name=name, first_members="bob")
    assert name in page.one("h1").text and not page.one("main").all("i")
    assert name in game.thread("bob", "Hara").text and "<i>" not in game.thread("bob", "Hara").html
    (invitation,) = game.get("bob", "conversations").json["invitations"]
    assert invitation["title"] == f"{name} (dan)"
    page = game.page("bob")
    assert "Hara" not in page.glance
    page = game.browser("bob").post(
        page.path, page.one(id="invitations").one("form").fields() | {"verb": "join"})
    assert "bob has joined" in page.one(id="posts").text
    game.submit("bob", "invite", invitation["name"], verb="invite", members="cat")
    assert "have left" in game.submit("bob", "leave", invitation["name"], verb="leave").answer
    assert "has dan (4). Invited: cat (3)" in game.send("dan", "alliance")


def test_the_master_makes_them_and_a_seat_keeps_them(served, name):
    game, south = Adventurers(served, name), "alliance-0-south"
    assert "only the game master" in game.send("ann", "alliance new North: bob", 422)
    Dashboard(served, name).do("alliance", verb="new", name="South", members="ann, bob")
    game.send("ann", "team before")
    anns = game.thread("ann", "has put you")
    game.gm("option alliances=players")
    assert "alone chooses" in game.send("ann", "alliance invite South: cat", 422)

    game.addresses["eve"] = f"eve.{name}@example.test"
    game.gm(f"replace bob {game.addresses['eve']} as eve")
    PostOffice(served).reply(game.mails("eve")[-1], "yes")
    assert game.said("eve", south) == ["before"]
    assert game.get("bob", f"posts?conversation={south}").status == 404
    assert "may have changed" in flat(game.answer(anns, "Bob, are you there?"))

    game.gm("alliance add South: cat; alliance remove South: ann")
    assert game.reply(game.thread("cat", "has put you"), "after")[0] == [(south, "after", {2, 3})]
    game.gm("alliance dissolve South")
    assert "no secret team" in game.send("cat", "team anyone?", 422)
    assert game.said("cat", south) == ["after"]


def headers(mail):
    own = "To", "Reply-To", "Message-Id", "Date", "Content-Type", "References", "In-Reply-To"
    return {name: str(value) for name, value in mail.message.items() if name not in own}


def test_an_unsigned_post_is_proofread_and_comes_alike_to_all(game):
    mail = game.turn("ann")
    posts, draft = game.deliver(mail.to, str(mail.message["Reply-To"]),
                                with_photo(mail.reply("unsigned The king is dead"), 2000))
    assert not posts and "server's operator" in flat(draft) and "Files cannot" in flat(draft)
    draft = game.answer(draft, "everyone")
    assert game.posted(draft, "yes") == ("newspaper", "The king is dead")
    copies = [game.thread(who, "The king is dead") for who in game.nicks]
    assert [headers(copy) for copy in copies] == [headers(copies[0])] * 4
    assert len({re.sub(r"key:\w+|You are \w+ \(\d", "", copy.text) for copy in copies}) == 1
    assert not re.search(r"\bann\b", copies[1].text + copies[1].html + str(headers(copies[1])))
    assert not list(copies[1].message.iter_attachments())
    (post,) = game.log("bob", "newspaper")
    assert (post["kind"], post["from"]) == ("unsigned", None)
    assert "ann wrote this" in Dashboard(game.service, game.name).get("/timeline").text
    assert "wrote this" not in game.client("bob").send(game.name, "history").text

    # None of these may come out under its writer's name.
    game.send("cat", "say Hear, hear")
    table = game.thread("bob", "Hear, hear")
    for mail, text, word, printed in [
        (copies[1], "Long live the king", "unsigned", "Long live the king"),
        (copies[1], "Say hello to the king", "here", "Say hello to the king"),
        (game.turn("bob"), "unsigned Two\nlines", "yes", "Two\nlines"),
        (table, "anon: I did it", "unsigned", "I did it"),
        (table, "Анонимно: это я", "анонимно", "это я"),
        (table, "unsigned it was me", "yes", "it was me"),
        (game.turn("bob"), "say: (anonymous) not me", "newspaper", "not me"),
    ]:
        assert game.posted(game.answer(mail, text), word) == ("newspaper", printed)
    assert "of its own" in game.send("bob", "roll d6; unsigned Lucky me", 422)
    assert game.submit("bob", "play", send="talk", talk="anon: me again").status == 422
    page = game.submit("bob", "play", "newspaper", send="talk", talk="Extra!")
    assert "Extra!" in page.one(id="posts").text and "bob" not in page.one(id="posts").text
    game.gm("unsigned Comet seen")
    assert {post["kind"] for post in game.log("dan", "newspaper")} == {"unsigned"}

    game.gm("finish")
    assert "ann wrote this" in game.browser("dan").get(f"/games/{game.name}/past?step=1").text
    assert "closed" in flat(game.answer(copies[1], "Too late"))


def test_the_forms_work_on_a_phone(game, screen):
    game.send("ann", "alliance new North: bob; roll 4d6kh3+1: strength")
    screen.resize(PHONE)
    screen.sign_in(game.service.run("login", game.addresses["bob"]))
    screen.open(f"http://127.0.0.1:{game.client('bob').port}/games/{game.name}/talk#conversations")
    screen.click("#alliances summary")
    screen.check()
    screen.follow("button[value=join]")
    screen.wait_for_text("#posts", "bob has joined")
    screen.check()
