"""Work that comes at one time fares as it would alone, and a locked game holds up no other."""

import contextlib
import http.client
import json
import smtplib
from functools import partial
from types import SimpleNamespace

import pytest
from support.api import Client
from support.database import holding
from support.harness import PATIENCE, Sink, free_port, peak_megabytes, wait_for
from support.pages import port_of

GROUPS_AT_ONCE = 3
POOL_SIZE = 12


@pytest.fixture
def busy(service):
    service.sink, service.lmtp_port = Sink(), free_port()
    service.settings["LMTP_LISTEN"] = f"127.0.0.1:{service.lmtp_port}"
    service.init("--smtp", service.sink.url)
    service.serve()
    yield service
    service.close()
    service.sink.stop()


def await_blocked(service, count):
    query = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    wait_for(lambda: service.sql(query) == str(count), f"{count} to wait for a lock")


def has_read_all(port):
    """Whether the daemon has taken in every byte that was sent to this port."""
    with open("/proc/net/tcp") as table:
        rows = [line.split() for line in table][1:]
    ours = f":{port:04X}"
    unsent = [row[4].split(":")[0] for row in rows if row[2].endswith(ours)]
    unread = [row[4].split(":")[1] for row in rows if row[1].endswith(ours)]
    return set(unsent + unread) == {"00000000"}


def post(client, name, orders, request_id=None):
    """Sends, and returns a function that waits for the status and the answer."""
    line = http.client.HTTPConnection("127.0.0.1", client.port, timeout=PATIENCE)
    body = json.dumps({"phase_id": 1, "orders": orders, "request_id": request_id})
    line.request(
        "POST", f"/api/games/{name}/orders", body, {"Authorization": f"Bearer {client.token}"}
    )
    wait_for(lambda: has_read_all(client.port), "the request to be read")

    def answer():
        with contextlib.closing(line):
            response = line.getresponse()
            return response.status, json.load(response)

    return answer


def in_one_group(service, requests):
    """Keeps every group busy with strangers, so that the requests queue up behind them."""
    stranger = SimpleNamespace(port=port_of(service), token="unknown")
    with holding(service, "LOCK TABLE api_token"):
        ahead = [post(stranger, "none", "pass") for _ in range(GROUPS_AT_ONCE)]
        await_blocked(service, GROUPS_AT_ONCE)
        answers = [post(*request) for request in requests]
        assert service.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == str(len(ahead))
    assert [answer()[0] for answer in ahead] == [401] * GROUPS_AT_ONCE
    return answers


def seats_with_orders(service, name):
    return service.sql(
        "SELECT entry::json ->> 'seat' FROM record JOIN game ON game.id = game_id"
        f" WHERE name = '{name}' AND entry::json ->> 'kind' = 'orders' ORDER BY number"
    ).split()


def by_seat(service, name, take_address):
    return {seat: take_address(address) for seat, address in service.new_game(name).items()}


def break_game(service, name):
    """Any transaction that adds to its record now fails."""
    game = service.sql(f"SELECT id FROM game WHERE name = '{name}'")
    service.sql(f"ALTER TABLE record ADD CONSTRAINT shut CHECK (game_id <> {game}) NOT VALID")


def test_orders_in_one_group_are_each_judged_whole_and_once(busy):
    red, blue = (by_seat(busy, name, partial(Client, busy)) for name in ("red", "blue"))
    answers = [answer() for answer in in_one_group(busy, [
        (red[1], "red", "pass", "once"),
        (blue[1], "blue", "away 3\naway 999"),
        (blue[2], "blue", "pass"),
        (red[2], "red", "timezone Europe/Warsaw\naway 3\naway 999"),
        (red[1], "red", "pass", "once"),
        (red[3], "blue", "pass"),
        (red[3], "red", "pass\naway 3"),
        (blue[3], "blue", "go nowhere", "once"),
    ])]

    assert [status for status, _ in answers] == [200, 422, 200, 422, 200, 404, 200, 422]
    assert answers[4] == answers[0]
    assert all("14 days" in answers[place][1]["error"] for place in (1, 3))
    assert [answer["sheet"] for _, answer in answers[:3]] == [["pass"], [], ["pass"]]
    assert sorted(seats_with_orders(busy, "red")) == ["1", "3"]
    assert seats_with_orders(busy, "blue") == ["2"]
    assert busy.sql("SELECT nick FROM member WHERE away_until IS NOT NULL") == "p3"
    assert busy.sql("SELECT count(*) FROM event WHERE message LIKE '%event.away%'") == "1"
    assert busy.sql("SELECT count(zone) FROM person") == "0"
    for name in "red", "blue":
        busy.run("gm", name, "finish")
        (busy.folder / "record").write_text(busy.run("export", name))
        busy.run("verify", busy.folder / "record")


def test_a_locked_or_broken_game_holds_up_no_other_in_its_group(busy):
    names = "first", "locked", "broken", "last"
    requests = [(Client(busy, busy.new_game(name)[1]), name, "pass") for name in names]
    break_game(busy, "broken")

    with holding(busy, "SELECT FROM game WHERE name = 'locked' FOR UPDATE"):
        first, locked, broken, last = in_one_group(busy, requests)
        assert [first()[0], broken()[0], last()[0]] == [200, 503, 200]
        assert seats_with_orders(busy, "locked") == []
    assert locked()[0] == 200
    assert [seats_with_orders(busy, name) for name in names] == [["1"], ["1"], [], ["1"]]


def test_an_order_that_names_a_locked_game_holds_up_no_other_in_its_group(busy):
    busy.new_game("locked", "entry=open")
    first, curious, last = (Client(busy, busy.new_game(name)[1]) for name in ("a1", "a2", "a3"))

    with holding(busy, "SELECT FROM game WHERE name = 'locked' FOR UPDATE"):
        answers = in_one_group(
            busy, [(first, "a1", "pass"), (curious, "a2", "watch locked"), (last, "a3", "pass")]
        )
        assert [answers[0]()[0], answers[2]()[0]] == [200, 200]
    assert answers[1]()[0] == 200
    assert [seats_with_orders(busy, name) for name in ("a1", "a3")] == [["1"], ["1"]]
    assert busy.sql("SELECT count(*) FROM member WHERE role = 'watcher'") == "1"


def test_strangers_in_a_group_cost_little_more_memory_than_their_bytes(busy):
    stranger = SimpleNamespace(port=port_of(busy), token="unknown")
    before = peak_megabytes(busy.daemon)
    answers = in_one_group(busy, [(stranger, "none", [{}] * 60000)] * 10)

    assert [answer()[0] for answer in answers] == [401] * 10
    assert peak_megabytes(busy.daemon) - before < 60


def test_an_order_whose_commit_is_in_doubt_is_not_tried_again(busy):
    client = Client(busy, busy.new_game("red")[1])

    with holding(busy, "LOCK TABLE record"):
        answer = post(client, "red", "pass")
        await_blocked(busy, 1)
        busy.sql("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted")
        assert answer()[0] == 503
    assert seats_with_orders(busy, "red") == []
    assert post(client, "red", "pass")()[0] == 200


def deliver_together(service, replies):
    with holding(service, "SELECT pg_advisory_xact_lock(hashtext('turnpost judge'))"):
        with smtplib.LMTP("127.0.0.1", service.lmtp_port, "mx.test", timeout=PATIENCE) as line:
            for mail, raw in replies:
                line.sendmail(mail.to, str(mail.message["Reply-To"]), raw)


def outcomes(service, count):
    query = "SELECT outcome FROM inbox WHERE outcome IS NOT NULL ORDER BY id"
    wait_for(lambda: len(service.sql(query).split()) == count, "the mail to be judged")
    return service.sql(query).split()


def test_mail_that_waited_together_is_judged_in_order(busy):
    red, blue = (by_seat(busy, name, busy.sink.next) for name in ("red", "blue"))
    twice = red[1].reply(red[1].example)
    deliver_together(busy, [
        (red[1], twice),
        (blue[1], blue[1].reply("pass")),
        (red[1], twice),
        (red[2], red[2].reply("timezone Europe/Warsaw\naway 999")),
        (red[1], red[1].reply("pass")),
        (blue[1], blue[1].reply("language pl")),
        (blue[1], blue[1].reply("status")),
    ])

    assert outcomes(busy, 7) == ["accepted", "accepted", "repeat", "refused"] + ["accepted"] * 3
    assert seats_with_orders(busy, "red") == ["1", "1"] and seats_with_orders(busy, "blue") == ["1"]
    sheets = [busy.sink.next(red[1].to, "Orders received").sheet for _ in range(2)]
    assert sheets == [red[1].example, "pass"]
    assert busy.sql("SELECT count(zone) FROM person") == "0"
    last_letter = busy.sql("SELECT letter FROM outbox ORDER BY id DESC LIMIT 1")
    assert json.loads(last_letter)["language"] == "pl"


def test_a_new_time_zone_holds_for_the_next_mail_to_another_game(busy):
    address = busy.new_game("red")[1]
    red = busy.sink.next(address)
    busy.new_game("blue", f"--player=same={address}", players=3)
    blue = busy.sink.next(address)
    deliver_together(busy, [(red, red.reply("timezone Europe/Warsaw")), (blue, blue.reply("pass"))])

    assert outcomes(busy, 2) == ["accepted"] * 2
    last_letter = busy.sql("SELECT letter FROM outbox ORDER BY id DESC LIMIT 1")
    assert json.loads(last_letter)["zone"] == "Europe/Warsaw"


def test_a_broken_game_holds_up_no_other_that_falls_due_with_it(busy):
    for name in "first", "broken", "last":
        busy.new_game(name, "remind=0")
    busy.drain()
    break_game(busy, "broken")
    busy.move_clock(25 * 3600)

    query = "SELECT phase_id FROM game ORDER BY id"
    wait_for(lambda: busy.sql(query).split() == ["2", "1", "2"], "the sound games to resolve")
    assert busy.sql("SELECT count(*) FROM record WHERE entry::json ->> 'kind' = 'resolve'") == "2"
    wait_for(lambda: "shut" in busy.log, "the fault to be logged")


def test_an_unreadable_game_fails_no_transaction_that_it_shares(busy):
    names = "first", "unreadable", "last"
    turns = [busy.sink.next(busy.new_game(name)[1]) for name in names]
    busy.sql("UPDATE game SET snapshot = 'nonsense' WHERE name = 'unreadable'")

    deliver_together(busy, [(turn, turn.reply("pass")) for turn in turns])
    assert outcomes(busy, 3) == ["accepted", "refused", "accepted"]
    assert busy.sql("SELECT max(attempts) FROM inbox") == "1"
    requests = [(Client(busy, turn.to), name, "go war") for turn, name in zip(turns, names)]
    assert [answer()[0] for answer in in_one_group(busy, requests)] == [200, 503, 200]
    assert busy.log.count("error:") == 1


def locking(service, name):
    return holding(service, f"SELECT FROM game WHERE name = '{name}' FOR UPDATE")


def test_mail_for_a_locked_game_waits_in_order_and_holds_up_no_other(busy):
    locked, free = (busy.sink.next(busy.new_game(name)[1]) for name in ("locked", "free"))
    photo = {"X-Padding": " ".join(["x" * 70] * 2000)}

    with locking(busy, "locked"):
        deliver_together(busy, [
            (locked, locked.reply("go war")),
            (free, free.reply("go war")),
            (locked, locked.reply("go info")),
            (free, free.reply("go info", headers=photo)),
        ])
        assert outcomes(busy, 2) == ["accepted"] * 2
        assert busy.sql("SELECT lane FROM inbox ORDER BY id").split() == ["1", "0", "1", "1"]
        assert busy.facts("free")["sheet 1"] == "go info"
    assert outcomes(busy, 4) == ["accepted"] * 4
    sheets = [busy.sink.next(locked.to, "Orders received").sheet for _ in range(2)]
    assert sheets == ["go war", "go info"]
    assert busy.sql("SELECT max(attempts) FROM inbox") == "1" and "error" not in busy.log


def test_requests_for_a_locked_game_leave_connections_for_the_others(busy):
    locked, free = (Client(busy, busy.new_game(name)[1]) for name in ("locked", "free"))

    with locking(busy, "locked"):
        waiting = [post(locked, "locked", "pass", "once") for _ in range(POOL_SIZE + 2)]
        assert post(free, "free", "pass")()[0] == 200
        assert seats_with_orders(busy, "locked") == []
    assert {answer()[0] for answer in waiting} == {200}
    assert seats_with_orders(busy, "locked") == ["1"]


def test_the_bots_of_a_locked_game_hold_up_no_others(busy):
    def await_sheets(name, count):
        wait_for(lambda: len(seats_with_orders(busy, name)) == count, f"the bots of {name}")

    for name in "locked", "free":
        busy.new_game(name, players=1, bots=3)
        await_sheets(name, 3)
    busy.sql("UPDATE member SET ready = false;"
             " UPDATE game SET bots_due_at = service_now() + id * interval '1 minute'")

    with locking(busy, "locked"):
        busy.move_clock(600)
        await_sheets("free", 6)
        assert len(seats_with_orders(busy, "locked")) == 3
    await_sheets("locked", 6)
