"""Rolls: who sees them, that none can be made again unseen, and that `verify` replays them."""

import hashlib
import re
import struct

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from support.adventurers import Adventurers
from support.dashboard import Dashboard, controls
from support.harness import free_port
from support.proving import Record, server_key, verify_in
from support.talkers import Talkers, flat


@pytest.fixture(scope="module")
def settings():
    return {"LMTP_LISTEN": f"127.0.0.1:{free_port()}", "LIMITS_ANSWERS_PER_HOUR": 1000}


@pytest.fixture
def game(served, name):
    return Adventurers(served, name)


def rolls(game, who="dan", conversation="table"):
    return [(post["from"], post["roll"]["number"], post["roll"]["dice"])
            for post in game.log(who, conversation) if "roll" in post]


def chacha(key, size):
    return Cipher(algorithms.ChaCha20(key, bytes(16)), None).encryptor().update(bytes(size))


def faces_by_the_manual(seed, entry, next_phase, count, sides):
    """XChaCha20's subkey is two rows of ChaCha20's first block, less the state that it began as."""
    kind = "secret" if entry["secret"] else "open"
    text = f"{entry['phase']} roll {next_phase} {entry.get('seat', 0)} {kind} {entry['number']}"
    block = chacha(hashlib.blake2b(text.encode(), key=seed, digest_size=32).digest(), 64)
    first_row = [(word - constant) % 2**32 for word, constant in zip(
        struct.unpack("<4I", block[:16]), struct.unpack("<4I", b"expand 32-byte k"))]
    words = struct.unpack(">64I", chacha(struct.pack("<4I", *first_row) + block[48:], 256))
    return [1 + word % sides for word in words if word >= 2**32 % sides][:count]


def test_a_roll_by_mail_reaches_those_it_is_for(game):
    _, answer = game.reply(game.turn("ann"), "Roll 2D6 + 1: the gate")
    result = re.search(r"ann rolls 2d6\+1: \[\d, \d\] \+ 1 = \d+\. Open roll no. 1", flat(answer))
    table = game.thread("bob", result[0])
    assert "[[receipt:" in answer.text and "the gate" in flat(table)

    # The client has wrapped the reason, and its end must not be taken for more of the post.
    posts, answer = game.reply(table, "I slip away.\nSecret roll d20: stealing the ring that ann"
                               " keeps under her\npillow at night\n\nBack soon.")
    assert posts == [("table", "I slip away.\n\nBack soon.", set()), ("notes-2", None, {2})]
    assert "under her pillow at night" in flat(answer) and "No other player" in flat(answer)
    assert rolls(game, "gm", "notes-2") == [("bob", 1, "1d20")]
    assert "Открытый бросок № 1" in flat(game.reply(table, "language ru\nбросок 3к6: удача")[1])
    assert rolls(game) == [("ann", 1, "2d6+1"), ("bob", 1, "3d6")]
    assert not any("pillow" in mail.text for who in ("ann", "cat") for mail in game.mails(who))

    game.send("ann", "tell cat psst")
    private = game.thread("cat", "psst")
    assert "who should see it" in flat(game.answer(private, "roll d20: our plan"))
    asking = game.answer(game.thread("gm", "the gate"), "Roll d20 for initiative, everyone")
    assert game.posted(asking, "table") == ("table", "Roll d20 for initiative, everyone")


def test_a_sheet_is_never_published_as_a_roll(game):
    turn = game.turn("ann")
    for text in ("Roll d20 to sneak into the camp",
                 "roll d20: whether the weather holds for the rest of the week\nburn the fort"):
        assert "may be your orders" in flat(game.answer(turn, text))
    assert "no dice are rolled" in flat(game.answer(turn, "move north\nroll d6: how far"))


def test_a_roll_that_is_undone_or_repeated_shows_nothing_new(game):
    for text in "roll 9d100: a; history 7", "roll 9d100: a; roll 0d6", "roll 9d100: a; tell zed hi":
        assert "[" not in game.send("ann", text, 422)
    assert "rolls" not in game.send("ann", "roll 9d100: a; resign", 202)
    assert not rolls(game)

    mail = game.turn("ann")
    raw = mail.reply("roll 9d100: a")
    for _ in range(2):
        game.deliver(mail.to, str(mail.message["Reply-To"]), raw)
    assert len({game.send("ann", "roll 9d100: a", request_id="once") for _ in range(2)}) == 1
    page = game.page("ann")
    for _ in range(2):
        game.browser("ann").submit(page, {"dice": "9d100", "roll": "open"}, id="dice")
    game.gm("advance")
    game.gm("rollback")
    game.send("ann", "roll 9d100: a")
    assert rolls(game) == [("ann", number, "9d100") for number in (1, 2, 3, 4)]
    assert len({post["text"].split("=")[0] for post in game.log("dan")}) == 4


def test_pages_roll_and_no_post_can_pass_for_a_roll(game):
    page = game.submit("ann", "dice", dice="2d6*2", reason="<b>luck</b>", roll="secret")
    assert page.status == 422 and page.one("input", name="reason")["value"] == "<b>luck</b>"
    page = game.submit("ann", "dice", dice="d6", reason="<b>luck</b>", roll="secret")
    assert "<b>luck</b>" in page.one(**{"class": "posted-notice"}).text
    assert game.submit("ann", "dice", dice="d6", reason="a; say b", roll="open").status == 422
    game.submit("ann", "play", send="talk", talk="Charge!\nroll d8: sword")
    game.send("bob", "say " + game.log("dan")[-1]["text"])
    assert [post["kind"] for post in game.log("dan")] == ["post", "notice", "post"]
    assert len(game.page("dan").all(**{"class": "posted-notice"})) == 1
    refused = game.submit("ann", "play", send="talk", talk="Roll d20+STR, all of you")
    assert refused.status == 422 and refused.one("button", value="talk-as-text")

    dashboard = Dashboard(game.service, game.name)
    assert "Secret roll no. 1" in dashboard.do("roll", dice="d4", reason="ambush").answer
    assert "ambush" in dashboard.get("/timeline").text
    assert "ambush" not in game.client("dan").send(game.name, "history").text


def test_other_games_have_none_of_it_until_it_is_switched_on(served, name):
    game = Talkers(served, name)
    for text in "roll secret d20: hide", "alliance new North: bob", "unsigned: Bob is a wolf":
        assert "can switch it on" in flat(game.answer(game.turn("ann"), text))
    assert not re.search("roll dice|newspaper", flat(game.answer(game.turn("ann"), "help")))
    assert not controls(Dashboard(served, name).get()) & {"roll", "alliance", "unsigned"}
    game.gm("option dice=on newspaper=on alliances=players")
    assert "roll dice" in flat(game.answer(game.turn("ann"), "help"))
    assert game.reply(game.turn("ann"), "roll d6")[0] == [("table", None, set())]

    # None of the three gives the dead a voice.
    game.gm("alliance new North: ann, bob")
    north = game.thread("ann", "North")
    game.gm("kill ann")
    for text in "roll d6: bob is a wolf", "unsigned: hello", "alliance new Ghosts: bob":
        game.answer(game.turn("ann"), text)
    game.answer(north, "Bob, avenge me")


def test_verify_rolls_again(game, tmp_path):
    _, receipt = game.reply(game.turn("ann"), "roll 9d100: one\nroll secret 9d100: two")
    game.service.run("gm", game.name, "roll secret 9d100: three; roll 9d100; finish")
    export = game.service.run("export", game.name)
    record, key = Record(export), server_key(game.service)
    entries = [line["entry"] for line in record.lines if line["entry"]["kind"] == "roll"]
    seed = bytes.fromhex(record.header["seed"])
    assert len(entries) == 4
    for entry in entries:
        assert entry["faces"] == faces_by_the_manual(seed, entry, entry["phase"] + 1, 9, 100)
    report = verify_in(tmp_path, record, receipt, status=0)
    assert "Its 4 rolls" in report
    assert re.search("seat 1 rolled in secret.*two.*\n.*master rolled in secret.*three", report)

    first = record.number_of("roll")
    for change, finding in [
        ({"total": 900}, "not what the seed gives"), ({"faces": [100] * 9}, "not what the seed"),
        ({"seat": 2}, "not what the seed"), ({"number": 2}, "missing or repeated"),
        ({"dice": "9d100 "}, "malformed"), ({"seat": 99}, "malformed"),
    ]:
        record = Record(export)
        record.entry(first).update(change)
        assert finding in verify_in(tmp_path, record.rebuild(key))
    record = Record(export)
    record.remove(first)
    assert "receipt" in verify_in(tmp_path, record.rebuild(key), receipt)


def test_the_rolls_that_a_restore_loses_foretell_none(game, service, tmp_path):
    game.gm("roll 9d100; alliance new North: ann")
    game.service.run("backup", tmp_path / "backup")
    lost = game.service.run("gm", game.name, "roll 9d100")
    service.run("restore", tmp_path / "backup")
    again = service.run("gm", game.name, "resume; roll 9d100; alliance; finish")
    assert "no. 2" in lost and "no. 2" in again and "North" in again
    assert re.search(r"\[.*?\]", lost)[0] != re.search(r"\[.*?\]", again)[0]
    report = verify_in(tmp_path, Record(service.run("export", game.name)), status=0)
    assert "Its 2 rolls" in report and "restore" in report
    service.run("gm", game.name, "delete")
