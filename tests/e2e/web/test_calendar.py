"""The calendar feed, as a real parser reads it."""

import icalendar
from support.api import Client, fetch
from support.harness import MASTER
from support.pages import calendar_of, port_of, signed_in


def get(served, path):
    return fetch(port_of(served), "GET", path)


def events(served, path):
    feed = get(served, path)
    assert feed.status == 200 and feed.headers["Content-Type"] == "text/calendar; charset=utf-8"
    assert all(len(line) <= 75 and line.decode() for line in feed.content.split(b"\r\n")[:-1])
    calendar = icalendar.Calendar.from_ical(feed.content)
    assert calendar.subcomponents and not any(part.errors for part in calendar.walk())
    return [(str(event["summary"]), event.decoded("dtstart").timestamp(), str(event["uid"]))
            for event in calendar.walk("vevent")]


def test_the_feed_follows_the_deadline_and_not_the_orders(served):
    name = "a-name-that-is-long-enough-to-be-folded"
    address = served.new_game(name, "language=ru")[1]
    client, path = Client(served, address), calendar_of(signed_in(served, address))

    (first,) = events(served, path)
    assert first[0].startswith(f"Срок в игре {name}: День 1, ")
    assert "\\," in get(served, path).text and first[1] == client.view(name)["deadline"]
    assert client.send(name, "pass").status == 200 and events(served, path) == [first]
    served.run("gm", name, "extend", "1h")
    assert events(served, path) == [(first[0], first[1] + 3600, first[2])]
    served.run("gm", name, "advance")
    assert events(served, path)[0][2] != first[2]
    served.run("gm", name, "pause")
    assert events(served, path) == []


def test_a_turn_is_in_the_calendars_of_its_player_and_the_master(served, name):
    players = served.new_game(name, players=2, game="pit")
    for address in *players.values(), MASTER:
        listed = events(served, calendar_of(signed_in(served, address)))
        assert len(listed) == (address == MASTER or Client(served, address).view(name)["awaited"])


def test_the_key_opens_nothing_else_is_kept_nowhere_and_can_be_revoked(served, name):
    address = served.new_game(name)[1]
    browser, client = signed_in(served, address), Client(served, address)
    replaced, path = calendar_of(browser), calendar_of(browser)
    key = path.rsplit("/", 1)[1].removesuffix(".ics")

    assert [get(served, each).status for each in (replaced, path)] == [404, 200]
    assert client.call("GET", "/games", headers={"Authorization": f"Bearer {key}"}).status == 401
    assert get(served, f"/calendar/{client.token}.ics").status == 404
    kept = served.sql("SELECT c::text FROM calendar c UNION SELECT answer FROM judged")
    assert key[-40:] not in kept + served.log + browser.get("/settings").html
    browser.submit(browser.get("/settings"), {"send": "end-calendar"}, id="calendar")
    assert get(served, path).status == 404

    for end in lambda: client.send(name, "rekey"), lambda: served.run("forget", address):
        path = calendar_of(signed_in(served, address))
        end()
        assert get(served, path).status == 404
