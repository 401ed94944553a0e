import functools
import re
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from support.harness import wait_for
from support.proving import Record, blake, public_hex, seat_players, server_key, verify_in

NAME = "proven"


@pytest.fixture(scope="module")
def game(served, tmp_path_factory):
    """A short game, played to its end, with a signing seat, bots and interventions."""
    folder = tmp_path_factory.mktemp("proven")
    ann, bob = seat_players(served, NAME, folder, "days=2", players=2, bots=2)
    first, order = ann.turn, ann.turn.example
    ann.pin()
    ann.send(ann.sign("Pass.\nsay Write to ann@home.test about the mutiny"))
    assert ann.send(ann.sign(f"wait; also {order}")).sheet not in (None, "pass")
    bob.send(bob.turn.example)
    receipt = bob.send("pass")
    assert "not over" in served.run("export", NAME, status=1)
    served.run("gm", NAME, "extend 1h")
    served.run("gm", NAME, "advance")
    ann.next_turn()
    rotation = ann.key_file.with_suffix(".next")
    key = re.search(r"pin (\w{64})", served.run("keygen", "--key", rotation)).group(1)
    ann.send(ann.sign(f"pin {key}"))
    ann.key_file = rotation
    served.run("gm", NAME, "set population = 17")
    while "[[seed:" not in ann.next_turn().text:
        assert "[[receipt:" in ann.send(ann.sign(ann.turn.example or "pass")).text
        served.run("gm", NAME, "advance")
    served.drain()
    return SimpleNamespace(
        export=served.run("export", NAME), key=server_key(served), first=first, receipt=receipt,
        last=ann.turn, mails=served.sink.to(ann.address),
    )


@pytest.fixture
def record(game):
    return Record(game.export)


@pytest.fixture
def verify(tmp_path):
    return functools.partial(verify_in, tmp_path)


def test_a_finished_game_passes_with_its_mail(game, record, verify):
    proofs = [mail for mail in game.mails if re.search(r"\[\[(head|receipt):", mail.text)]
    saved_as_text, forwarded = game.first.text.encode(), game.receipt.reply("Look at this")
    report = verify(record, *proofs, saved_as_text, forwarded, status=0)
    assert report.count("agrees with the record") == len(proofs) + 2 > 10
    assert "passed over" not in report
    assert report.endswith("Verified.\n") and "The seed was chosen" in report
    signed = sum("signed" in line["entry"] for line in record.lines)
    assert f"signatures: {signed}." in report and signed > 4
    assert f"entry {record.number_of('deadline')}, phase 1: game master: deadline" in report
    assert 'game master: correct {"changes":["set population = 17"]}' in report
    assert public_hex(game.key) in game.first.proofs and public_hex(game.key) in report
    assert record.header["seed"] in game.last.proofs
    assert [mail for mail in game.mails if record.header["seed"][:9] in mail.text] == [game.last]


def test_the_export_has_no_address_and_no_talk(game):
    assert "@" not in game.export and "mutiny" not in game.export


def test_the_documented_format_gives_the_same_chain(game, record):
    record.rebuild(game.key)
    assert vars(record) == vars(Record(game.export))


def test_any_entry_altered_dropped_or_reordered_is_named(game, record, verify):
    for index in range(len(record.lines)):
        altered, dropped, swapped = (Record(game.export) for _ in range(3))
        altered.lines[index]["entry"]["at"] += 1
        del dropped.lines[index]
        swapped.lines[index:index + 2] = reversed(swapped.lines[index:index + 2])
        for changed in [altered, dropped] + [swapped] * (index + 1 < len(record.lines)):
            assert f"Entry {index + 1} fails" in verify(changed)


def test_any_roll_that_the_seed_did_not_make_is_named(game, record, verify):
    numbers = [line["number"] for line in record.lines if "position" in line["entry"]]
    assert len(numbers) > 4
    for number in numbers:
        changed = Record(game.export)
        changed.entry(number)["position"] = blake(b"another outcome").hex()
        changed.rebuild(game.key)
        assert f"Entry {number} fails: the seed and the orders" in verify(changed)


def test_another_seed_is_found_out(game, record, verify):
    record.header["seed"] = "11" * 32
    assert "Entry 1 fails: the seed is not" in verify(record)
    record.entry(1)["seed_hash"] = blake(b"\x11" * 32).hex()
    record.rebuild(game.key)
    assert "Entry 1 fails: the seed and the orders" in verify(record)


def test_the_operator_cannot_speak_for_a_pinned_seat(game, record, verify):
    first = record.number_of("orders", "signed")
    rotation = record.number_of("pin", "signed")
    stranger = public_hex(Ed25519PrivateKey.generate())
    later = record.number_of("orders", "signed", phase=2)
    for number, change, reason in [
        (first, {"signed": None}, "is not signed"),
        (first, {"orders": record.entry(first + 1)["orders"]}, "not what the player signed"),
        (first, {"signed": {**record.entry(first)["signed"], "moves": []}}, "not by the seat's"),
        (first + 1, record.entry(first), "has been used"),
        (later, {"signed": record.entry(first)["signed"]}, "not by the seat's"),
        (rotation, {"key": stranger}, "not what the player signed"),
        (rotation, {"signed": None}, "is not signed"),
    ]:
        changed = Record(game.export)
        changed.entry(number).update(change)
        changed.rebuild(game.key)
        assert re.search(f"Entry {number} fails: .*{reason}", verify(changed))


def test_a_rebuilt_chain_is_found_out_by_saved_mail(game, record, verify):
    del record.lines[record.number_of("deadline") - 1]
    record.rebuild()
    assert "closing signature" in verify(record)
    record.rebuild(game.key)
    assert "by itself" in verify(record, status=0)
    assert f"changed at entry {len(record.lines)} or before" in verify(record, game.last)

    record.lines[record.number_of("orders", seat=2, orders=["pass"]) - 1]["salt"] = "00" * 16
    record.rebuild(game.key)
    assert "receipt for seat 2 in phase 1" in verify(record, game.receipt)

    assert "receipt for seat 2 in phase 1" in verify(record, game.receipt.text.encode())

    record.entry(1)["seed_chosen"] = False
    record.rebuild(game.key)
    assert "changed at entry 1 or before" in verify(record, game.first)

    other_key = Ed25519PrivateKey.generate()
    record.entry(1)["server_key"] = public_hex(other_key)
    record.rebuild(other_key)
    assert "rebuilt with another key" in verify(record, game.receipt)


def test_mails_with_no_proof_are_passed_over_but_one_must_hold_some(game, record, verify):
    chat = b"Subject: hello\n\nhello\n"
    uid = record.entry(1)["uid"]
    other_game = game.first.raw.replace(uid.encode(), b"0" * len(uid)).replace(b"proven", b"other")
    proofs = [mail for mail in game.mails if re.search(r"\[\[(head|receipt|seed):", mail.text)]
    report = verify(record, chat, *game.mails, other_game, status=0)
    assert f"{len(game.mails) - len(proofs) + 2} mails hold no proof" in report
    assert report.count("agrees with the record") == len(proofs)
    assert report.endswith("Verified.\n")
    assert "1 mail holds no proof" in verify(record, chat, game.last, status=0)
    assert "None of the mails holds a proof" in verify(record, chat, other_game)
    assert "cut short" in verify(record, chat, game.last, b"[[receipt:" + uid.encode())


def test_wrong_files_are_refused_clearly(game, service, tmp_path):
    path = tmp_path / "file"
    for text, reason in [
        ("", "not a file that"),
        (game.export.replace('"version":1}', '"version":2}', 1), "Upgrade"),
        ("".join(game.export.splitlines(True)[:-1]), "the file ends"),
        (game.export.replace('{"entry":{', '{"entry":{"kind":"finish",', 1), "Entry 1 fails"),
    ]:
        path.write_text(text)
        assert reason in service.run("verify", path, status=1)


def test_a_drawn_seating_and_an_early_finish_verify(served, name, verify, tmp_path):
    served.run(
        "new", "lastjump", name, "--gm", "gm@example.test", "--player=ann=ann@example.test",
        "--bots", 8, "--start",
    )
    served.run("gm", name, "finish")
    record = Record(served.run("export", name))
    report = verify(record, served.sink.next("ann@example.test", "ended"), status=0)
    assert "game master: finish" in report and "chosen" not in report
    record.entry(1)["seats"].reverse()
    record.rebuild(server_key(served))
    assert "Entry 1 fails: the seats" in verify(record)


def test_a_rollback_a_stand_in_and_a_replacement_verify(served, name, verify, tmp_path):
    ann, bob, *_ = seat_players(served, name, tmp_path, "away=5", "absence=bot")
    ann.pin()
    bob.pin()
    served.run("gm", name, "advance")
    served.run("gm", name, "rollback")
    for _ in range(2):
        ann.next_turn()
        bob.next_turn()
    assert "accuse p2" in ann.send(ann.sign("Go council; accuse @P2 blue white")).sheet
    served.run("gm", name, "replace 1 nova@example.test as Nova")
    first = served.sink.next("nova@example.test")
    served.ingest(first.reply(first.example))
    receipt = served.sink.next("nova@example.test")
    assert "[[server:" in first.proofs and "turnpost sign" not in first.text + receipt.text
    bob.send(bob.sign("away 2"))
    by_bot = """SELECT count(*) FROM record WHERE entry LIKE '%"by":"bot"%'"""
    wait_for(lambda: served.sql(by_bot) != "0", "the stand-in")
    served.run("gm", name, "advance")
    served.run("gm", name, "finish")
    report = verify(Record(served.run("export", name)), first, receipt, bob.turn, status=0)
    for remark in ['master: rollback {"to":1}', "master: replace", "a bot, unsigned"]:
        assert remark in report
