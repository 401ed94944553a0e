"""A campaign's sheets and reports, by mail and on the command line."""

import hashlib
import os
import re
from pathlib import Path

import pytest

from support.campaigns import Campaign, files_of, fill, tree, unzipped, zipped
from support.harness import MASTER
from support.post_office import words

SHEET = """#atlantis 3 "Łódź"

unit 12
    move n ne ; then wait
\tstudy combat
> 5 men: retreat

--
status
end
vote Bob
#end
"""
MAP = b"\x89PNG\r\n\x1a\n\0map"


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ANSWERS_PER_HOUR": 1000}


@pytest.fixture
def game(served, name, tmp_path):
    return Campaign(served, name, tmp_path)


def test_a_whole_game_by_mail_that_verifies(game, served, tmp_path):
    receipt = game.send(1, SHEET)
    assert "Orders received" in receipt.subject and SHEET in receipt.text
    assert "12 lines" in words(receipt) and "atlantis" not in receipt.text[:200]
    game.send(2, "Here they are.", {"turn1.txt": b"dig\r\n\r\n  deep\r\n", "map.png": MAP})
    before = len(game.mails(1))

    game.gm("advance")
    closing = game.latest("gm")
    assert "Turn 1 is closed" in closing.subject and SHEET in closing.text
    assert unzipped(closing) == game.collect() == {
        "seats.tsv": b"1\tp1\tnew\n2\tp2\tnew\n", "orders/1.txt": SHEET.encode(),
        "orders/2.txt": b"dig\n\n  deep\n", "orders/2/map.png": MAP,
        "orders/2/note.txt": b"Here they are.\n"}
    assert served.sql(f"SELECT deadline IS NULL FROM game WHERE name = '{game.name}'") == "t"
    assert "until its reports are released" in game.gm("advance", status=1)
    assert "The turn is closed" in words(game.send(2, "dig deeper"))

    drafts = game.send("gm", "report p1:\nYou found gold.\n\n  end\nreport all markdown: **Rain**")
    assert "No report yet for turn 1: p2 (2)." in words(drafts)
    assert "You found gold." in game.send("gm", "preview p1").text
    question = game.send("gm", "release")
    assert "confirm" in question.subject and "for p2" in words(question)
    game.send("gm", "report p2", {"message.md": b"# Mud\n", "secret.png": MAP}, to=closing)
    assert len(game.mails(1)) == before
    game.send("gm", "release", to=closing)

    first, second = game.latest(1), game.latest(2)
    assert "Turn 2" in first.subject and "\nYou found gold.\n\n  end\n" in first.text
    assert "<strong>Rain</strong>" in first.html and "<h1>Mud</h1>" in second.html
    assert files_of(second) == {"secret.png": MAP} and not files_of(first)
    assert "gold" not in game.post.heard(game.addresses[2])
    assert not {"Mud", "secret.png", "dig"} & set(game.post.heard(game.addresses[1]).split())

    game.send("gm", "correct p1: You found lead.")
    correction = game.latest(1)
    assert "Corrected report of turn 1" in correction.subject and "lead" in correction.text
    assert "Orders received" in game.send(1, "sell the lead").subject
    game.send("gm", "advance")
    game.send("gm", "report all: The end.")
    game.send("gm", "yes", to=game.send("gm", "winners p1 and p2; release"))
    last = game.latest(1)
    assert "The winners: " in words(last) and "p2 (2)" in words(last)
    assert "The end." in last.text and "corrected one or more reports" in words(game.latest(2))

    past = game.send(1, "reports")
    assert unzipped(past) == {"turn-1/reports/1/message.txt": b"You found lead.\n",
                              "turn-1/reports/all/message.md": b"**Rain**\n",
                              "turn-2/reports/all/message.txt": b"The end.\n"}
    kept = fill(tmp_path / "kept", {"last.eml": last.raw, "first.eml": first.raw,
                                    "receipt.eml": receipt.raw, "map.png": MAP, **files_of(past)})
    game.collect("--turn", 1)
    said = served.run("verify", kept / "last.eml", *kept.iterdir(), tmp_path / "collected")
    assert "is the word of the game master" in said and said.endswith("Verified.\n")
    assert "corrected the report of turn 1 for 1" in said
    assert said.count("have the recorded hashes") == 5

    assert b"found gold" in first.raw
    forged = fill(tmp_path / "forged", {
        "a.eml": first.raw.replace(b"found gold", b"found iron"), "b.txt": b"You found iron.\n",
        "c.zip": zipped({"turn-1/reports/2/message.txt": b"You found lead.\n"})})
    for path in forged.iterdir():
        complaint = served.run("verify", kept / "last.eml", kept / "first.eml", path, status=1)
        assert "differs from every" in complaint or "another seat" in complaint


def test_typed_text_never_wipes_a_sheet_unasked(game, served):
    long = "".join(f"unit {number}\n" for number in range(300))
    assert game.send(1, "thanks!") is None
    assert "Orders received" in game.send(1, long).subject
    for text in ["thanks!", "Thank you,\np1", "ok", "👍", "", "yes", "status", "Good luck all",
                 "wait\nend", "Sounds good, see you on Friday", "Спасибо!"]:
        game.send(1, text, to=game.mails(1)[0])
    assert game.collect()["orders/1.txt"] == long.encode()

    question = game.send(1, "buy 3 horses")
    assert "300 lines" in words(question) and "Your sheet has not changed" in words(question)
    assert "301 lines" in words(game.send(1, "also"))
    assert "302 lines" in words(game.send(1, "also: sell 2 cows"))
    assert game.collect()["orders/1.txt"] == f"{long}buy 3 horses\nsell 2 cows\n".encode()

    game.send(1, "flee")
    assert "has not changed" in words(game.send(1, "Yes, I accept the treaty.\nmarch north"))
    game.send(1, "no")
    game.send(1, "hide", {"map.png": MAP})
    assert "takes the place of" in words(game.send(1, "yes"))
    assert game.collect()["orders/1.txt"] == b"hide\n"
    game.send(1, "sheet:\nstatus")
    assert game.collect()["orders/1.txt"] == b"status\n"
    assert game.collect()["orders/1/map.png"] == MAP
    game.send(1, "discard map.png")
    assert "orders/1/map.png" not in game.collect()
    assert "no sheet" in words(game.send(1, "discard sheet"))
    assert list(game.collect()) == ["seats.tsv"]
    assert served.sql("SELECT count(*) FROM document JOIN game ON game.id = game_id"
                      f" WHERE name = '{game.name}'") == "6"


def test_a_sheet_that_starts_like_talk_is_not_posted(game):
    assert "nothing has been posted" in words(game.send(1, "say nothing to the envoy\nmarch"))
    game.send(1, "say: good luck")
    heard = game.post.heard(game.addresses[2])
    assert "good luck" in heard and "envoy" not in heard
    assert "came with talk" in words(game.send(2, "", {"orders.txt": b"ambush\n"}))
    assert "ambush" not in game.post.heard(game.addresses[1])
    assert game.collect()["orders/1.txt"] == b"say nothing to the envoy\nmarch\n"


def test_talk_that_may_hold_a_sheet_waits_for_a_yes(game):
    opening = game.latest(1)
    for text, files in [("Say nothing to the envoy", None), ("say nothing: envoy", None),
                        ("status\ntell p2 is to get no envoy", None),
                        ("say: good luck\n\nunit 12\nkill envoy", None),
                        ("tell p2: hello", {"turn1.txt": b"kill envoy\n"})]:
        assert "passes all of it on" in words(game.send(1, text, files, to=opening)), text
    assert "came with talk" in words(game.send(1, "say: hi", {"orders.txt": b"envoy"}, to=opening))
    assert "You have no sheet" in words(game.send(1, "GM\nkill the envoy", to=opening))
    for text in ["say nothing\nend\nkill envoy", "quit\nkill envoy", "leave\nend\nstatus\nenvoy",
                 "roll 2d6: envoy\nmarch", "Hi,\n--\nkill envoy"]:
        game.send(1, "discard sheet", to=opening)
        game.send(1, text, to=opening)
        assert game.collect().get("orders/1.txt") == f"{text}\n".encode()
    game.send(1, "Say hello\u00a0there", {"map.png": MAP}, to=opening)
    game.send(1, "yes")
    heard = game.post.heard(game.addresses[2])
    assert "hello" in heard and "map.png" in heard
    assert "envoy" not in heard and "turn1.txt" not in heard

    talk, orders = game.latest(2), '#atlantis 2 "sesame"\nunit 7\n  move n\n#end'
    question = game.send(2, orders, to=talk)
    assert "looks like a sheet" in words(question)
    assert "Orders received" in game.send(2, f"sheet:\n{orders}", to=question).subject
    assert "looks like a sheet" in words(game.send(2, '#atlantis 2 "sesame"\nwork', to=talk))
    game.send(2, "yes", to=game.send(2, "I offer\n3 horses\n2 cows", to=talk))
    assert game.send(2, "Hi all,\nwhat a day.\n\nBob", to=talk) is None
    heard = game.post.heard(game.addresses[1]) + game.send(1, "history", to=opening).text
    assert "3 horses" in heard and "what a day" in heard and "sesame" not in heard


def test_the_record_lets_nobody_else_test_a_guess(game, served, tmp_path):
    for _ in range(2):
        receipts = [game.send(seat, "hold") for seat in (1, 2)]
        game.play({1: b"calm\n", 2: b"calm\n"})
    assert not any(b"[[salt:" in mail.raw for mail in game.mails(1) + game.mails("gm"))
    game.gm("finish")
    record = served.run("export", game.name)
    hashes = re.findall(r'(?:"sheet |"[12]":\[")([0-9a-f]{64})', record)
    assert len(set(hashes)) == 8 and hashlib.sha256(b"hold\n").hexdigest() not in record
    assert "[[salt:" not in record

    # The format as doc/developers/record-format.md gives it.
    salt = re.search(r"\[\[salt:\w+:1:(\w+)]]", game.latest(1).text)[1]
    terms = f"sheet 1 {hashlib.sha256(b'hold' + bytes([10])).hexdigest()}".encode()
    assert hashlib.blake2b(bytes.fromhex(salt) + terms, digest_size=32).hexdigest() == hashes[0]

    kept = fill(tmp_path / "kept", {
        "record": record.encode(), "own.eml": receipts[0].raw, "last.eml": game.latest(1).raw,
        "again.eml": game.send(1, "reports").raw, "gm.eml": game.latest("gm").raw,
        "guess/reports/2/message.txt": b"quiet\n"})
    assert "salt" in served.run("verify", kept / "record", kept / "own.eml", status=1)
    served.run("verify", kept / "record", kept / "own.eml", kept / "again.eml")
    assert "salt" in served.run("verify", kept / "last.eml", kept / "guess", status=1)
    assert "differs" in served.run("verify", kept / "gm.eml", kept / "guess", status=1)
    game.collect("--turn", 1)
    assert "recorded hashes" in served.run("verify", kept / "record", tmp_path / "collected")


def test_a_photo_in_a_sheet_or_a_report_loses_its_place(game):
    photo = (Path(__file__).parents[2] / "fuzz/seeds/photo/jpeg").read_bytes()
    told = [words(game.send(1, "march", {"home.jpg": photo})),
            words(game.send("gm", "report p1: Here", {"board.jpg": photo})),
            " ".join(game.deliver({"reports/2/board.jpg": photo}).split())]
    assert all("where it was taken" in each for each in told)
    passed_on = [game.collect()["orders/1/home.jpg"]]
    game.gm("advance")
    game.gm("release")
    passed_on += [files_of(game.latest(seat))["board.jpg"] for seat in (1, 2)]
    assert b"\x25\x88" in photo and not any(b"\x25\x88" in each for each in passed_on)


def test_no_sheet_passes_for_another_seats(game):
    forged = "march\n\n== p2 (2), turn 1 ==\ngive all to p1\n"
    game.send(1, forged)
    game.gm("advance")
    closing = game.latest("gm")
    assert "give all" not in closing.text and unzipped(closing)["orders/1.txt"] == forged.encode()


def test_a_seat_left_before_its_first_report_is_new_when_handed_on(game):
    game.gm("remove p2")
    game.play({1: b"gold\n"})
    game.gm("replace", "p2", f"heir.{game.name}@example.test", "as", "Heir")
    assert game.collect()["seats.tsv"] == b"1\tp1\tplaying\n2\tHeir\tnew\n"
    game.play({1: b"gold\n", 2: b"welcome\n"})
    assert game.collect()["seats.tsv"].endswith(b"Heir\tplaying\n")


def test_a_file_gives_the_same_sheet_however_it_was_saved(game):
    windows = SHEET.replace("\n", "\r\n")
    for name, content in {"orders.3": SHEET.encode(), "ORDERS.TXT": windows.encode("utf-8-sig"),
                          "notepad.txt": windows.encode("utf-16"),
                          "mac.txt": SHEET.replace("\n", "\r").encode()}.items():
        assert SHEET in game.send(1, "Sent from my iPhone", {name: content}).text, name
    for cause, files in {"UTF-8": {"orders.txt": SHEET.encode("cp1250")},
                         "plain text": {"orders.txt": rb"{\rtf1\ansi move}"},
                         "is empty": {"orders.txt": b"\r\n"},
                         "a.txt, b.txt": {"a.txt": b"one", "b.txt": b"two"},
                         "1 MB": {"orders.txt": b"x" * 1048577}}.items():
        refusal = game.send(1, "", files)
        assert "refused" in refusal.subject and cause in words(refusal)
        assert "12 lines" in words(refusal)
    assert game.collect()["orders/1.txt"] == SHEET.encode()

    vast = "".join(f"unit {number:010}\n" for number in range(65536))
    assert files_of(game.send(2, vast)) == {"sheet-1.txt": vast.encode()}
    assert game.collect()["orders/2.txt"] == vast.encode()


def test_our_own_files_in_a_reply_go_nowhere(game):
    game.send(1, "betray p2")
    game.gm("advance")
    game.send("gm", "report p2: All is calm.", {**files_of(game.latest("gm")), "lore.txt": b"Old"})
    game.gm("release")
    report = game.latest(2)
    assert files_of(report) == {"lore.txt": b"Old"}
    game.send(2, "march")
    game.send(2, "thanks", files_of(report))
    game.send(2, "", {"map.png": MAP, "ATT00001.txt": b"Sent from my iPhone"})
    assert game.collect()["orders/2.txt"] == b"march\n"
    game.send("gm", "report p1: Rain.", files_of(game.send("gm", "reports 1")))
    assert not files_of(game.send("gm", "preview p1"))


def test_a_doubtful_heading_refuses_all_the_reports(game):
    game.gm("advance")
    for text in ["report p1: gold\nreport p22: lead", "report p1: gold\nreport p2 you are dead",
                 "report p1: gold\nReport 2:\nmore gold", "report p9: gold",
                 "extend 1h\nreport p1: gold", "report p1: gold\nreport P1: lead",
                 "report p1: gold\n\nP2:\nlead", "report all: rain\ntell p2: psst",
                 "report p1: gold\n> == p2 (2), turn 1 ==\n> ambush\nreport p2: lead"]:
        assert "refused" in game.send("gm", text).subject, text
    assert "not clear" in words(game.send("gm", "report p1: a\nreport p2: b", {"map.png": MAP}))
    assert "p1 (1), p2 (2)" in game.gm("reports")

    answer = game.send("gm", "Report for p1:\nReport from the scouts: none\n\nrelease")
    assert "send it by itself" in words(answer)
    assert "==\nReport from the scouts: none\n\n" in game.gm("preview p1")
    game.send("gm", "", {"done.zip": zipped({"turn 1/reports/P2/message.txt": "lead"})})
    assert "Every player has a report" in game.gm("reports")
    assert "turn 1: p2 (2)." in game.gm("discard p2")


def test_a_folder_is_taken_whole_or_not_at_all(game, served, tmp_path):
    game.gm("advance")
    secret = served.folder / "secret.key"
    (tmp_path / "elsewhere").write_text("private")
    plants = {"reports/2/key.txt": lambda path: path.symlink_to(secret),
              "reports/2/message.txt": lambda path: os.link(tmp_path / "elsewhere", path),
              "reports/all": lambda path: path.symlink_to(served.folder),
              "reports/2/pipe": os.mkfifo, "winners": lambda path: path.symlink_to(secret)}
    for number, (name, plant) in enumerate(plants.items()):
        folder = fill(tmp_path / f"bad{number}", {"reports/1/message.txt": b"a",
                                                  "reports/2/map.png": MAP})
        plant(folder / name)
        assert f"{name} is " in served.run("deliver", game.name, folder, status=1)
    for cause, files in {"for nobody": {"reports/p7/message.txt": b"b"},
                         "another's folder": {"reports/all/p2/message.txt": b"b"},
                         "second text": {"reports/p1/message.md": b"b"},
                         "UTF-8": {"reports/2/message.txt": "żółw".encode("cp1250")},
                         "no seat": {"winners": b"1 9"}}.items():
        assert cause in game.deliver({"reports/1/message.txt": b"a", **files}, status=1)
    assert "p1 (1), p2 (2)" in game.gm("reports")

    files = {"reports/P1.txt": "gold\r\n".encode("utf-16"), "reports/2/Message.txt.txt": b"lead",
             "reports/2/maps/north.png": MAP, "reports/2/message.txt~": b"second thoughts",
             "reports/gm/message.md": b"p1 cheats"}
    assert "left out: reports/2/message.txt~" in game.deliver(files)
    fetch = "file " + served.sql("SELECT id FROM file WHERE name = 'north.png'")
    assert files_of(game.send("gm", fetch)) and not files_of(game.send(2, fetch))
    game.gm("release")
    assert "gold\n" in game.latest(1).text and files_of(game.latest(2)) == {"north.png": MAP}
    assert "cheats" in game.latest("gm").text
    assert "cheats" not in game.post.heard(game.addresses[1])

    assert files_of(game.send(2, fetch)) and not files_of(game.send(1, fetch))

    before = len(game.mails(1))
    assert "again, for p2" in game.deliver({**files, "reports/2/Message.txt.txt": b"tin"},
                                           "--correct")
    assert "tin" in game.latest(2).text and len(game.mails(1)) == before
    assert "just the same as the report of turn 1" in game.deliver(files)
    assert "still open" in game.gm("release", status=1)

    out = tmp_path / "out"
    (out / "orders").mkdir(parents=True)
    (out / "seats.tsv").symlink_to(tmp_path / "elsewhere")
    (out / "orders/1.txt").write_text("last turn's")
    served.run("collect", game.name, out)
    assert tree(out) == {"seats.tsv": b"1\tp1\tplaying\n2\tp2\tplaying\n"}
    assert (tmp_path / "elsewhere").read_text() == "private"


def test_a_rollback_makes_drafts_again_and_keeps_the_sheets(game):
    opening = game.latest(1)
    game.send(1, "march")
    game.play({1: b"gold\n", 2: b"lead\n"})
    assert "older mail" in words(game.send(1, "dig", to=opening))
    assert "orders/1.txt" not in game.collect()
    game.send(1, "yes")
    assert game.collect()["orders/1.txt"] == b"dig\n"

    game.gm("rollback")
    assert "Every player has a report for turn 1" in game.gm("reports")
    assert "no such report" in words(game.send(1, "report 1"))
    game.gm("rollback")
    assert "Your sheet for turn 1 stands" in words(game.latest(1))
    game.gm("advance")
    assert "==\nmarch\n" in game.latest("gm").text
    game.gm("report p1: iron")
    game.gm("release")
    assert "iron" in game.latest(1).text and "lead" in game.latest(2).text
    assert "Your sheet for turn 2 stands" in words(game.latest(1))


def test_one_who_was_away_and_a_replacement_get_the_past(game):
    game.send(1, "march")
    game.send(1, "away 5")
    game.play({1: b"gold\n", 2: b"mud\n"})
    game.play({1: b"lead\n", "all": b"rain\n"})
    game.send(1, "back")
    assert all(word in game.post.heard(game.addresses[1]) for word in ["gold", "lead", "rain"])

    game.addresses[1] = f"heir.{game.name}@example.test"
    game.gm("replace", "p1", game.addresses[1], "as", "Heir")
    assert unzipped(game.send(1, "sheets")) == {"turn-1/orders/1.txt": b"march\n"}
    assert unzipped(game.send(1, "reports 1-1")) == {"turn-1/reports/1/message.txt": b"gold\n"}
    assert "lead" in game.send(1, "report").text
    assert "mud" not in game.post.heard(game.addresses[1])


def test_in_russian_with_a_prologue(served, name, tmp_path):
    game = Campaign(served, name, tmp_path, "language=ru", "prologue=on", players=1)
    game.send("gm", "отчёт p1: Вы в лесу.\nотчет всем: Ночь.")
    game.send("gm", "разослать")
    assert "Вы в лесу." in game.latest(1).text and "Ночь." in game.latest(1).text
    game.send(1, "иду на север")
    game.send(1, "и пою")
    game.send(1, "добавить")
    assert "иду на север\nи пою\n" in game.send(1, "лист").text
    assert "turn-0/reports/1/message.txt" in unzipped(game.send(1, "отчёты"))
    for mail in game.mails(1) + game.post.mails(MASTER, name):
        assert "⟦" not in mail.text
