"""The record comes with a game's last mail."""

import gzip

import pytest
from support.harness import MASTER
from support.proving import seat_players, verify_in


def attached(mail):
    return {part.get_filename(): part.get_content() for part in mail.message.iter_attachments()}


def words(text):
    return " ".join(text.split())


def test_everyone_gets_the_record_and_verify_takes_it(served, name, tmp_path):
    ann, bob = seat_players(served, name, tmp_path, "days=2", players=2, bots=2)
    first = ann.turn
    bob.send("language pl")
    while "[[seed:" not in ann.turn.text:
        assert not attached(ann.turn)
        served.run("gm", name, "advance")
        ann.next_turn()
    served.drain()
    file = f"{name}.jsonl.gz"
    for address, sentence in [
        (ann.address, "is the whole record"), (bob.address, "pełny protokół"),
        (MASTER, "is the whole record"),
    ]:
        last = served.sink.to(address)[-1]
        assert gzip.decompress(attached(last)[file]).decode() == served.run("export", name)
        for side in (last.text, last.html):
            assert sentence in words(side) and f"turnpost verify {file}" in words(side)
    packed = attached(ann.turn)[file]
    for record in [packed, ann.turn, ann.turn.raw.replace(b"\r\n", b"\n")]:
        assert verify_in(tmp_path, record, first, ann.turn, status=0).endswith("Verified.\n")
    assert "by itself" in verify_in(tmp_path, ann.turn, status=0)
    assert "damaged or cut short" in verify_in(tmp_path, packed[:-20])
    assert "nor a mail with one attached" in verify_in(tmp_path, first, ann.turn)


def test_a_packed_file_that_would_fill_the_memory_is_refused(tmp_path):
    assert "more than 256 MB" in verify_in(tmp_path, gzip.compress(bytes(257 << 20), 1))


def test_a_game_that_never_began_promises_no_record(served, name):
    address = served.new_game(name, start=False)[1]
    served.run("gm", name, "finish")
    last = served.sink.next(address, "ended")
    assert not attached(last) and "record" not in last.text


def test_the_mail_does_not_need_the_games_rows(service, sink, tmp_path):
    service.init("--smtp", sink.url)
    service.serve()
    address = service.new_game("saga")[1]
    service.drain()
    sink.stop()
    service.run("gm", "saga", "finish")
    service.sql("SET LOCAL session_replication_role = replica; DELETE FROM record")
    service.stop()
    sink.start()
    service.serve()
    service.move_clock(600)
    assert "game master: finish" in verify_in(tmp_path, sink.next(address, "ended"), status=0)


@pytest.mark.parametrize("site, where", [
    ("https://games.test", "https://games.test/games/{}/record"), (None, "turnpost export {}"),
])
def test_a_record_too_big_for_mail_is_pointed_to(served, name, site, where, monkeypatch):
    if site:
        monkeypatch.setitem(served.settings, "WEB_PUBLIC_URL", site)
    address = served.new_game(name)[1]
    served.sql(
        "INSERT INTO record (game_id, number, entry, salt, head) SELECT id, 1000,"
        " to_json((SELECT string_agg(md5(n::text), '') FROM generate_series(1, 200000) n)),"
        f" substring(record_head for 16), record_head FROM game WHERE name = '{name}'"
    )
    served.run("gm", name, "finish")
    last = served.sink.next(address, "ended")
    assert not attached(last) and len(last.raw) < 200000
    assert where.format(name) in words(last.text)
