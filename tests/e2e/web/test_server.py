"""The web server under connections that misbehave, and what it tells its operator."""

import contextlib
import re
import socket

import pytest
from support.api import Client, fetch
from support.harness import PATIENCE, wait_for
from support.pages import port_of

ROOM = 8
OPERATOR = {"Authorization": "Bearer for-the-operator"}


@pytest.fixture(scope="module")
def settings():
    return {
        "WEB_CONNECTIONS": ROOM, "WEB_TIMEOUT": "1h", "WEB_METRICS_TOKEN": "for-the-operator",
        "SMTP_PAUSED": "on",
    }


def metrics(service):
    page = fetch(port_of(service), "GET", "/metrics", headers=OPERATOR)
    assert page.status == 200
    samples = [line.split() for line in page.text.splitlines() if not line.startswith("#")]
    for name, _ in samples:
        assert f"# TYPE {name.partition('{')[0]} " in page.text
    return {name.removeprefix("turnpost_"): float(value) for name, value in samples}


def connect(service):
    return socket.create_connection(("127.0.0.1", port_of(service)), PATIENCE)


def read_to_end(connection):
    received = b""
    with contextlib.suppress(ConnectionError):
        while piece := connection.recv(65536):
            received += piece
    return received


@pytest.mark.parametrize("opening, trickle", [
    (b"", b""),
    (b"GET / HTTP/1.1\r\nHost: x\r\nSlow: ", b"z"),
    (b"POST /sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: 9000\r\n\r\n", b"z"),
    (b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n", b""),
], ids=["silent", "trickling-headers", "trickling-a-body", "idle-after-a-request"])
def test_slow_connections_from_our_own_address_shut_nobody_out(served, opening, trickle):
    dropped = metrics(served)["web_dropped_total"]
    with contextlib.ExitStack() as stack:
        slow = []
        for _ in range(3 * ROOM):
            slow.append(stack.enter_context(connect(served)))
            slow[-1].sendall(opening)
            if opening.startswith(b"GET /healthz"):
                assert slow[-1].recv(1) == b"H"
            for each in slow[:-1]:
                with contextlib.suppress(ConnectionError):
                    each.sendall(trickle)
        assert fetch(port_of(served), "GET", "/").status == 200
        read_to_end(slow[0])
        assert metrics(served)["web_dropped_total"] >= dropped + 2 * ROOM


@pytest.mark.parametrize("request_bytes, status", [
    (b"GET / HTTP/9.9\r\n\r\n", 505),
    (b"GET / HTTP/1.1\r\nHost: x\r\nno colon\r\n\r\n", 400),
    (b"POST /sign-in HTTP/1.1\r\nHost: x\r\nContent-Length: many\r\n\r\n", 400),
    (b"GET /%00%ff%zz?as=%ff HTTP/1.0\r\n\r\n", 200),
    (b"GET http://\xff HTTP/1.0\r\n\r\n", 404),
    (b"BREW /healthz HTTP/1.0\r\n\r\n", 405),
], ids=range(6))
def test_a_request_that_is_hardly_http_gets_a_status_and_a_page(served, request_bytes, status):
    with connect(served) as connection:
        connection.sendall(request_bytes)
        assert re.match(rb"(?s)HTTP/1\.\d %d .*<html" % status, read_to_end(connection))


def test_metrics_are_the_operators_and_follow_the_work(served, name):
    client = Client(served, served.new_game(name)[1])
    for headers in {}, {"Authorization": f"Bearer {client.token}"}, {"Authorization": "Bearer"}:
        refused = fetch(client.port, "GET", "/metrics", headers=headers)
        assert refused.status == 401 and "turnpost_orders" not in refused.text
    for orders in "pass", "go nowhere", "go nowhere":
        client.send(name, orders)

    seen = metrics(served)
    assert [seen[f'orders_total{{verdict="{each}"}}'] for each in ("accepted", "refused")] == [1, 2]
    assert seen["outbox_waiting"] >= 5 and seen["outbox_oldest_seconds"] > 0
    assert not served.sink.mails, "sending is paused"
    assert seen['games{stage="running"}'] == seen["database_up"] == 1
    assert seen["inbox_waiting"] == seen["errors_total"] == 0
    served.sql("ALTER TABLE record ADD CONSTRAINT shut CHECK (false) NOT VALID")
    assert client.send(name, "pass").status == 503
    served.sql("ALTER TABLE record DROP CONSTRAINT shut")
    seen = metrics(served)
    assert seen['orders_total{verdict="accepted"}'] == 1, "what was not committed is not counted"
    assert seen["errors_total"] > 0
    served.sql("UPDATE game SET due_at = now() - interval '1 hour',"
               " bots_due_at = now() + interval '1 day'")
    assert metrics(served)["scheduler_lag_seconds"] >= 3600


def test_health_follows_the_database_and_metrics_are_off_by_default(service):
    service.init()
    service.serve()

    def health():
        page = fetch(port_of(service), "GET", "/healthz")
        return page.status, page.text

    assert health() == (200, "ok\n")
    assert fetch(port_of(service), "GET", "/metrics", headers=OPERATOR).status == 404
    service.sql("ALTER TABLE service RENAME TO lost")
    assert health() == (503, "the database does not answer\n")
    service.sql("ALTER TABLE lost RENAME TO service")
    wait_for(lambda: health() == (200, "ok\n"), "recovery")
