"""Work that comes at one time shares a transaction, and must fare as it would alone."""

import contextlib
import http.client
import json
import smtplib
import subprocess
from functools import partial
from types import SimpleNamespace

import pytest
from api import Client
from harness import PATIENCE, Sink, free_port, peak_megabytes, wait_for
from pages import port_of

CONVOYS_AT_ONCE = 3


@pytest.fixture
def busy(service):
    service.sink, service.lmtp_port = Sink(), free_port()
    service.settings["LMTP_LISTEN"] = f"127.0.0.1:{service.lmtp_port}"
    service.init("--smtp", service.sink.url)
    service.serve()
    yield service
    service.close()
    service.sink.stop()


@contextlib.contextmanager
def holding(service, statement):
    """Keeps the locks that the statement takes."""
    with service.psql(stdin=subprocess.PIPE) as psql:
        psql.stdin.write(f"BEGIN; {statement}; SELECT 'held';\n")
        psql.stdin.flush()
        while psql.stdout.readline().strip() != "held":
            assert psql.poll() is None
        yield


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


def in_one_convoy(service, requests):
    """Fills the road with strangers, so that the requests queue up behind them."""
    stranger = SimpleNamespace(port=port_of(service), token="unknown")
    with holding(service, "LOCK TABLE api_token"):
        ahead = [post(stranger, "none", "pass") for _ in range(CONVOYS_AT_ONCE)]
        await_blocked(service, CONVOYS_AT_ONCE)
        answers = [post(*request) for request in requests]
        assert service.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == str(len(ahead))
    assert [answer()[0] for answer in ahead] == [401] * CONVOYS_AT_ONCE
    return answers


def seats_with_orders(service, name):
    return service.sql(
        "SELECT entry::json ->> 'seat' FROM record JOIN game ON game.id = game_id"
        f" WHERE name = '{name}' AND entry::json ->> 'kind' = 'orders' ORDER BY number"
    ).split()


def by_seat(service, name, take_address):
    return {seat: take_address(address) for seat, address in service.new_game(name).items()}


def break_game(service, name):
    service.sql(f"UPDATE game SET snapshot = 'broken' WHERE name = '{name}'")


def test_orders_in_one_convoy_are_each_judged_whole_and_once(busy):
    red, blue = (by_seat(busy, name, partial(Client, busy)) for name in ("red", "blue"))
    answers = [answer() for answer in in_one_convoy(busy, [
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


def test_a_locked_or_broken_game_holds_up_no_other_in_its_convoy(busy):
    names = "first", "locked", "broken", "last"
    requests = [(Client(busy, busy.new_game(name)[1]), name, "pass") for name in names]
    break_game(busy, "broken")

    with holding(busy, "SELECT FROM game WHERE name = 'locked' FOR UPDATE"):
        first, locked, broken, last = in_one_convoy(busy, requests)
        assert [first()[0], broken()[0], last()[0]] == [200, 503, 200]
        assert seats_with_orders(busy, "locked") == []
    assert locked()[0] == 200
    assert [seats_with_orders(busy, name) for name in names] == [["1"], ["1"], [], ["1"]]


def test_an_order_that_names_a_locked_game_holds_up_no_other_in_its_convoy(busy):
    busy.new_game("locked")
    first, curious, last = (Client(busy, busy.new_game(name)[1]) for name in ("a1", "a2", "a3"))

    with holding(busy, "SELECT FROM game WHERE name = 'locked' FOR UPDATE"):
        answers = in_one_convoy(
            busy, [(first, "a1", "pass"), (curious, "a2", "watch locked"), (last, "a3", "pass")]
        )
        assert [answers[0]()[0], answers[2]()[0]] == [200, 200]
    assert answers[1]()[0] == 200
    assert [seats_with_orders(busy, name) for name in ("a1", "a3")] == [["1"], ["1"]]
    assert busy.sql("SELECT count(*) FROM member WHERE role = 'watcher'") == "1"


def test_strangers_in_a_convoy_cost_little_more_memory_than_their_bytes(busy):
    stranger = SimpleNamespace(port=port_of(busy), token="unknown")
    before = peak_megabytes(busy.daemon)
    answers = in_one_convoy(busy, [(stranger, "none", [{}] * 60000)] * 10)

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
    # One transaction, and a savepoint each for the time zone and the language.
    assert busy.sql("SELECT count(DISTINCT xmin::text) <= 3, max(attempts) FROM inbox") == "t|1"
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


def test_mail_that_fails_with_a_later_message_is_judged_again_alone(busy):
    sound, broken = (busy.sink.next(busy.new_game(name)[1]) for name in ("sound", "broken"))
    break_game(busy, "broken")
    deliver_together(busy, [(mail, mail.reply("pass")) for mail in (sound, broken)])

    assert outcomes(busy, 1) == ["accepted"]
    assert busy.sql("SELECT attempts FROM inbox ORDER BY id LIMIT 1") == "2"
    assert seats_with_orders(busy, "sound") == ["1"]


def test_a_broken_game_holds_up_no_other_that_falls_due_with_it(busy):
    for name in "first", "broken", "last":
        busy.new_game(name, "remind=0")
    busy.drain()
    break_game(busy, "broken")
    busy.move_clock(25 * 3600)

    query = "SELECT phase_id FROM game ORDER BY id"
    wait_for(lambda: busy.sql(query).split() == ["2", "1", "2"], "the sound games to resolve")
    assert busy.sql("SELECT count(*) FROM record WHERE entry::json ->> 'kind' = 'resolve'") == "2"
    assert "game broken: this program cannot read" in busy.log
