"""A game of Mafia from one line, played by mail."""

from support.api import Client
from support.harness import MASTER
from support.mafia_table import Table
from support.pages import signed_in
from support.post_office import PostOffice

CAST = ('cast="Mafia Roleblocker, Mafia Goon, Town Watcher, Town Bus Driver, Town Hunter, '
        'Town Commuter, Town Jailkeeper, Vanilla Townie"')


def test_a_cast_is_a_whole_game(served, name, tmp_path):
    table = Table(served, name, CAST, "start=night", "deal=listed", players=8)
    assert "the roles were not shuffled" in table.heard(8)
    assert "You learn who else visited the target" in table.heard(3)
    assert "You learn who else" not in table.heard(8)
    assert "Mafia Roleblocker," not in table.heard(8)

    first = {seat: table.mails(seat)[-1] for seat in table.players}

    def order(seat, text):
        served.ingest(first[seat].reply(text))

    order(8, "say Is anyone awake?")
    assert "no public talk in this phase" in table.heard(8)
    order(8, "tell 3 Are you there?")
    assert "cannot whisper" in table.heard(8)
    order(1, "team You do it tonight.")
    order(1, "kill 8")
    order(2, "I'll kill 4 tonight")
    assert table.facts["use 2 kill"] == "4"
    order(1, "block 7")
    order(3, "watch 4")
    order(4, "swap 5 and 8")
    order(2, "kill 8")
    order(6, "commute")
    order(7, "I'm jailing 2")
    facts = table.facts
    assert [facts[f"use {use}"] for use in ("2 kill", "3 observe", "4 swap", "6 commute")] == [
        "8", "4", "5 8", "6"]
    assert "use 1 kill" not in facts and facts["use 7 jail"] == "2"
    order(3, "observe 5")

    before = {seat: len(table.mails(seat)) for seat in (3, 6, 7, 8)}
    table.gm("advance")
    assert table.facts["dead"] == "5"
    assert len({len(table.mails(seat)) - count for seat, count in before.items()}) == 1
    assert "the result of “observe”" in table.heard(3)
    assert "moved to" in table.heard("gm")
    for secret in ("the result of", "moved to", "carries out", "You do it", "anyone awake"):
        assert secret not in table.heard(7)

    assert "last choice" in table.heard(5)
    table.order(5, "I shoot 1")
    assert (table.facts["dead"], table.facts["phase"]) == ("1 5", "Day")
    table.order(8, "say Good morning.")
    for seat in (3, 4, 6, 7):
        table.order(seat, "vote 2")
    assert table.facts["winning team"] == "Town"
    table.verify(tmp_path)


def test_a_shot_by_day_is_announced_at_once(served, name, tmp_path):
    cast = "cast=Mafia Goon, Town Day Vigilante, 3 Vanilla Townie"
    table = Table(served, name, cast, "deal=listed", players=5)
    role_mail = table.mails(2)[-1]
    table.order(3, "vote 5")
    served.ingest(role_mail.reply("snipe 5"))
    assert "you have used “snipe”" in table.heard(2)
    assert "Death comes to p5" in table.heard(4) and "snipe" not in table.heard(4)
    assert "your vote in “Elimination” is void" in table.heard(3)

    for seat in 1, 2:
        table.gm(f"answer {seat}: noted")
    for seat in 2, 3, 4:
        table.order(seat, "vote 1")
    assert table.facts["winning team"] == "Town"
    assert served.sql(
        "SELECT count(*) FROM event JOIN game ON game.id = game_id"
        f" WHERE name = '{name}' AND message LIKE '%event.moderated%'"
    ) == "1"
    table.verify(tmp_path)


def test_a_long_game_recalls_all_its_rounds(served, name, tmp_path):
    cast = "cast=Mafia Goon, Town Cop, 2 Vanilla Townie"
    table = Table(served, name, cast, "deal=listed", "start=night", players=4)
    cop, browser = Client(served, table.players[2]), signed_in(served, table.players[3])
    cop.send(name, "use 4")
    table.gm("advance")
    table.gm("rollback")
    for night in range(1, 9):
        cop.send(name, "use 1" if night == 1 else "use 3")
        table.gm("advance")
        table.gm("advance")
    assert table.facts["count 1 round"] == "4"
    assert "Day 1: Elimination" in table.order(3, "status").text
    page = browser.get(f"/games/{name}?show=all").text
    assert "Day 1: Elimination" in page and "Action of" not in page + table.heard(3)
    assert "Night 1: what became" in table.order("gm", "status").text

    table.gm("advance")
    for seat in 2, 3, 4:
        table.order(seat, "vote 1")
    for told in table.mails(3)[-1].text, browser.get(f"/games/{name}?show=all").text:
        assert all(told.count(f"Night {night}: what became") == 1 for night in range(1, 9))
        assert told.count("Result: not town") == 1 and "“investigate” on p4" not in told
    table.verify(tmp_path)


def test_a_blind_master_learns_no_action(served, name):
    table = Table(served, name, "cast=Mafia Goon, 4 Townie", "start=night", "blind=on", players=5)
    for seat in table.players:
        verb = "kill" if "Your team has the ability" in table.heard(seat) else None
        table.order(seat, f"{verb} {seat % 5 + 1}" if verb else "pass")
    assert "Death comes to" in table.heard("gm")
    assert "Action of" not in table.heard("gm") and "carries out" not in table.heard("gm")


def test_a_cast_is_given_by_mail(served, name):
    post = PostOffice(served)
    served.new_game(name, players=3, start=False, game="mafia")
    for cast, answer in ("Goon, Town Docter", "nearest role"), ("Goon, Town Cop, Townie", "cast"):
        reply = post.master(name).reply(f"Option cast=“{cast}” deal=listed")
        assert answer in " ".join(post.deliver(reply, MASTER).text.split())
    served.run("gm", name, "start")
    assert served.facts(name)["role 2"] == "Town Cop"
