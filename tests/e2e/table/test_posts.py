"""Replies in conversations, the orders in them, and drafts."""

import html
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from support.api import Client
from support.harness import ADDRESS, MASTER, free_port, write_mail
from support.talkers import NICKS, Talkers, flat

FORGED = {"Authentication-Results": "mx.test; dmarc=fail header.from=example.test"}


@pytest.fixture(scope="module")
def settings():
    return {"LMTP_LISTEN": f"127.0.0.1:{free_port()}", "LIMITS_ANSWERS_PER_HOUR": 1000}


@pytest.fixture
def game(served, name):
    """The table and the wolves' channel have each had a post."""
    game = Talkers(served, name)
    game.wolf, game.mate = game.holders("Werewolf")
    (game.seer,), (game.doctor,) = game.holders("Seer"), game.holders("Doctor")
    game.one, game.two, game.three, _ = game.holders("Villager")
    assert game.posted(game.turn(game.three), "say Good morning") == ("table", "Good morning")
    assert game.posted(game.turn(game.mate), "team Hungry?") == ("team-Den", "Hungry?")
    return game


def private(*nicks):
    return "private-" + "-".join(str(seat) for seat, nick in enumerate(NICKS, 1) if nick in nicks)


def words_offered(draft):
    return re.findall(r"“(\w+)” sends it", flat(draft))


def tap(game, mail, word):
    """Sends what the button's link holds, as a new mail."""
    links = [urlsplit(html.unescape(link)) for link in re.findall('href="(mailto:.*?)"', mail.html)]
    (link,) = [link for link in links if parse_qs(link.query)["body"][0].split()[0] == word]
    fields, to = parse_qs(link.query), unquote(link.path)
    raw = write_mail(fields["body"][0], mail.to, to, fields["subject"][0])
    return game.deliver(mail.to, to, raw)


def test_a_reply_is_a_post_for_the_readers_of_its_conversation(game):
    table, den = game.thread(game.wolf, "Good morning"), game.thread(game.wolf, "Hungry?")
    for text in "Wait, what?", "I don't trust Bob.\n\nEnd.\nThanks", "yes", "Team, listen":
        assert game.posted(table, text) == ("table", text)
    assert game.posted(den, "say nothing of it") == ("team-Den", "say nothing of it")
    assert game.posted(den, "Team meeting at nine") == ("team-Den", "Team meeting at nine")
    assert game.posted(table, "team kill Bob") == ("team-Den", "kill Bob")
    assert game.posted(den, "say: I am a villager") == ("table", "I am a villager")
    assert "Day 1" in game.answer(table, "status").text
    assert "delivery digest" in flat(game.answer(table, "Unsubscribe"))
    posts, answer = game.reply(table, "I need time to think.\n\nwait")
    assert posts == [("table", "I need time to think.", set())] and "deadline" in answer.text
    assert not words_offered(game.answer(table, "away 999"))
    holiday = "I'm away until Monday with limited access to email"
    assert game.posted(game.answer(table, holiday), "table") == ("table", holiday)
    assert "no text" in flat(game.answer(table, ""))

    def under_quote(mail, text):
        raw = mail.reply(text, quote=False, headers={"Date": None})
        ((_, posted, _),), _ = game.deliver(mail.to, str(mail.message["Reply-To"]), raw)
        return posted

    assert under_quote(table, (
        "On Monday, Turnpost <turns@example.test> wrote:\n> bob, 10:15\n> | I need time\n"
        "> | to think.\n\nTake it.\n\n> say nothing of it\n\nOr not.\n\n> You are a Werewolf\nHm."
    )) == "> I need time to think.\nTake it.\n\nOr not.\n\nHm."
    whole = "".join(f"> {line}\n" for line in table.text.splitlines())
    assert under_quote(table, f"{whole}\nAnd to you") == "And to you"
    assert under_quote(den, "> say nothing of it\nAgreed") == "> say nothing of it\nAgreed"

    # Two responders answer each other, until neither has a new post to answer.
    desks = [game.thread(nick, "Good morning") for nick in (game.one, game.two)]
    ticket = "Case #A{}"
    for number in range(6):
        assert game.posted(desks[number % 2], ticket.format(number))[0] == "table"
    for desk in desks:
        held = game.answer(desk, ticket.format(6))
        assert "automatic reply" in flat(held)
        held = game.answer(held, ticket.format(7))
    assert game.posted(game.answer(desk, ticket.format(8)), "yes") == ("table", ticket.format(8))
    assert game.posted(desk, "That was my helpdesk") == ("table", "That was my helpdesk")

    held = game.answer(den, "say I trust the seer")
    assert game.posted(held, "table") == ("table", "I trust the seer")
    held = game.answer(den, f"Tell {game.one} you are the doctor")
    assert game.posted(held, "here") == ("team-Den", f"Tell {game.one} you are the doctor")
    held = game.answer(table, "Nice day.\ntema let us eat the seer")
    assert "fewer readers" in flat(held) and "eat the seer" in flat(held)
    assert game.posted(game.answer(table, "Wolves, the seer next"), "wolves")[0] == "team-Den"
    held = game.answer(game.thread(game.one, "Good morning"), "team kill Bob")
    assert "no secret team" in flat(held) and "kill Bob" in flat(held)

    turn, trio = game.turn(game.one), private(game.one, game.two, game.three)
    assert game.posted(turn, f"tell {game.two}, {game.three}: Us three?") == (trio, "Us three?")
    assert game.posted(game.thread(game.two, "Us three?"), "Deal") == (trio, "Deal")
    assert game.posted(turn, f"tell {game.two} {game.three} is lying") == (
        private(game.one, game.two), f"{game.three} is lying")
    notes, _ = game.posted(turn, "gm May I?")
    assert game.posted(game.thread("gm", "May I?"), "Start packing") == (notes, "Start packing")
    assert game.posted(game.thread(game.one, "Start packing"), "Thanks") == (notes, "Thanks")
    game.answer(game.thread("gm", "May I?"), f"set role {game.one} = Seer\nThere you are")

    # An address book offers the conversation's address for a new mail.
    address = str(table.message["Reply-To"])
    posts, answer = game.deliver(table.to, address, write_mail("As a wolf", table.to, address))
    assert not posts and words_offered(answer) == ["table", "team", "master"]
    for options in {"sender": "work@example.test"}, {"headers": FORGED}:
        question = game.answer(table, "From elsewhere", **options)
        assert "The table" in flat(question)
        game.answer(question, "What is this about")
        assert game.reply(question, "yes")[0] == [("table", "From elsewhere", set())]

    # A recruit has not heard what the team said before.
    game.gm(f"set role {NICKS.index(game.three) + 1} = Werewolf")
    game.posted(game.answer(den, "Welcome"), "yes")
    assert under_quote(game.thread(game.mate, "Welcome"), "> say nothing of it\nSure") == "Sure"
    game.gm(f"set role {NICKS.index(game.three) + 1} = Villager")

    game.gm(f"kill {game.wolf}")
    held = game.answer(table, "It was my mate")
    assert words_offered(held) == ["dead", "master"]
    assert "my mate" in flat(game.answer(den, "Avenge me, my mate"))
    table = game.thread(game.two, "Good morning")
    game.gm(f"replace {game.two} bot")
    assert "Am I out" in flat(game.answer(table, "Am I out"))
    assert not words_offered(game.reply(game.thread("gm", "Good morning"), "announce: Hi")[1])
    game.gm("finish")
    assert game.posted(game.thread(game.one, "Good morning"), "Good game") == ("table", "Good game")


def test_a_public_vote_in_a_post_counts_and_a_secret_order_holds_it(game):
    table = game.thread(game.one, "Good morning")
    for text, target in [
        (f"He was far too quiet.\nVote: {game.wolf}", game.wolf),
        (f"So **vote {game.mate}** and see who squeals", game.mate),
        (f"I was wrong. Vote {game.seer}.", game.seer),
        (f"vote {game.two}", game.two),
    ]:
        posts, receipt = game.reply(table, text)
        assert posts == [("table", text, set())] and target in receipt.sheet
    for text in f"I still think so.\nVote: {game.two}", f"Why would I vote {game.wolf}?":
        assert game.posted(table, text) == ("table", text)
    posts, question = game.reply(game.thread(game.wolf, "Hungry?"), f"Your move. Vote {game.two}.")
    assert posts[0][0] == "team-Den" and "confirm" in question.subject

    game.gm("advance")
    doctor = game.thread(game.doctor, "Good morning")
    secret = f"Sleep well, everyone.\nProtect {game.one}"
    held = game.answer(doctor, secret)
    harmless = game.answer(doctor, "GM, may I?")
    assert "secret order" in flat(held)
    assert (held.subject, flat(held)[:300]) == (harmless.subject, flat(harmless)[:300])
    assert game.one in game.answer(held, "yes").sheet
    held = game.answer(doctor, secret)
    assert game.posted(held, "table") == ("table", secret)
    held = game.answer(game.turn(game.seer), f"say I investigate {game.one}")
    assert "secret order" in flat(held)
    assert game.one in game.answer(game.turn(game.seer), f"use {game.one}").sheet

    posts, question = game.reply(game.thread(game.wolf, "Hungry?"), f"Very. Kill {game.one}")
    assert posts[0][0] == "team-Den" and game.one in game.answer(question, "yes").sheet
    receipt = game.answer(game.turn(game.mate), f"Kill {game.one}, he talks too much")
    assert words_offered(receipt) == ["team", "master"]
    assert "secret order" in flat(game.answer(receipt, "table"))

    plan = f"Shall we kill {game.three}?"
    assert words_offered(game.answer(game.turn(game.wolf), plan)) == ["team", "master"]
    assert game.posted(game.thread(game.wolf, "Hungry?"), plan) == ("team-Den", plan)
    game.reply(game.turn(game.one), f"tell {game.wolf} Still awake?")
    for words in "Good morning", "Still awake?":
        assert game.posted(game.answer(game.thread(game.wolf, words), plan), "team")[1] == plan


def test_prose_in_a_reply_to_turn_mail_comes_back_as_a_draft(game, served):
    turn, text = game.turn(game.wolf), "I don't trust Bob"
    draft, other = game.answer(turn, text), game.answer(game.turn(game.one), text)
    assert "refused" not in draft.subject and text in flat(draft)
    assert words_offered(draft) == ["table", "team", "master"]
    assert words_offered(other) == ["table", "master"]
    assert (draft.subject, flat(draft)[:300]) == (other.subject, flat(other)[:300])
    assert tap(game, draft, "team") == (game.posts()[-1:], None)
    assert game.posts()[-1][:2] == ("team-Den", text)
    assert "has been sent" in flat(game.answer(draft, "table"))
    other = game.answer(other, "yes")
    assert game.posted(other, "Всем, пожалуйста!\n\nSent from my iPhone") == ("table", text)

    argument = f"Vote {game.one}, he's been way too quiet"
    receipt = game.answer(turn, argument)
    assert game.one in receipt.sheet
    assert game.posted(receipt, "To the table please") == ("table", argument)
    assert game.reply(game.answer(turn, text), "No thanks") == ([], None)
    draft = game.answer(turn, f"Too quiet.\n\nVote: {game.two}\n\nI mean it.")
    assert game.posted(draft, "table") == ("table", "Too quiet.\n\nI mean it.")
    for wish in "Good luck all!", "Всем привет", "Ja też", "I want out.":
        assert game.posted(game.answer(turn, wish), "table") == ("table", wish)
    draft = game.answer(turn, text)
    for thanks in "Thanks all!", "Thank you, everyone", "Всем спасибо", "Dzięki wszystkim":
        draft = game.answer(draft, thanks)
    assert game.posted(draft, "Table, thanks") == ("table", text)
    for thanks in "Thanks!", "👍", "Thanks, got it 👍", "Thanks all":
        assert game.reply(receipt, thanks) == game.reply(turn, thanks) == ([], None)
    assert game.reply(turn, "Thank you", "work@example.test") == ([], None)
    assert "cast your vote" not in game.turn("gm").text
    assert "The players are making their choices" in game.turn("gm").text
    assert game.posted(game.answer(game.turn("gm"), "Play nicely"), "table")[0] == "table"

    draft = game.answer(turn, "The seer is next")
    game.gm(f"set role {NICKS.index(game.two) + 1} = Werewolf")
    again = game.answer(draft, "team")
    assert game.two in flat(again) and game.posted(again, "yes")[1] == "The seer is next"

    draft = game.answer(turn, text)
    served.sql("UPDATE draft SET expires_at = service_now()")
    assert "expired" in flat(game.answer(draft, "table"))
    game.answer(game.turn(game.one), "Forget me")
    game.gm("finish")
    served.run("forget", game.addresses[game.one])
    assert served.sql("SELECT count(*) FROM draft WHERE content LIKE '%Forget me%'") == "0"
    game.gm("delete")
    assert served.sql("SELECT count(*) FROM draft WHERE content LIKE '%trust Bob%'") == "0"


def test_a_program_reads_and_writes_conversations(game, served):
    wolf, villager = (Client(served, game.addresses[who]) for who in (game.wolf, game.one))
    path = f"/games/{game.name}"

    def post(client, conversation, text, **more):
        return client.call("POST", f"{path}/posts", {
            "phase_id": client.view(game.name)["phase_id"], "conversation": conversation,
            "text": text, **more})

    table, den, notes = wolf.call("GET", f"{path}/conversations").json["conversations"]
    assert den["name"] == "team-Den" and game.mate in den["who_reads"]
    assert post(wolf, "team-Den", "status", readers=den["readers"]).status == 200
    listed = wolf.call("GET", f"{path}/posts?conversation=team-Den").json["posts"]
    assert [(each["from"], each["text"]) for each in listed] == [
        (game.mate, "Hungry?"), (game.wolf, "status")]
    assert post(villager, "table", f"Sorry.\nVote: {game.wolf}").json["sheet"]
    for real, unreal in ("team-Den", "team-Nest"), (notes["name"], "notes-99"):
        assert post(villager, real, "Hi").text == post(villager, unreal, "Hi").text
        assert villager.call("GET", f"{path}/posts?conversation={real}").status == 404
    assert post(wolf, "table", "Hi", readers=7).status == 400

    game.gm(f"set role {NICKS.index(game.two) + 1} = Werewolf")
    assert post(wolf, "team-Den", "Between us two", readers=den["readers"]).status == 422
    assert wolf.send(game.name, "team Between us two").status == 422
    game.gm(f"kill {game.two}; advance")
    assert post(wolf, "table", f"Kill {game.one}").status == 422
    assert [text for _, text, _ in game.posts(4)] == []
    assert post(wolf, "table", f"Kill {game.one}", as_text=True).json["sheet"] == []


def test_who_may_write_where_in_a_lobby_and_under_a_master_who_plays(served, name):
    game = Talkers(served, name, "blind=on", f"--player=boss={MASTER}", "entry=open", start=False)
    draft = game.answer(game.mails("ann")[-1], "When do we begin?")
    assert words_offered(draft) == ["table", "master"]
    assert game.posted(draft, "table") == ("table", "When do we begin?")
    assert game.posted(game.thread("bob", "When do we begin?"), "Soon") == ("table", "Soon")

    game.addresses["fan"] = fan = f"fan.{name}@example.test"
    game.reply(game.deliver(fan, ADDRESS, write_mail(f"watch {name}", fan))[1], "yes")
    game.gm("start")
    assert not words_offered(game.answer(game.mails("fan")[-1], "Bob looks guilty"))
    assert Client(served, fan).call("POST", f"/games/{name}/posts", {
        "phase_id": 1, "conversation": "table", "text": "Boo"}).status == 422
    master = Client(served, MASTER).call("GET", f"/games/{name}/conversations?as=master")
    assert [each["name"] for each in master.json["conversations"]] == ["table"]
    game.posted(game.turn("cat"), "gm A question")
    game.posted(game.turn("cat"), "tell boss A secret")
    assert game.thread("gm", "A question").subject != game.thread("gm", "A secret").subject

    key_file = served.folder.with_name(f"{name}.key")
    public = re.search(r"\b[0-9a-f]{64}\b", served.run("keygen", "--key", key_file))[0]
    game.reply(game.answer(game.turn("bob"), f"pin {public}"), "yes")
    refusal = game.answer(game.thread("bob", "When do we begin?"), "Is this me?")
    assert "not signed" in flat(refusal) and "Is this me?" in flat(refusal)
    assert not words_offered(refusal)
