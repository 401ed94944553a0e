"""No route gives a secret to, or changes a game for, anyone who has no right to that."""

import contextlib
import html
import time
from types import SimpleNamespace

import pytest
from support.api import Client
from support.clocked_game import await_rest
from support.harness import MASTER
from support.intruders import Visitor, fits, guesses, routes_of, steady
from support.uploads import with_files

NAME = "target"
# The victim is its game master.
CAMPAIGN = "tale"
VICTIM = "victim@example.test"
INTRUDERS = ["stranger", "spectator", "other-seat", "replaced", "other-master", "blind"]

HARMLESS = ["status", "history"]
FOR_SIGHTED_MASTERS = [
    "facts", "facts {seat}", "set population = 5", "unset sheet {seat}", "rollback",
    "replace {seat} bot", "orders {seat}: pass",
]
FOR_ALL_MASTERS = ["advance", "extend 1h", "announce Hello", "master accomplice@example.test"]


def freeze_clock(service):
    """Pages then differ only by what has happened."""
    service.sql(
        "CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS"
        f" $$ SELECT to_timestamp({int(time.time()) + 1}) $$"
    )


def set_blind(service, word):
    service.sql(f"UPDATE game SET settings = regexp_replace(settings, 'blind = \\w+',"
                f" 'blind = {word}') WHERE name = '{NAME}'")


@contextlib.contextmanager
def sight(service, is_given=True):
    """A game's masters are all blind or none. This one is blind, but for the block."""
    if is_given:
        set_blind(service, "off")
    try:
        yield
    finally:
        if is_given:
            set_blind(service, "on")


def write_in_secret(game, orders, word):
    game.service.ingest(with_files(game.turn.reply(f"{orders}\ntell {game.listener} {word}"),
                                   {f"{word}.txt": word.encode()}))
    assert game.service.sink.next(VICTIM, "Orders received").sheet == orders
    await_rest(game.service)


@pytest.fixture(scope="module")
def settings():
    return {"WEB_METRICS_TOKEN": "for-the-operator", "WEB_PUBLIC_URL": "http://games.example.test"}


@pytest.fixture(scope="module")
def game(served):
    """The victim has the traitor's seat, in the third phase, and has been busy in secret."""
    freeze_clock(served)
    players = served.new_game(NAME, start=False)
    set_blind(served, "on")
    served.run("gm", NAME, "start")
    with sight(served):
        facts = served.facts(NAME)
    seat = next(number for number in players if facts[f"loyalty {number}"] == "cyborg")
    listener, neighbour, _ = (number for number in players if number != seat)
    addresses = {
        "stranger": None, "spectator": "fan@example.test",
        "other-seat": players[neighbour], "replaced": players[seat],
        "other-master": "rival@example.test", "blind": MASTER,
    }
    visitors = {who: Visitor(served, address) for who, address in addresses.items()}
    served.run("new", "lastjump", "elsewhere", "--gm", addresses["other-master"],
               "--player", f"fan={addresses['spectator']}")
    assert Client(served, addresses["spectator"]).send("elsewhere", f"watch {NAME}").status == 200
    served.run("gm", NAME, "admit", addresses["spectator"])
    served.run("new", "pit", "done", "--gm", VICTIM, "--bots=1", f"--player=me={VICTIM}", "--start")
    served.run("gm", "done", "finish")
    served.run("new", "campaign", CAMPAIGN, "--gm", VICTIM, "--start", "prologue=on",
               f"--player=one={players[listener]}", f"--player=two={addresses['other-seat']}")
    served.run("gm", CAMPAIGN, "report one: swordfish")
    with sight(served):
        served.run("gm", NAME, "replace", seat, VICTIM, "as heir")
    for _ in range(2):
        served.run("gm", NAME, "advance")
    turn = served.sink.next(VICTIM, "Day 2, action")
    game = SimpleNamespace(
        service=served, seat=seat, listener=listener, turn=turn, visitors=visitors,
        routes=routes_of(served), victim=Visitor(served, VICTIM), master=Visitor(served, MASTER),
    )
    write_in_secret(game, "go war; train; mine 3", "swordfish")
    game.secrets = [
        "swordfish", "mine 3", "You are the only cyborg", turn.key,
        f"loyalty {seat} = cyborg", f'"loyalty {seat}":"cyborg"',
        served.sql(f"SELECT encode(seed, 'hex') FROM game WHERE name = '{NAME}'"),
    ]
    game.exchange = "private-{}-{}".format(*sorted((seat, listener)))
    game.urls = {f"/games/{NAME}/talk{path}?in={game.exchange}" for path in ("", "/stamp")}
    file_id = served.sql("SELECT id FROM file WHERE purpose = 'talk'")
    game.urls |= {f"{root}/games/{NAME}/file?id={file_id}" for root in ("", "/api")}
    game.urls |= {url for route in game.routes for url in guesses(route, CAMPAIGN, 1)[:1]
                  if route.method == "GET"}
    game.urls.add(game.victim.calendar)
    game.forms = {}
    for insider in game.victim, game.master:
        with sight(served):
            urls, forms = insider.explore(game.routes)
        game.urls |= set(urls)
        game.forms |= forms
    for route in game.routes:
        game.urls |= set(guesses(route, NAME, seat) if route.method == "GET" else [])
    served.sql("CREATE TABLE kept_cookie AS TABLE cookie;"
               " CREATE TABLE kept_token AS TABLE api_token")
    return game


def secrets_in(game, url, response):
    text = html.unescape(response.text).lower()
    is_public = url.startswith(("/rules/", "/static/"))
    return [f"{url} shows {secret}" for secret in game.secrets
            if secret.lower() in text and not is_public]


def read_everything(game, visitor):
    with sight(game.service, visitor is game.master):
        return {url: visitor.get(url) for url in sorted(game.urls)}


def swap_loyalties(game):
    swapped = "snapshot"
    for old, new in (game.seat, "@"), (game.listener, game.seat), ("@", game.listener):
        swapped = f"regexp_replace({swapped}, '(loyalty|bombs) {old} =', '\\1 {new} =', 'g')"
    game.service.sql(f"UPDATE game SET snapshot = {swapped}; UPDATE phase SET snapshot = {swapped}")


def leaks(game, visitors):
    """Looks for known secrets, and then for anything at all that changes when only secrets do."""
    before = {who: read_everything(game, visitor) for who, visitor in visitors.items()}
    write_in_secret(game, "pass", "marlin")
    swap_loyalties(game)
    found = {who: [] for who in visitors}
    for who, visitor in visitors.items():
        for url, response in read_everything(game, visitor).items():
            assert response.status < 500, url
            found[who] += secrets_in(game, url, before[who][url])
            if steady(response) != steady(before[who][url]):
                found[who].append(f"{url} follows a secret")
    swap_loyalties(game)
    write_in_secret(game, "go war; train; mine 3", "swordfish")
    return found


def protected_rows(game):
    """Also signs back in whoever has just signed out."""
    the_game = f"(SELECT id FROM game WHERE name = '{NAME}')"
    victim = f"(SELECT id FROM person WHERE address = '{VICTIM}')"
    tables = {
        "game": f"id = {the_game}",
        "person": f"id = {victim}",
        **dict.fromkeys(("document", "drafted_ending"), "true"),
        **dict.fromkeys(("member", "record", "event"), f"game_id = {the_game}"),
        **dict.fromkeys(("outbox", "alias", "cookie", "api_token", "calendar"),
                        f"person_id = {victim}"),
        "read_mark": f"member_id IN (SELECT id FROM member WHERE person_id = {victim})",
    }
    # One statement, since psql before 15 prints only the last one's rows. Its SELECT does not see
    # what it inserts.
    return game.service.sql(
        "WITH cookies AS (INSERT INTO cookie TABLE kept_cookie ON CONFLICT DO NOTHING),"
        " tokens AS (INSERT INTO api_token TABLE kept_token ON CONFLICT DO NOTHING) "
        + " UNION ALL ".join(f"SELECT '{table}' || md5(row::text) FROM {table} AS row WHERE {which}"
                             for table, which in tables.items())
        + " ORDER BY 1"
    )


def attempts(game, route, commands, own_forms):
    """The insiders' forms that this visitor is not offered, and commands in every likely field."""
    phase = int(game.service.sql(f"SELECT phase_id FROM game WHERE name = '{NAME}'"))
    tempting = {
        "seat": game.seat, "as": "master", "address": "accomplice@example.test", "duration": "1h",
        "text": "Hello", "talk": "Hello", "set": "population = 5", "unset": f"sheet {game.seat}",
        "days": 1, "phase": phase, "phase_id": phase, "typed_phase": phase, "send": "typed",
        "talk_phase": phase, "to": game.exchange, "read": 1,
    }
    for form in game.forms.values():
        if fits(route, form.url) and form.identity not in own_forms:
            filled = {key: value for key, value in form.fields.items() if value}
            yield form.url, form.fields | tempting | filled | {"seat": game.seat, "report": "Hello"}
    for url in guesses(route, NAME, game.seat)[1:]:
        for command in commands:
            typed = command.format(seat=game.seat)
            yield url, tempting | {"typed": typed, "orders": typed, "address": ""}


def trespasses(game, visitor, commands, own_forms):
    found = []
    before = protected_rows(game)
    for route in game.routes:
        if route.method == "GET":
            continue
        for url, fields in attempts(game, route, commands, own_forms):
            response = visitor.send(route.method, url, fields)
            assert response.status < 500, url
            found += secrets_in(game, url, response)
        if (after := protected_rows(game)) != before:
            found.append(f"{route.method} {route.path} changes the game")
        before = after
    return found


def test_every_route_that_shows_something_is_reached(game):
    with sight(game.service):
        unreached = [
            route.path for route in game.routes
            if (route.method, route.kind) == ("GET", "visit") and all(
                insider.get(url).status == 404
                for url in sorted(game.urls) if fits(route, url)
                for insider in (game.victim, game.master)
            )
        ]
    assert not unreached, "no link or guess of intruders.py leads there"


def test_no_route_shows_an_intruder_a_secret(game):
    found = leaks(game, game.visitors | {"victim": game.victim, "master": game.master})

    # Those who may know are caught in both ways, on pages and in the API, so the search works.
    for insider in "victim", "master":
        caught = found.pop(insider)
        assert insider == "master" or f"/games/{NAME} shows You are the only cyborg" in caught
        exchange = f"/games/{NAME}/talk?in={game.exchange}"
        for url in exchange, f"/api/games/{NAME}":
            assert {f"{url} shows swordfish", f"{url} follows a secret"} <= set(caught)
        for path in "", "/stamp", "/talk/stamp":
            assert f"/games/{NAME}{path} follows a secret" in caught
    assert found == dict.fromkeys(INTRUDERS, [])


@pytest.mark.parametrize("who", INTRUDERS)
def test_no_route_changes_the_game_for_an_intruder(game, who):
    visitor = game.visitors[who]
    commands = HARMLESS + FOR_SIGHTED_MASTERS + ([] if who == "blind" else FOR_ALL_MASTERS)

    assert trespasses(game, visitor, commands, visitor.explore(game.routes)[1]) == []


def test_the_same_attempts_succeed_for_the_game_master(game):
    """So the attempts are well made, and a change is noticed. This one must come last."""
    with sight(game.service):
        found = trespasses(game, game.master, ["facts", "announce Hello"], game.forms)

    for path in "/games/*", "/api/games/*/orders":
        assert f"POST {path} changes the game" in found
        assert any(each.startswith(path.replace("*", NAME)) and "loyalty" in each for each in found)
