"""Records that an operator rebuilt with the server's own key, beside the honest ones."""

import functools
import os
import random
import re
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.clocked_game import ClockedGame, await_rest, moment
from support.harness import MASTER, Service, Sink
from support.proving import Player, Record, seat_players, server_key, terms_of, verify_in

DAY = 86400
BOTS_ON = {"kind": "option", "name": "absence", "value": "bot", "by": "master"}


@pytest.fixture
def verify(tmp_path):
    return functools.partial(verify_in, tmp_path)


def ended(service, name, player, **more):
    service.run("gm", name, "finish")
    service.drain()
    return SimpleNamespace(
        export=service.run("export", name), key=server_key(service),
        mails=service.sink.to(player.address), **more,
    )


def fails_at(number, reason, report):
    return re.search(f"Entry {number} fails: .*{reason}", report)


@pytest.fixture(scope="module")
def game(served, tmp_path_factory):
    """Ann signs a sheet in each of four phases, and signs more in the first than is carried out."""
    folder = tmp_path_factory.mktemp("saga")
    ann, bob = seat_players(served, "saga", folder, players=2, bots=2)
    first = ann.turn
    ann.pin()
    key = bob.keygen()
    unused = {text.split()[0]: ann.sign(text) for text in ["resign", f"pin {key}", "away 2"]}
    for _ in range(4):
        assert ann.send(ann.sign("pass")).sheet == "pass"
        served.run("gm", "saga", "advance")
        ann.next_turn()
    moves = {
        "resign": {"kind": "resign"},
        "pin": {"kind": "pin", "key": key},
        "away": {"kind": "away"},
    }
    for word, block in unused.items():
        moves[word].update(seat=1, signed=terms_of(block))
    return ended(served, "saga", ann, first=first, moves=moves)


def with_entries(game, number, *entries):
    record = Record(game.export)
    record.insert(number, *entries)
    return record.rebuild(game.key)


def with_move(game, word, number, times=1):
    until = {"until": Record(game.export).entry(number)["at"] + 2 * DAY} if word == "away" else {}
    return with_entries(game, number, *[{**game.moves[word], **until}] * times)


def with_bot(game, *before):
    """Ann's sheet of phase 4 as a bot's, after these entries. Also gives the sheet's number."""
    record = Record(game.export)
    number = record.number_of("orders", seat=1, phase=4)
    del record.entry(number)["signed"]
    record.entry(number)["by"] = "bot"
    record.insert(number, *before)
    return record.rebuild(game.key), number + len(before)


# Another game under the same name


@pytest.fixture(scope="module")
def namesake(tmp_path_factory):
    """A second "saga", which the operator played alone."""
    folder = tmp_path_factory.mktemp("namesake")
    service = Service(folder / "service")
    service.sink = Sink()
    try:
        service.init("--smtp", service.sink.url)
        service.serve()
        ann, _ = seat_players(service, "saga", folder, players=2, bots=2)
        return ended(service, "saga", ann)
    finally:
        service.close()
        service.sink.stop()


def test_another_game_of_the_same_name_fails_by_any_real_mail(game, namesake, verify):
    assert verify(Record(game.export), *game.mails, status=0).endswith("Verified.\n")
    assert verify(Record(namesake.export), *namesake.mails, status=0).endswith("Verified.\n")
    real = [*game.mails, game.first.reply("Look"), game.first.raw.replace(b"saga", b"SAGA")]
    assert any("[[head:" not in mail.text and "[[receipt:" not in mail.text for mail in game.mails)
    same_key = Record(namesake.export)
    same_key.entry(1)["server_key"] = Record(game.export).entry(1)["server_key"]
    same_key.rebuild(game.key)
    claim = f"head:{same_key.entry(1)['uid']}:1:{same_key.lines[0]['head']}"
    planted = f"[[{claim}:{game.key.sign(f'turnpost:{claim}'.encode()).hex()}]]".encode()
    verify(same_key, planted, status=0)
    for forged, beside in [
        (same_key, []), (same_key, [planted]), (Record(namesake.export), namesake.mails),
    ]:
        report = verify(forged, *beside, *real, game.first.text.encode())
        assert report.count("another game called saga") == len(real)
        assert report.count("no headers to show") == 1


def test_another_game_of_the_same_server_passes_only_by_its_name(served, game, verify, tmp_path):
    ann, _ = seat_players(served, "saga2", tmp_path, players=2, bots=2)
    other = ended(served, "saga2", ann)
    mailbox = [*other.mails, *game.mails, game.first.reply("Look")]
    report = verify(Record(other.export), *mailbox, status=0)
    assert "Some are of other games: saga." in report
    receipt = next(mail.text for mail in game.mails if "[[receipt:" in mail.text)
    bare = re.search(r"\[\[receipt:.*?]]", receipt, re.DOTALL)[0].encode()
    for copied in [bare, game.first.text.encode()]:
        assert "no headers to show" in verify(Record(other.export), *other.mails, copied)
    for lookalike in ["saga ", "s\N{CYRILLIC SMALL LETTER A}ga", "saga\n"]:
        forged = Record(other.export)
        forged.entry(1)["name"] = lookalike
        assert fails_at(1, "malformed", verify(forged.rebuild(other.key)))


# A block that was kept back


@pytest.mark.parametrize("word", ["resign", "pin", "away"])
def test_a_block_is_good_only_in_its_phase_in_its_order_and_once(game, word, verify):
    record = Record(game.export)
    later = record.number_of("resolve", phase=4)
    assert fails_at(later, "made for phase 1", verify(with_move(game, word, later)))
    overtaken = record.number_of("resolve", phase=1)
    assert fails_at(overtaken, "overtaken", verify(with_move(game, word, overtaken)))
    in_time = record.number_of("orders", seat=1, phase=1)
    assert f"Entry {in_time + 1} fails" in verify(with_move(game, word, in_time, times=2))


def test_a_record_cannot_pass_for_an_older_one(game, verify):
    forged = with_move(game, "resign", Record(game.export).number_of("resolve", phase=4))
    for line in forged.lines[1:]:
        line["entry"].pop("strict", None)
    assert "made for phase 1" in verify(forged.rebuild(game.key))
    del forged.entry(1)["strict"]
    assert "changed at entry 1" in verify(forged.rebuild(game.key), game.first)


def test_what_the_first_release_allowed_passes_and_is_listed(verify):
    export = Path(__file__).parents[2] / "releases" / "0.1.0-late-yes.jsonl"
    report = verify(export.read_bytes(), status=0)
    for remark in [
        "“pin” entry earlier, in phase 1", "“resign” entry earlier, in phase 1",
        "went away without its signature", "a bot, unsigned",
    ]:
        assert remark in report


def test_a_block_that_was_declined_is_void(served, name, verify, tmp_path):
    ann, _ = seat_players(served, name, tmp_path, players=2, bots=2)
    ann.pin()
    block = ann.sign("resign")
    question = ann.deliver(ann.turn.reply(block, sender="stranger@example.test"))
    answer = ann.send("no", question)
    assert ":declined:" in answer.text and ":declined:" in answer.proofs
    assert "works only once" in " ".join(ann.send(block).text.split())
    game = ended(served, name, ann)
    assert "agrees" in verify(Record(game.export), answer, status=0)
    number = Record(game.export).number_of("finish")
    forged = with_entries(game, number, {"kind": "resign", "seat": 1, "signed": terms_of(block)})
    assert f"declined, and entry {number} carries it out" in verify(forged, answer)


def test_commands_may_follow_their_orders_into_the_next_phase(served, name, verify, tmp_path):
    ann, bob = seat_players(served, name, tmp_path, players=2, game="vorcept")
    ann.pin()
    ann.send(ann.sign("host a1\naway 1\naway 2"))
    served.drain()
    bob.send("host i9", served.sink.to(bob.address)[-1])
    game = ended(served, name, ann)
    record = Record(game.export)
    away = record.number_of("away", phase=2)
    assert record.entry(away)["signed"]["phase"] == 1
    assert "signatures: 3" in verify(record, *game.mails, status=0)
    put_off = record.remove(away + 1)
    record.insert(record.number_of("orders", seat=2) + 1, {**put_off, "phase": 3})
    assert "made for phase 1" in verify(record.rebuild(game.key))


# A bot in a pinned seat


def test_a_bot_needs_an_absence_and_the_option(game, verify):
    gone = {"kind": "resign", "seat": 1}
    for before, reason in [
        ([], "not show that seat to be absent"),
        ([BOTS_ON], "not show that seat to be absent"),
        ([BOTS_ON, {**gone, "seat": 2}], "not show that seat to be absent"),
        ([BOTS_ON, gone, {"kind": "back", "seat": 1}], "not show that seat to be absent"),
        ([BOTS_ON, gone, {"kind": "readdress", "seat": 1}], "not show that seat to be absent"),
        ([gone], "is not “bot”"),
        ([BOTS_ON, gone, {"kind": "option", "name": "absence"}], "is not “bot”"),
    ]:
        record, number = with_bot(game, *before)
        assert fails_at(number, reason, verify(record)), before
    report = verify(with_bot(game, BOTS_ON, gone)[0], status=0)
    assert "given up without its signature" in report and "a bot, unsigned" in report


def test_an_absence_cannot_be_invented(game, verify):
    record = Record(game.export)
    until = record.entry(1)["at"] + DAY
    for entry, reason in [
        ({"kind": "away", "seat": 1, "until": until}, "not signed"),
        ({"kind": "away", "seat": 1, "until": until, "by": "master"}, "not signed"),
        ({"kind": "away", "seat": 1, "until": until,
          "signed": record.entry(record.number_of("orders", seat=1, phase=4))["signed"]},
         "not what the player signed"),
        ({"kind": "abandoned", "seat": 1}, "without having missed"),
    ]:
        forged, number = with_bot(game, BOTS_ON, entry)
        assert fails_at(number - 1, reason, verify(forged)), entry
    for early in [{"kind": "resign", "seat": 1}, {"kind": "away", "seat": 1, "until": until}]:
        forged, number = with_bot(game, BOTS_ON)
        forged.insert(2, early)
        assert fails_at(number + 1, "to be absent", verify(forged.rebuild(game.key)))


def test_the_masters_mending_is_listed_in_plain_words(game, verify):
    record, _ = with_bot(
        game, BOTS_ON, {"kind": "option", "name": "at", "by": "master"},
        {"kind": "resume", "by": "players"}, {"kind": "resign", "seat": 1, "by": "master"},
    )
    record.insert(len(record.lines), {"kind": "readdress", "seat": 1, "by": "master"})
    report = verify(record.rebuild(game.key), status=0)
    for remark in [
        "game master: set the option absence to bot", "game master: unset the option at",
        "the players together ended a pause", "game master: removed the player of seat 1",
        "game master: moved seat 1 to another address",
    ]:
        assert remark in report
    assert "without its signature" not in report
    record.insert(len(record.lines), {"kind": "orders", "seat": 1, "orders": ["pass"]})
    assert "is not signed" in verify(record.rebuild(game.key))


@pytest.fixture(scope="module")
def absences(tmp_path_factory):
    """Ann is abandoned in phase 2, returns in 3, goes away in 4, and comes back early in 5."""
    folder = tmp_path_factory.mktemp("absences")
    service = Service(folder / "service")
    service.sink = Sink()
    try:
        clocked = ClockedGame(service, service.sink, "2031-03-03 12:00", "absence=bot", "away=3",
                              "early=off", "remind=0", players=2, bots=2)
        ann = Player(service, clocked.players[1], folder)
        ann.pin()

        def send(text):
            ann.send(ann.sign(text, terms=[*ann.terms[:2], clocked.phase]), clocked.last(1))
            await_rest(service)

        clocked.at("2031-03-04 12:10")
        clocked.at("2031-03-05 12:20")
        send("pass")
        clocked.at("2031-03-06 12:30")
        send("away 2")
        clocked.at("2031-03-07 12:40")
        send("back")
        back = [mail for mail in clocked.mails(1) if "[[receipt:" in mail.text][-1]
        send("away 1")
        return ended(service, "saga", ann, back=back)
    finally:
        service.close()
        service.sink.stop()


def test_real_absences_verify(absences, verify):
    report = verify(Record(absences.export), *absences.mails, status=0)
    assert "phase 2: seat 1, which is pinned, was abandoned" in report
    assert re.findall(r"phase (\d): a bot, unsigned", report) == ["3", "4", "5"]


def test_an_abandonment_needs_its_misses(absences, verify):
    def more_misses(record):
        record.entry(1)["settings"]["misses"] = "3"

    def advanced(record):
        record.entry(record.number_of("resolve", phase=1))["by"] = "master"

    def rushed(record):
        record.entry(record.number_of("resolve", phase=1))["at"] = record.entry(1)["at"] + 3600

    def early(record):
        record.insert(record.number_of("resolve", phase=1), {"kind": "abandoned", "seat": 1})

    for change in [more_misses, advanced, rushed, early]:
        record = Record(absences.export)
        change(record)
        number = record.number_of("abandoned", seat=1)
        assert fails_at(number, "without having missed", verify(record.rebuild(absences.key)))
    record = Record(absences.export)
    record.entry(record.number_of("resolve", phase=2))["by"] = "master"
    assert "to be absent" in verify(record.rebuild(absences.key))


def test_time_away_is_no_longer_than_was_signed_and_allowed(absences, verify):
    honest = Record(absences.export)
    first, second = honest.number_of("away", phase=4), honest.number_of("away", phase=5)
    stand_in = honest.number_of("orders", seat=1, phase=5)

    record = Record(absences.export)
    record.entry(first)["until"] += 3600
    assert fails_at(first, "not what the player signed", verify(record.rebuild(absences.key)))

    for days, number in [("1", first), ("2", second)]:
        record = Record(absences.export)
        record.entry(1)["settings"]["away"] = days
        record.entry(record.number_of("back", phase=5))["at"] += DAY // 2
        assert fails_at(number, "allowance", verify(record.rebuild(absences.key)))

    record = Record(absences.export)
    record.entry(stand_in)["at"] += 3 * DAY
    assert fails_at(stand_in, "time away ended", verify(record.rebuild(absences.key)))

    record = Record(absences.export)
    record.insert(stand_in + 1, record.entry(stand_in))
    assert fails_at(stand_in + 1, "owes no orders", verify(record.rebuild(absences.key)))

    record = Record(absences.export)
    record.remove(record.number_of("back", phase=5))
    assert "receipt for seat 1 in phase 5" in verify(record.rebuild(absences.key), absences.back)


@pytest.mark.parametrize("kind, seats", [("lastjump", 4), ("mafia", 7), ("collective", 3)])
def test_any_honest_history_of_absence_verifies(service, sink, tmp_path, verify, kind, seats):
    """FORGERY_SEED picks another history."""
    chance = random.Random(f"{kind} {os.environ.get('FORGERY_SEED', 1)}")
    service.sink, hours = sink, 0
    start = moment("2031-03-03 12:00")
    clocked = ClockedGame(service, sink, "2031-03-03 12:00", "absence=bot", "away=4", "early=off",
                          f"misses={chance.choice([1, 2])}", players=2, bots=seats - 2, game=kind)
    players = {seat: Player(service, address, tmp_path) for seat, address in
               clocked.players.items()}
    for player in players.values():
        player.pin()
    uid = clocked.column("uid")
    for _ in range(20):
        if clocked.column("stage") == "over":
            break
        seat = chance.choice([1, 2])
        order = next((mail.example for mail in clocked.mails(seat)[::-1] if mail.example), "pass")
        act = chance.choice([
            order, order, f"{order}\naway 1", "away 1", "away 2", "back", "wait", *["time"] * 5,
            "advance", "rollback", "absence pass", "absence bot",
        ])
        if act == "time":
            hours += chance.choice([13, 25, 25, 60])
            service.move_clock(start + hours * 3600 - time.time())
        elif act.split()[0] in ("advance", "rollback", "absence"):
            service.ingest(sink.to(MASTER)[-1].reply(act, headers={"Date": None}))
        else:
            block = players[seat].sign(act, terms=[uid, seat, clocked.phase])
            service.ingest(clocked.last(seat).reply(block, headers={"Date": None}))
        clocked.rest()
    if clocked.column("stage") != "over":
        clocked.gm("finish")
    report = verify(Record(service.run("export", "saga")), *sink.mails, status=0)
    assert report.endswith("Verified.\n")
