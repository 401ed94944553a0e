"""No player gains time or knowledge by a trick, and nor does a game master who plays."""

import random
import re

import pytest
from support.api import Client
from support.clocked_game import ClockedGame
from support.dashboard import Dashboard
from support.harness import MASTER
from support.mafia_table import Table
from support.pages import signed_in
from support.post_office import PostOffice, words


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_UNVERIFIED_PER_DAY": 1000, "LIMITS_ALL_UNVERIFIED_PER_DAY": 1000,
            "LIMITS_ANSWERS_PER_HOUR": 1000, "GAMES_CREATORS": "anyone"}


@pytest.fixture
def post(served):
    return PostOffice(served)


def seconds_left(game):
    return float(game.column("extract(epoch FROM deadline - service_now())"))


def test_going_away_and_coming_back_adds_nothing_to_a_pool(service, sink):
    game = ClockedGame(service, sink, "2031-03-03 12:00", "pool=1h", players=2, game="vorcept")
    game.at("2031-03-03 12:55")
    left = seconds_left(game)
    for _ in range(3):
        game.send(1, "away 1")
        assert game.column("paused_at IS NOT NULL") == "t"
        game.send(1, "back")
    game.send(1, "away 1")
    game.at("2031-03-03 18:00")
    game.send(1, "back")
    assert left - 60 < seconds_left(game) <= left


def test_nor_does_it_move_a_deadline_to_its_next_hour(service, sink):
    game = ClockedGame(service, sink, "2031-03-03 12:00", "absence=pause", "at=9pm")
    game.at("2031-03-04 20:50")
    game.send(1, "away 2 days")
    game.send(1, "back")
    assert game.deadline[:15] == "2031-03-04 21:0"


def test_nor_does_a_short_absence_that_ends_just_before_the_deadline(service, sink):
    game = ClockedGame(service, sink, "2031-03-03 12:00", "period=1 week")
    deadline = game.deadline
    game.at("2031-03-09 11:00")
    assert "at least a day" in game.send(1, "away 5 min")[0].text
    game.send(1, "away 1")
    game.at("2031-03-10 11:30")
    assert game.deadline == deadline


# A town of five in which one more vote for seat 1 ends the game, if seat 1 is the wolf.
VILLAGE = """\
[team Town]
wins = without Wolves
[team Wolves]
wins = parity
[role Wolf]
team = Wolves
[role Villager]
team = Town
count = rest
[phase Day]
[ballot Lynch]
needs = majority
ends phase = yes
result = eliminate
"""
ARGUMENTS = {
    "GAME": "mafia", "NAME": "{name}", "NICK": "zed", "SEAT": "p1", "TEXT": "hello", "DAYS": "2",
    "ZONE": "UTC", "en|ru|pl": "en", "ADDRESS": "{name}@example.test", "[OPTION=VALUE]...": "",
    "PUBLICKEY": "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
}


def test_whether_a_message_is_refused_never_depends_on_what_its_orders_do(served, post, name,
                                                                          tmp_path):
    (tmp_path / "village").write_text(VILLAGE)
    numbers = iter(range(1000))

    def village(wolf):
        """Twins differ only in who is the wolf. Seat 5 is vacant, and two have voted for 1."""
        game = f"{name}-{next(numbers)}"
        (tmp_path / "roles").write_text("".join(
            f"role {seat} = {'wolf' if seat == wolf else 'villager'}\n" for seat in range(1, 6)
        ) + "votes lynch = 2:1 3:1\n")
        players = served.new_game(game, f"setup={tmp_path / 'village'}", "entry=open",
                                  "--position", tmp_path / "roles", players=5, game="mafia")
        served.run("gm", game, "remove p5")
        return game, Client(served, players[4])

    twins = [village(1), village(2)]
    usages = re.findall(r"(?m)^- To .*: (\w.*)$", post.do(
        post.latest(f"p4.{twins[0][0]}@example.test"), "help").text.replace("\n  ", " "))
    commands = [" ".join(ARGUMENTS.get(word, word) for word in usage.split()) for usage in usages]
    assert {"join {name} as zed", "resume", "away 2", "gm hello", "stop"} <= set(commands)
    chance = random.Random(7)
    trials = commands + ["\n".join(chance.sample(commands, 3)) for _ in range(6)]
    verdicts = set()
    for text in trials:
        answers = [client.send(game, "vote p1\n" + text.format(name=game)).json
                   for game, client in twins]
        assert answers[0]["verdict"] == answers[1]["verdict"], text
        verdicts.add(answers[0]["verdict"])
        if answers[0]["verdict"] == "accepted":
            assert [answer["over"] for answer in answers] == [True, False], text
            twins = [village(1), village(2)]
        else:
            assert [served.facts(game)["dead"] for game, _ in twins] == ["none"] * 2, text
    assert verdicts == {"accepted", "refused", "asked"}
    assert "could not be done" in twins[0][1].send(twins[0][0], "vote p1; away 2").json["text"]


def with_playing_master(service, name, *options, game="lastjump", others=3):
    players = [f"p{number}.{name}@example.test" for number in range(2, others + 2)]
    service.run("new", game, name, "--gm", MASTER, f"--player=boss={MASTER}", "--start",
                *(f"--player=p{number}={each}" for number, each in enumerate(players, 2)),
                "seating=listed", "digest=0", *options)
    return players


def test_everyone_is_told_that_the_master_plays(served, post, name):
    player = with_playing_master(served, name)[0]
    for seen in (words(post.latest(player)), signed_in(served, player).get(f"/games/{name}").text):
        assert "The game master plays too, as boss" in seen
    assert Client(served, player).view(name)["master_seat"] == 1
    served.run("gm", name, "finish")
    served.run("gm", name, "rematch", f"{name}b")
    assert "plays too, as boss" in words(post.latest(player, f"{name}b"))
    assert "plays too" not in words(post.latest(served.new_game(f"{name}c")[1]))


def test_the_dead_cannot_reach_a_playing_master(served, post, name, tmp_path):
    (tmp_path / "village").write_text(VILLAGE.replace("[role Wolf]\n", "[role Wolf]\ncount = 2\n"))
    victim, *others = with_playing_master(served, name, f"setup={tmp_path / 'village'}",
                                          game="mafia", others=6)
    post.do(post.latest(victim), "gm while alive")
    for voter in others[:4]:
        post.do(post.latest(voter), "vote p2")
    assert "was not passed on" in post.refusal(post.latest(victim), "gm p3 is a wolf")
    post.reply(post.reply(post.latest(victim), "resign"), "yes")
    post.write(victim, f"join {name} as p3_is_a_wolf")
    heard = post.heard(MASTER, name) + served.run("gm", name, "history; status")
    assert "while alive" in heard and "is a wolf" not in heard.replace("_", " ")


def test_a_playing_master_cannot_rush_or_stall_the_others(served, post, name):
    players = with_playing_master(served, name, "early=off")
    for command, cause in {
        "advance": "waits for p2 (2), p3 (3), p4 (4)", "deadline in 5 min": "before",
        "extend 3 weeks": "use “pause”", "option period=1m": "cannot change the pool",
        "option pool=1m": "cannot change the pool", "option grace=300d": "past 2 weeks",
    }.items():
        assert cause in served.run("gm", name, command, status=1), command
    served.run("gm", name, "extend 2 days")
    for player in players:
        post.do(post.latest(player), "pass")
    served.run("gm", name, "advance")


def test_the_others_end_a_playing_masters_pause_together(served, post, name):
    first, second, _ = with_playing_master(served, name)

    def is_paused():
        return served.sql(f"SELECT paused_at IS NOT NULL FROM game WHERE name = '{name}'") == "t"

    served.run("gm", name, "pause")
    assert "more than half of them reply “resume”" in words(post.latest(first))
    for _ in range(2):
        assert "if one more" in words(post.do(post.latest(first), "Resume"))
    assert is_paused()
    assert "The clock runs again" in words(post.do(post.latest(second), "resume"))
    assert not is_paused()
    for command in ("pause", "absence pause"):
        assert "cannot be paused again" in served.run("gm", name, command, status=1)

    other = served.new_game(f"{name}b")[1]
    served.run("gm", f"{name}b", "pause")
    assert "game master who plays" in post.refusal(post.latest(other), "resume")


def test_a_playing_master_cannot_fill_their_own_pool(served, name):
    with_playing_master(served, name, "pool=10m", game="vorcept", others=1)
    assert "own thinking time" in served.run("gm", name, "extend 1h", status=1)
    served.run("gm", name, "pause")
    served.run("gm", name, "resume")
    left = f"SELECT extract(epoch FROM deadline - service_now()) FROM game WHERE name = '{name}'"
    assert float(served.sql(left)) <= 600


def master_can_tell_who_voted_how(served, name, options, votes, ending):
    """Plays twins whose first two seats swap their votes, and compares all that the master gets."""
    seen = []
    for twin, order in (("a", votes), ("b", votes[::-1])):
        table = Table(served, name + twin, *options, "seating=listed", players=5)
        for seat, vote in enumerate(order, 1):
            table.order(seat, vote)
        table.gm(ending)
        dashboard = Dashboard(served, table.name)
        pages = [dashboard.get(tab)
                 for tab in ("/view", "/view?seat=gm", "/view?seat=1", "/timeline")]
        pages += [dashboard.browser.get(f"/games/{table.name}{page}") for page in ("", "/past")]
        shown = [page.one("main").text for page in pages] + [table.gm("facts")]
        shown += [words(mail) for mail in table.mails("gm")]
        seen.append(re.sub(rf"{table.name}|\d\d:\d\d|[0-9a-f]{{16,}}", "", " ".join(shown)))
    return seen[0] != seen[1], table


@pytest.mark.parametrize("blind", [True, False])
def test_a_secret_ballot_says_who_sees_it_and_finish_keeps_to_that(served, name, blind):
    can_tell, table = master_can_tell_who_voted_how(
        served, name, ["setup=ballot", *["blind=on"] * blind], ["vote no", "vote yes"], "finish")
    assert can_tell != blind
    assert ("game master cannot see the votes" if blind else
            "game master and the operator of this service can see") in table.heard(1)
    assert "Nobody else is shown them" in table.heard(1)
    for reader in (table.players[2], MASTER):
        assert signed_in(served, reader).get(f"/games/{table.name}/record").status == 404
    for who in (2, "gm"):
        last = table.mails(who)[-1]
        assert not list(last.message.iter_attachments()) and "[[seed:" not in last.text


@pytest.mark.parametrize("ending", ["finish", "advance"])
def test_in_a_game_of_roles_the_votes_come_out_only_if_it_is_played_out(served, name, tmp_path,
                                                                        ending):
    (tmp_path / "village").write_text("rounds = 1\n" + VILLAGE.replace(
        "needs = majority\nends phase = yes", "votes = secret"))
    table = Table(served, name, f"setup={tmp_path / 'village'}", "blind=on", players=5)
    assert "its record shows them to everyone" in table.heard(1)
    table.order(1, "vote p2")
    table.gm(ending)
    record = signed_in(served, MASTER).get(f"/games/{name}/record")
    assert (record.status == 200) == (ending == "advance")
    assert not re.search(r"votes( lynch)? = 1:2", table.gm("facts")) or ending == "advance"
