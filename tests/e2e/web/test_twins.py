"""
The twin test, through the real program. Two copies of one service play every game that has secrets,
under a blind master and under one who plays. They differ in what seats 3 and up are dealt, order
and say in private. Everyone else must get the same bytes from both, by every route and by mail.
"""

import difflib
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.dashboard import TABS
from support.harness import Service, Sink
from support.intruders import fits
from support.twin_campaigns import BY_HAND, CAMPAIGNS
from support.twin_games import GAMES_WITHOUT_SECRETS, SCRIPTS
from support.twin_play import (GAMES, LONG_GAME, OUTSIDERS, PLAYERS, SETTINGS, SHOW_SECRETS, Twin,
                               prepare)
from support.twin_services import copy_of

# Of these routes only a refusal or a redirection is compared.
ONLY_REFUSED = {
    ("GET", "/games/*/record"), ("GET", "/metrics"), ("GET", "/diagrams/*"), ("GET", "/sign-in/*"),
    ("POST", "/sign-in"), ("POST", "/sign-in/*"), ("POST", "/sign-out"), ("POST", "/unsubscribe/*"),
    ("POST", "/lobby"), ("POST", "/invitations"), ("POST", "/settings"), ("POST", "/new"),
    ("POST", "/games/*/dashboard/outbox"), ("POST", "/api/games/*/join"),
    ("GET", "/games/*/dashboard/orders"), ("POST", "/games/*/dashboard/orders"),
}
# Only a campaign has these. The second kind is for a master who sees all, and so is no outsider.
FOR_PLAYERS_OF_CAMPAIGNS = {
    ("GET", "/games/*/turns"), ("GET", "/api/games/*/sheets"), ("POST", "/api/games/*/sheets"),
    ("GET", "/api/games/*/reports"),
}
FOR_MASTERS_OF_CAMPAIGNS = {
    *(("GET", f"/games/*/dashboard/{page}")
      for page in ("reports", "reports/stamp", "report", "report/stamp", "folder")),
    ("POST", "/games/*/dashboard/reports"), ("POST", "/games/*/dashboard/report"),
    ("GET", "/api/games/*/folder"), ("POST", "/api/games/*/folder"),
    ("POST", "/api/games/*/reports"),
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    services = [Service(folder / "first")]
    services[0].sink, services[0].settings = Sink(), dict(SETTINGS)
    try:
        shared = prepare(services[0])
        services.append(copy_of(services[0], folder / "second"))
        with ThreadPoolExecutor() as pool:
            shared.first, shared.second = pool.map(
                lambda side: Twin(services[side], side, shared).play(), (0, 1))
    finally:
        for service in services:
            service.close()
            service.sink.stop()
    return shared


def told_apart(twins, reader):
    return {(when, asked) for when, who, asked in twins.first.keys() | twins.second.keys()
            if who == reader
            and twins.first.get((when, who, asked)) != twins.second.get((when, who, asked))}


def difference(twins, key):
    first, second = (seen.get(key, "").splitlines() for seen in (twins.first, twins.second))
    return "\n".join(line[:300] for line in difflib.unified_diff(first, second, str(key), n=0))


def shown(twins, when, who, asked):
    """What the first twin showed, on one line."""
    return " ".join(twins.first[when, who, asked].split())


@pytest.mark.parametrize("who", OUTSIDERS)
def test_outsiders_cannot_tell_the_twins_apart(twins, who):
    leaks = sorted(told_apart(twins, who))
    assert not leaks, difference(twins, (leaks[0][0], who, leaks[0][1]))


def test_the_metrics_follow_no_secret_but_how_busy_players_are(twins):
    """That is why they need the operator's token, and outsiders get a refusal."""
    figures = {re.match(r"turnpost_(\w+)", asked)[1] for _, asked in told_apart(twins, "operator")}
    assert figures == {"orders_total", "web_responses_total", "database_round_trips_total",
                       "outbox_waiting"}
    assert all(shown(twins, "night", who, "/metrics").startswith("401") for who in OUTSIDERS)


@pytest.mark.parametrize("name", GAMES)
def test_the_owner_of_a_secret_can_tell_them_apart(twins, name):
    asked = [url.format(name) for url in SHOW_SECRETS]
    # The API's status has only the sheet and what is yet to be mailed, and a day's vote is public.
    commands = ["history"] if name.startswith("mafia") else ["status", "history"]
    asked += [f"/api/games/{name}/orders {command}" for command in commands]
    assert {("third day", each) for each in asked} | {("mail", name)} <= told_apart(twins, "seat 3")
    assert "plan" in twins.second["secret file", "seat 3", f"/games/{name}/file"]


@pytest.mark.parametrize("kind", SCRIPTS)
def test_a_master_who_sees_secrets_can_tell_them_apart_on_every_tab(twins, kind):
    tabs = {("sighted", f"/games/{kind}-blind/dashboard{tab}") for tab in TABS}
    assert tabs <= told_apart(twins, "seeing master")


def test_a_campaigns_secrets_show_to_their_seat_and_to_its_master(twins):
    game = f"/games/{BY_HAND}"
    own = [game, f"{game}/stamp", f"{game}/turns", f"{game}/file?dossier.png",
           f"/api{game}/sheets", f"/api{game}/reports", f"/api{game}/file?plot.png"]
    assert {("released", url) for url in own} | {("mail", name) for name in CAMPAIGNS} <= (
        told_apart(twins, "seat 3"))
    masters = [f"{game}/dashboard/{page}" for page in (
        "reports", "reports/stamp", "report", "report?turn=1&seat=3", "folder")]
    masters += [f"/api{game}/{route}" for route in ("folder", "reports", "file?unreleased.png")]
    assert {("drafted", url) for url in masters} <= told_apart(twins, "seeing master")


def test_every_game_with_secrets_is_played(twins):
    assert twins.kinds == {*SCRIPTS, *GAMES_WITHOUT_SECRETS, "campaign"}, "add it to twin_games.py"


def games_with(route):
    if route[:2] in FOR_PLAYERS_OF_CAMPAIGNS | FOR_MASTERS_OF_CAMPAIGNS:
        return CAMPAIGNS
    return GAMES if "/games/*" in route.path else [""]


def test_every_route_is_compared(twins):
    """It must have worked for some outsider, and in each game if it is a game's."""
    answered = [(when if when in ("POST", "DELETE") else "GET", asked, text[:3])
                for (when, who, asked), text in twins.first.items() if who in OUTSIDERS]
    missed = [
        (route.method, route.path, name)
        for route in twins.routes if route.kind != "demo"
        for name in games_with(route)
        if not any(method == route.method and name in url and fits(route, url)
                   and (status == "200" or route[:2] in ONLY_REFUSED | FOR_MASTERS_OF_CAMPAIGNS)
                   for method, url, status in answered)
    ]
    assert not missed


def test_a_calendar_is_the_same_whatever_its_owner_has_to_do_at_night(twins):
    feed = shown(twins, "night", "stranger", twins.visitors["seat 3"].calendar)
    assert "Deadline in mafia-blind: Night 1" in feed


@pytest.mark.parametrize("name", GAMES)
def test_the_whole_past_is_stepped_through(twins, name):
    statuses = [shown(twins, "third day", "seat 1", f"/games/{name}/past?step={step}")[:3]
                for step in range(1, 8)]
    assert statuses[:3] == ["200"] * 3 and statuses[-1] == "404"


@pytest.mark.parametrize("name", GAMES)
def test_a_question_and_a_draft_are_among_the_compared(twins, name):
    mail = shown(twins, "mail", "seat 1", name)
    assert "Your draft: | I do not trust p4" in mail
    # It has no order "pass" to ask about.
    if GAMES[name] != "collective":
        assert "We ask because “I think I'll pass”" in mail


@pytest.mark.parametrize("when, who, asked, words", [
    ("third day", "master", "/lobby", "waiting"),
    ("third day", "master", "/lobby", "mafia-blind"),
    ("third day", "master", "/api/games/mafia-blind/orders status", PLAYERS[5]),
    ("third day", "master", "/games/mafia-blind/dashboard", "fan@example.test"),
    ("third day", "watcher", "/games/mafia-blind/talk?through=2", "Later posts"),
    ("third day", "seat 1", "/games/mafia-blind/talk?from=p2", "hello 0"),
    ("posting", "seat 1", "/games/mafia-blind/talk?in=private-1-3", 'id="post-1"'),
    ("third day", "watcher", "/games/mafia-blind/talk", "map.png</bdi> <small>3 B"),
    ("mail", "seat 1", "mafia-blind", "map.png bWFw"),
    ("filling", "seat 1", "mafia-blind 1", '"accepted"'),
    ("filling", "seat 1", "mafia-blind 2", "no room for mine.png"),
    ("third day", "watcher", "/games/mafia-blind/talk?in=newspaper", "The king is dead"),
    ("third day", "master", "/games/mafia-blind/dashboard/timeline", "p3 rolls 9d100"),
    ("third day", "seat 1", "/games/mafia-blind/talk?in=alliance-1-north", "p2 has joined"),
    ("mail", "seat 1", "mafia-played", "The king is dead"),
    ("released", "seat 1", f"/games/{BY_HAND}", "view.png</bdi></a> <small>5 B"),
    ("released", "watcher", f"/games/{BY_HAND}/turns", "Nothing happens."),
    ("released", "watcher", f"/games/{BY_HAND}", "corrected one or more reports"),
    ("released", "seat 1", "/api/games/campaign-played/reports", "march south"),
    ("released", "seat 1", "/games/campaign-blind/file?route.png", "route"),
    ("released", "master", "/games/campaign-blind/dashboard", "failed on turn 2"),
    ("sending", "seat 1", "/games/campaign-blind", "takes the place of"),
    ("mail", "seat 1", BY_HAND, f"{BY_HAND}-reports-1-1.zip"),
    ("mail", "seat 1", "campaign-blind", "own.png AAAA"),
    ("stuck", "stranger", "/healthz", "turn mail"),
    ("stuck", "master", f"/games/{LONG_GAME}/dashboard", "urn mail"),
    ("stuck", "master", f"/api/games/{LONG_GAME}/orders status", "urn mail"),
    ("mail", "seat 1", LONG_GAME, "also answers 2 earlier"),
    ("mail", "seat 1", LONG_GAME, "no room for"),
    ("mail", "seat 1", LONG_GAME, "part 2 of"),
])
def test_what_is_seldom_shown_is_among_the_compared(twins, when, who, asked, words):
    assert words in shown(twins, when, who, asked)
