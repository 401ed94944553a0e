"""Each conversation is a mail thread, whose digests widen and tell of no talk but the reader's."""

import re
from urllib.parse import unquote

from support.api import Client, fetch
from support.harness import Service, Sink, wait_for, write_mail
from support.pages import port_of, signed_in
from support.post_office import words
from support.talk_day import TalkingGame, hour_of

URL = "https://games.example.test"
PREVIEW = 180


def heard(mails):
    return re.findall(r"said-(\w+)", " ".join(mail.text for mail in mails))


def test_each_conversation_is_a_thread(service, sink):
    game = TalkingGame(service, sink, "remind=0", WEB_PUBLIC_URL=URL)
    wolf, mate = game.wolves
    ann, bob, cat, dan = game.others[:4]
    fan = game.addresses["fan"] = "fan@example.test"
    service.run("gm", "moon", "option", "entry=open")
    service.ingest(write_mail("watch moon", fan))
    service.ingest(sink.next(fan, "confirm").reply("yes"))
    for hour, round in (0, "a"), (5, "b"):
        game.send(ann, f"say said-table{round} <b>&\n\n  indented")
        game.send(mate, f"team said-den{round}")
        game.send(ann, f"tell p{wolf} said-whisper{round}")
        game.send("gm", f"tell p{wolf} said-note{round}")
        if round == "b":
            game.send(bob, f"vote p{ann}")
            game.send(cat, "say said-tablec")
        game.run_to(hour + 5)

    threads = {}
    for mail in game.mails(wolf):
        if heard([mail]):
            threads.setdefault(mail.subject, []).append(mail)
    assert {subject: list(map(heard, zip(mails))) for subject, mails in threads.items()} == {
        "moon: Table talk": [["tablea"], ["tableb", "tablec"]],
        "moon: Private conversation 1": [["dena"], ["denb"]],
        "moon: Private conversation 2": [["whispera"], ["whisperb"]],
        "moon: Private conversation 3": [["notea"], ["noteb"]],
    }
    table, den, whispers, notes = (threads[subject] for subject in sorted(
        threads, key=lambda subject: ("Table" not in subject, subject)))
    for header in "References", "In-Reply-To", "Reply-To":
        values = [{str(mail.message[header]) for mail in mails}
                  for mails in (table, den, whispers, notes, game.mails(wolf)[:1])]
        assert all(len(each) == 1 for each in values) and len(set().union(*values)) == 5

    # A locked screen shows the same of a team's mail as of any other private one.
    shown = {(str(mail.message["From"]), words(mail)[:PREVIEW]) for mail in den + whispers + notes}
    assert len(shown) == 1 and "den" not in str(den[0].message["References"]).lower()
    assert [mail.message["From"].addresses[0].display_name for mail in table] == [
        f"p{ann} via Turnpost", "Turnpost"]
    assert "Everyone in the game will read" in words(table[0])
    assert re.search(rf"Only p{mate}\b.* will get what you write", words(den[0]))
    assert f"p{ann}, Mon 08:00\n| said-tablea <b>&\n| \n|   indented\n" in table[0].text
    assert "said-tablea &lt;b&gt;&amp;<br><br>  indented" in table[0].html
    assert re.search(rf"said-tableb.*p{bob}\b[^|]* votes for p{ann}\b.*said-tablec"
                     rf".*Banishment == p{ann}\b[^:]*: 1 vote", words(table[1]))
    assert heard(game.mails(dan)) == heard(game.mails("gm", "Table")) == [
        "tablea", "tableb", "tablec"]
    assert not heard(game.mails("fan")) and not heard(game.mails(ann, "Private"))

    # What still waits comes with the turn mail, and nothing comes twice.
    game.reply(game.mails(mate, "Table")[-1], "delivery")
    assert "“delivery each”" in words(game.mails(mate)[-1])
    game.reply(den[-1], "said-back")
    game.run_to(11)
    game.reply(game.mails(mate, "Private")[-1], "said-last")
    assert "said-last" in str(Client(service, game.addresses[wolf]).send("moon", "status").json)
    service.run("gm", "moon", "advance")
    game.run_to(12)
    assert heard(game.mails(wolf, "Night 1")) == ["last"]
    assert len(heard(game.mails(wolf))) == len(set(heard(game.mails(wolf)))) == 10
    assert heard(game.mails("fan")) == ["tablea", "tableb", "tablec"]
    assert sorted(heard(game.mails("gm", "Night 1"))) == [
        "back", "dena", "denb", "last", "whispera", "whisperb"]

    # With no quota, the reader chooses.
    game.send(bob, "language ru")
    game.reply(game.mails(bob)[-1], "Доставка сразу.")
    game.send(cat, "language pl")
    game.reply(game.mails(cat)[-1], "wysylka strona")
    assert "tylko na stronie" not in words(game.mails(cat)[-2])
    assert "nawet prywatne" in words(game.mails(cat)[-1])
    game.reply(game.mails("fan")[-1], "delivery each")
    game.send(dan, "delivery sometimes")
    assert "“delivery each”" in words(game.mails(dan, "refused")[0])
    link = re.search(rf"<{URL}(\S+)>", str(table[0].message["List-Unsubscribe"]))[1]
    assert fetch(port_of(service), "POST", link, "List-Unsubscribe=One-Click",
                 {"Content-Type": "application/x-www-form-urlencoded"}).status == 200
    before = {who: len(game.mails(who)) for who in game.addresses}
    for number in range(3):
        game.send(mate, f"say said-{number} " + "long " * 3900 * (number > 0))
    assert [heard([mail]) for mail in game.mails(bob)[before[bob]:]] == [["0"], ["1"], ["2"]]
    assert len(game.mails("fan")) == before["fan"] + 3 and len(game.mails(dan)) == before[dan]
    for number in 3, 4:
        game.send(mate, f"say said-{number} " + "long " * 3900)
    game.run_to(17)
    # A digest that no mail could hold comes in two.
    assert [heard([mail]) for mail in game.mails(dan)[before[dan]:]] == [
        ["0", "1", "2", "3"], ["4"]]
    service.run("gm", "moon", "advance")
    game.rest()
    for who, notice in (cat, "tylko na stronie"), (wolf, "page only"):
        [turn] = game.mails(who)[before[who]:]
        assert not heard([turn]) and notice in words(turn)


def test_the_settings_page_has_the_choice(service, sink):
    game = TalkingGame(service, sink, players=5, SMTP_DAILY_QUOTA=450)
    browser = signed_in(service, game.addresses[1])
    assert "only so many mails a day" in browser.get("/settings").one(id="set-delivery").text
    browser.submit(browser.get("/settings"), {"delivery": "each", "send": "delivery"},
                   id="set-delivery")
    game.send(2, "say said-now")
    assert heard(game.mails(1)) == ["now"] and not heard(game.mails(3))
    game.send(3, "delivery page")
    assert "no web pages" in words(game.mails(3, "refused")[0])


def outsiders_day(service, sink, wolves_talk):
    """All that a villager is sent, with its times, on a quota that the day all but spends."""
    game = TalkingGame(service, sink, "digest=0", SMTP_DAILY_QUOTA=100)
    reader, friend, third, fourth = game.others[:4]
    whisperer = Client(service, game.addresses[fourth])
    for hour in range(0, 24, 2):
        game.run_to(hour + 0.25)
        # The others hear little until the end, so that hidden talk adds to their mail.
        game.send(friend, f"tell p{reader} said-{hour}" if hour < 22 else "say said-22")
        game.run_to(hour + 1)
        if wolves_talk:
            game.send(game.wolves[hour // 2 % 2], "team hidden")
            whisperer.send("moon", f"tell p{third} hidden", phase_id=1)
            game.rest()
        if hour == 20:
            game.send(third, f"tell p{reader} said-21")
        # Answers come out of what is spare, so they would show how much that is.
        if hour >= 14:
            for question in "status", "help", "games":
                game.send(reader, question)
    game.run_to(24.1)
    hidden = sum("hidden" in mail.text for who in game.addresses if who != "gm"
                 for mail in game.mails(who))
    assert (hidden >= 6) == wolves_talk
    assert int(service.sql("SELECT count(*) FROM outbox WHERE is_held AND kind = 'answer'"))
    return game, game.mails(reader)


def test_hidden_talk_changes_no_mail_of_an_outsider(service, sink, tmp_path):
    def seen(mail):
        text = re.sub(r"(?s)\[\[\w+:.*?\]\]|mailto:\S+", "", mail.text)
        return hour_of(mail), mail.subject, str(mail.message["From"]), text

    twin, twin_sink = Service(tmp_path / "twin"), Sink()
    try:
        game, quiet = outsiders_day(service, sink, False)
        _, loud = outsiders_day(twin, twin_sink, True)
    finally:
        twin.close()
        twin_sink.stop()
    assert list(map(seen, loud)) == list(map(seen, quiet))

    # The digests widened, and the last mail before the deadline took all that waited.
    talk = [mail for mail in quiet if heard([mail]) and "Answer" not in mail.subject]
    assert len(talk) == 4 and hour_of(talk[-1]) == 23.5
    assert sorted(map(int, heard(talk))) == [*range(0, 21, 2), 21, 22]
    assert "is not posted" in words(talk[-1]) and talk[-1].text.count("mailto:") == 3

    # Only a link of that mail posts anything.
    address, subject = re.findall(r"mailto:(\S+)\?subject=(\S+)", talk[-1].text)[1]
    game.reply(talk[-1], "said-astray")
    game.deliver(talk[-1].to, address,
                 write_mail("said-linked", talk[-1].to, address, unquote(subject)))
    assert service.sql("SELECT conversation FROM event WHERE message ~ 'said-(astray|linked)'") == (
        "private-%d-%d" % tuple(game.others[:2]))


def test_talk_that_waits_for_the_mail_server_merges_within_its_thread(service, sink):
    game = TalkingGame(service, sink, "digest=0", players=5)
    talker = Client(service, game.addresses[1])
    service.stop()
    service.settings["SMTP_PAUSED"] = "on"
    service.serve()
    talker.port = port_of(service)
    for number, opening in enumerate(["say", "tell p2", "say", "say", "tell p2"]):
        game.stop_clock_at(game.now + 100)
        talker.send("moon", f"{opening} said-{number}", phase_id=1)
        wait_for(lambda: service.sql("SELECT count(talk_due_at) FROM member") == "0", "the digests")
    service.stop()
    del service.settings["SMTP_PAUSED"]
    service.serve()
    service.drain()
    assert [(mail.subject, heard([mail])) for mail in game.mails(2)[1:]] == [
        ("moon: Table talk", ["0", "2", "3"]), ("moon: Private conversation 1", ["1", "4"])]
