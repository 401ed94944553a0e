"""One player's messages, good and bad, and what each is answered."""

import email.utils
import re
import time
import urllib.parse
from html import unescape

import pytest
from support.harness import ADDRESS, MASTER, wait_for, write_mail


class Game:
    def __init__(self, served, name, *options, players=4):
        self.service, self.sink, self.name = served, served.sink, name
        self.players = served.new_game(name, *options, players=players)
        self.turns = {seat: self.sink.next(to, "Day 1") for seat, to in self.players.items()}

    def deliver(self, raw, seat=1):
        """Returns the one answer that the message gets."""
        self.service.ingest(raw)
        self.service.drain()
        assert len(self.sink.unread(self.players[seat])) == 1
        return self.sink.next(self.players[seat])

    def send(self, text, seat=1, **options):
        return self.deliver(self.turns[seat].reply(text, **options), seat)

    def deliver_unanswered(self, raw, *flags):
        self.service.drain()
        before = len(self.sink.mails)
        self.service.ingest(raw, *flags)
        self.service.drain()
        assert len(self.sink.mails) == before

    def facts(self):
        return self.service.facts(self.name)


@pytest.fixture
def game(served, name):
    return Game(served, name)


def test_a_turn_mail_has_its_headers_and_its_key_three_times(game):
    mail = game.turns[1]
    headers = mail.message
    assert headers["From"].addresses[0].addr_spec == ADDRESS
    assert str(headers["Reply-To"]) == ADDRESS.replace("@", f"+{mail.key}@")
    assert mail.key in headers["Message-ID"] and mail.key in mail.html
    assert mail.key not in headers["References"]
    assert headers["Auto-Submitted"] and headers["List-Id"] and not headers["List-Unsubscribe"]
    assert "How this game works" in mail.text and "://" not in mail.text
    assert game.send("pass").message["References"] == headers["References"]


def test_any_one_copy_of_the_key_is_enough(game):
    mail, sender = game.turns[1], game.players[1]
    ways = [
        write_mail("go war", sender.upper(), str(mail.message["Reply-To"]).upper()),
        write_mail("go info", sender, headers={"In-Reply-To": mail.message["Message-ID"].strip()}),
        write_mail(f"go bridge\n\n> [[key:{mail.key}]]", sender),
    ]
    assert [game.deliver(raw).sheet for raw in ways] == ["go war", "go info", "go bridge"]


def test_a_ready_made_link_sends_a_legal_order(game):
    link = urllib.parse.urlsplit(unescape(re.search('href="(mailto:.*?)"', game.turns[1].html)[1]))
    body = urllib.parse.parse_qs(link.query)["body"][0]
    assert game.deliver(write_mail(body, game.players[1])).sheet == game.turns[1].example


def test_a_sheet_is_replaced_or_added_to(game):
    assert game.send("GO war").sheet == "go war"
    assert game.send("also train").sheet == "go war; train"
    assert game.send("status").sheet == "go war; train"
    receipt = game.send("go council; accuse P3 yellow white")
    assert "dropped: go war; train" in receipt.text
    assert receipt.sheet == "go council; accuse p3 yellow white"
    assert game.facts()["sheet 1"] == "go council; accuse 3 yellow white"


@pytest.mark.parametrize("text, told", [
    ("", "no order or command"),
    ("go info; vote 9", "“vote 9”"),
    ("go council; accuse p9 blue white", "written: go council; accuse SEAT COLOUR COLOUR"),
    ("go info\ntrain", "nearest legal order is: go war; train"),
    ("go brig\nsay hello", "“go brig”"),
    ("go info\ntell nobody hello", "No seat is called"),
    ("say hello\ngo info", "Nothing was passed on"),
    ("go info\n" + "chat\n" * 500, "limit of 500"),
], ids=lambda value: value[:20])
def test_a_bad_message_is_refused_and_changes_nothing(game, text, told):
    game.send("go war")
    before = game.facts()
    refusal = game.send(text)
    assert "refused" in refusal.subject and told in refusal.text
    assert refusal.sheet == "go war"
    assert game.facts() == before
    assert not game.sink.unread(game.players[2])


def test_words_that_are_no_order_come_back_and_change_nothing(game):
    game.send("go war")
    before = game.facts()
    for text in "dance", "advance":
        draft = game.send(text)
        assert f"Your draft:\n  | {text}" in draft.text and draft.sheet == "go war"
    assert game.facts() == before and not game.sink.unread(game.players[2])


def test_our_own_mail_quoted_with_no_marks_gives_no_order(game):
    assert "no order or command" in game.send(game.turns[1].text, quote=False).text
    game.service.ingest(game.turns[1].reply(f"say hello\n\n{game.turns[1].text}", quote=False))
    heard = game.sink.next(game.players[2], "Table talk")
    assert "\n| hello\n\n" in heard.text and "Your hand" not in heard.text


def test_a_message_delivered_again_changes_nothing(game):
    first = game.turns[1].reply("go war")
    game.deliver(first)
    game.send("go info")
    game.deliver_unanswered(b"Received: by another.example.test\r\n" + first)
    assert game.facts()["sheet 1"] == "go info"


def test_the_later_date_stands_but_no_date_counts_as_after_its_arrival(game):
    def dated(seconds):
        return {"Date": email.utils.formatdate(time.time() + seconds)}

    game.send("go war", headers=dated(-60))
    assert "later ones stand" in game.send("go info", headers=dated(-120)).text
    game.send("go bridge", headers=dated(86400))
    assert game.send("go armory", headers={"Date": None}).sheet == "go armory"


def test_a_past_phase_takes_no_orders_but_other_commands(game):
    game.service.run("gm", game.name, "advance")
    game.sink.next(game.players[1], "crisis")
    refusal = game.send("go war")
    assert "phase that has passed" in refusal.text and "Day 1, crisis phase" in refusal.text
    assert "sheet 1" not in game.facts()
    assert "say TEXT" in game.send("help").text
    assert game.deliver(refusal.reply("pass")).sheet == "pass"


def test_a_wrong_key_is_refused_to_a_player_and_unanswered_to_a_stranger(game):
    key = game.turns[1].key
    wrong = ADDRESS.replace("@", f"+{'b' if key[0] == 'a' else 'a'}{key[1:]}@")
    assert "not valid" in game.deliver(write_mail("go war", game.players[1], wrong)).text
    assert "no reply key" in game.deliver(write_mail("dance", game.players[1])).text
    game.deliver_unanswered(write_mail("go war", "stranger@example.test", wrong))
    assert re.search(r"message \d+: stranger", game.service.log)
    assert "sheet 1" not in game.facts()


def test_another_from_changes_nothing_until_the_registered_address_says_yes(game):
    other = f"phone.{game.name}@example.test"
    question = game.send("go war", sender=other, headers={"Cc": other, "Reply-To": other})
    assert other in question.text and "sheet 1" not in game.facts()
    game.deliver_unanswered(question.reply("yes", sender="third@example.test"))
    assert "from this very address" in game.deliver(question.reply("yes", sender=other)).text
    assert game.deliver(question.reply("Yes!\nNo idea why")).sheet == "go war"
    assert "already been answered" in game.deliver(question.reply("yes")).text
    offer, = game.sink.to(other)
    assert "go war" not in offer.text
    game.service.ingest(offer.reply("yes"))
    assert game.send("go info", sender=other).sheet == "go info"
    assert "go info" not in "".join(mail.text for mail in game.sink.to(other))


def test_orders_under_a_yes_or_a_no_are_taken_too(game):
    question = game.send("go war", sender="a@example.test")
    assert game.deliver(question.reply("yes\nalso train")).sheet == "go war; train"
    game.service.ingest(game.sink.next("a@example.test").reply("yes"))
    question = game.send("go info\nresign")
    assert "leave this game" in question.text and "orders" in question.text
    assert game.deliver(question.reply("No, sorry.\ngo bridge")).sheet == "go bridge"
    assert game.deliver(question.reply("go armory", "a@example.test")).sheet == "go armory"
    assert "no reply key" in game.deliver(write_mail("help; go war", game.players[1])).text


def test_a_full_disk_is_waited_out_and_a_fault_of_ours_is_told(game):
    def record_fails_with(state):
        game.service.sql(
            "CREATE OR REPLACE FUNCTION trouble() RETURNS trigger LANGUAGE plpgsql AS"
            f" $$ BEGIN RAISE SQLSTATE '{state}'; END $$; DROP TRIGGER IF EXISTS trouble ON record;"
            " CREATE TRIGGER trouble BEFORE INSERT ON record EXECUTE FUNCTION trouble()"
        )

    try:
        record_fails_with("53100")
        game.service.ingest(game.turns[1].reply("go war"), status=75)
        wait_for(lambda: game.service.sql(
            "SELECT attempts FROM inbox WHERE outcome IS NULL") == "0", "the attempt to be excused")
        record_fails_with("22000")
        game.service.sql("UPDATE inbox SET attempts = 9 WHERE outcome IS NULL")
        assert "fault of ours" in game.sink.next(game.players[1], "refused").text
    finally:
        game.service.sql("DROP TRIGGER trouble ON record")


def test_one_seats_key_does_nothing_from_anothers_address(game):
    assert "confirm" in game.send("go war", sender=game.players[2]).subject
    assert not {"sheet 1", "sheet 2"} & set(game.facts())
    assert not game.sink.unread(game.players[2])


def test_a_broken_or_oversized_message_is_refused(game):
    sound = game.turns[1].reply("go war")
    assert "damaged" in game.deliver(b"Cc: " + b"g:" * 60000 + b"\r\n" + sound).text
    assert "41943040 bytes" in game.deliver(sound + b"padding\r\n" * 4700000).text
    game.deliver_unanswered(b"")
    game.deliver_unanswered(bytes(range(256)) * 4)
    assert "sheet 1" not in game.facts()
    assert game.deliver(sound).sheet == "go war"


def test_machines_get_no_answer_and_give_no_orders(game):
    mail = game.turns[1]
    game.deliver_unanswered(mail.reply("go war", headers={"Auto-Submitted": "auto-replied"}))
    game.deliver_unanswered(mail.reply("go war"), "--sender", "")
    game.deliver_unanswered(mail.raw)
    assert "sheet 1" not in game.facts()
    assert game.send("I am out of the office,\ngo bridge").sheet == "go bridge"


def test_a_bounce_is_told_to_the_game_master_once(game):
    headers = game.turns[2].raw.decode().partition("\r\n\r\n")[0]
    bounce = f"Delivery to {game.players[2]} failed permanently: 550 no such user\n\n{headers}"

    def bounced():
        return write_mail(bounce, "MAILER-DAEMON@example.test", subject="Undelivered Mail")

    game.service.ingest(bounced(), "--sender", "")
    assert game.players[2] in game.sink.next(MASTER, f"{game.name}: An address").text
    game.deliver_unanswered(bounced(), "--sender", "")


def test_talk_reaches_its_audience_alone_and_stays_text(served, name):
    game = Game(served, name, players=6)
    cyborgs = [seat for seat, mail in game.turns.items() if "- You are a cyborg" in mail.text]
    human, other = sorted(set(game.players) - set(cyborgs))[:2]

    def hearers(text, seat):
        served.ingest(game.turns[seat].reply(text))
        served.sink.next(game.players[expected[0]], "Private conversation")
        served.drain()
        return [seat for seat, to in game.players.items()
                if any(text.split()[-1] in mail.text for mail in served.sink.to(to))]

    expected = cyborgs[1:]
    assert hearers("team tonight", cyborgs[0]) == cyborgs[1:]
    expected = [other]
    assert hearers(f"tell p{other} whisper", human) == [other]
    assert "no secret team" in game.send("team anyone", human).text

    served.ingest(game.turns[human].reply("say <b>bold</b> {{key_mark}}\nSubject: two"))
    heard = served.sink.next(game.players[other], "Table talk")
    assert "<b>bold</b> {{key_mark}}\n| Subject: two" in heard.text
    assert "&lt;b&gt;bold" in heard.html and "<b>bold" not in heard.html
    history = game.send("history", other).text
    assert "whisper" in history and "bold" in history and "tonight" not in history
    assert served.sql("SELECT count(*) FROM record WHERE entry ~ 'whisper|tonight'") == "0"


def test_rekey_voids_the_old_keys(game):
    fresh = game.send("rekey")
    assert "not valid" in game.send("go war").text
    assert game.deliver(fresh.reply("go war")).sheet == "go war"


def test_where_the_trusted_host_has_spoken_it_alone_is_believed(service, sink, name):
    service.settings["MAIL_TRUSTED_HOST"] = "mx.service.test"
    service.init("--smtp", sink.url)
    service.serve()
    service.sink = sink
    game = Game(service, name)

    def checked_by(result):
        return game.deliver(
            f"Authentication-Results: mx.service.test; dmarc={result}\r\n"
            "Authentication-Results: elsewhere.test; dmarc=fail\r\n".encode()
            + game.turns[1].reply("go war")
        )

    assert "forged" in checked_by("fail").text
    assert "sheet 1" not in game.facts()
    assert checked_by("pass").sheet == "go war"


def test_a_responder_is_stopped_by_the_caps(service, sink, name):
    service.settings.update(LIMITS_ANSWERS_PER_HOUR=3, LIMITS_UNVERIFIED_PER_DAY=2,
                            LIMITS_ALL_UNVERIFIED_PER_DAY=4)
    service.init("--smtp", sink.url)
    service.serve()
    service.sink = sink
    game = Game(service, name)

    subjects = [game.send("Ticket 7", sender=f"desk{n}@example.test").subject for n in range(4)]
    assert ["No more" in subject for subject in subjects] == [False, False, False, True]
    assert game.send("go war").sheet == "go war"
    game.deliver_unanswered(game.turns[1].reply("go war"))
    service.ingest(game.turns[2].reply("say Good morning"))
    thread = sink.next(game.turns[1].to, "Table talk")
    service.ingest(thread.reply("My case.\nGM, may I?"))
    assert "My case." in sink.next(game.turns[1].to, "Where shall").text
    for text in "Red", "Green", "Blue", "Mauve":
        service.ingest(thread.reply(text))
    held = " ".join(sink.next(game.turns[1].to, "Where shall").text.split())
    assert "very often" in held and "Mauve" in held

    for number in [0, 0, 0, 1, 2, 3, 4]:
        service.ingest(write_mail("help", f"robot{number}@example.test"))
    service.drain()
    assert [len(sink.to(f"robot{n}@example.test")) for n in range(5)] == [2, 1, 1, 0, 0]
