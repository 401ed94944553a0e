"""The shipped set-ups, each played to its end by mail."""

import re

from support.api import Client
from support.harness import MASTER
from support.mafia_table import Table
from support.proving import Record, server_key
from support.tutorial_steps import manual_page


def test_seven_neighbours(served, name, tmp_path):
    table = Table(served, name)
    (first, second), (detective,) = table.holders("Mobster"), table.holders("Detective")
    victim, *citizens = table.holders("Citizen")
    assert f"about p{second} ({second}): Mobster (Mafia)" in table.heard(first)
    assert "Back room" not in table.heard(victim)

    assert table.order(victim, f"Vote: P{second}").sheet == f"vote p{second}"
    assert f"p{victim} ({victim}) votes for p{second}" in table.heard(detective)
    tally = table.order(victim, "tally")
    assert tally.sheet == f"vote p{second}" and "1 vote, from you" in tally.text
    for seat in victim, *citizens[:2]:
        table.order(seat, f"vote p{first}")
    assert "ended the phase" in table.order(detective, f"vote {first}").text
    assert table.facts["dead"] == str(first) and table.facts["phase"] == "Night"

    table.order(second, f"vote p{victim}\nteam Alone now")
    table.order(detective, f"use p{second}")
    assert "no ability" in table.refusal(victim, f"use p{second}")
    for seat in victim, *citizens:
        table.order(seat, "pass")
    assert f"p{second} ({second}): Mafia" in table.heard(detective)
    assert "finding" not in table.heard(citizens[0]) and "Alone now" not in table.heard(first)

    assert "dead give no orders" in table.refusal(victim, f"vote p{second}")
    assert "cannot hear you" in table.refusal(first, f"tell p{second} Mind the detective")
    table.order(victim, "say It was a cold night")
    assert "no secret team" in table.refusal(first, "team Now for the detective")
    table.order(first, "say Sorry about that")
    assert re.search(r"“Graveyard” ==[^=]*\| It was a cold night", table.heard(first))
    assert "Sorry about that" in table.heard(victim)
    assert "cold night" not in table.heard(detective) and "Sorry" not in table.heard(second)

    for seat in detective, *citizens[:2]:
        table.order(seat, f"vote p{second}")
    assert "The winning team is “Town”" in table.heard(victim)
    table.verify(tmp_path)


def test_werewolf(served, name, tmp_path):
    table = Table(served, name, "setup=werewolf", players=5)
    (wolf,), (seer,), (doctor,) = map(table.holders, ("Werewolf", "Seer", "Doctor"))
    one, other = table.holders("Villager")

    def play(orders):
        dead = table.facts["dead"].split()
        for seat in table.players:
            if str(seat) not in dead:
                table.order(seat, orders.get(seat, "pass"))

    play({one: "vote nobody"})
    play({wolf: f"vote {seer}", doctor: f"use remedy on p{seer}", seer: f"use VISION p{one}"})
    assert table.facts["dead"] == "none" and "Nobody has died" in table.heard(other)
    assert f"p{one} ({one}): Village" in table.heard(seer)
    play({wolf: f"vote {other}", one: f"vote {other}"})
    play({wolf: f"vote {doctor}", doctor: f"use {seer}"})
    play({wolf: f"vote {seer}", one: f"vote {seer}", seer: f"vote {wolf}"})
    assert table.facts["winners"] == str(wolf)
    table.verify(tmp_path)


def test_a_secret_ballot_and_a_forged_count(served, name, tmp_path):
    table = Table(served, name, "setup=ballot", players=3)
    table.order(1, "vote no")
    table.order(1, "vote YES")
    assert "1 vote" not in table.order(2, "vote no; tally").text
    table.order(3, "vote yes")
    heard = table.heard(2)
    assert "“Yes” – 2, “No” – 1. Chosen: “Yes”" in heard
    assert "from p1" not in heard and "votes for" not in heard
    table.verify(tmp_path)

    record = Record(served.run("export", name))
    record.entry(record.number_of("orders", seat=3))["orders"] = ["vote no"]
    record.rebuild(server_key(served))
    assert "position" in served.run("verify", record.write(tmp_path / "forged"), status=1)


def test_nothing_shows_who_acts_by_night(served, name):
    table = Table(served, name, "misses=1")
    (mobster, partner), (detective,) = table.holders("Mobster"), table.holders("Detective")
    citizen, idler = table.holders("Citizen")[:2]
    table.gm("advance")
    client = Client(served, table.players[citizen])

    def shown():
        status = table.order(citizen, "status").text
        return status[:status.index("[[key:")], client.view(name)

    shown()
    before = shown()
    table.order(mobster, f"vote {idler}")
    table.order(partner, f"vote {citizen}")
    table.order(detective, f"use {idler}")
    assert table.facts["phase"] == "Night"
    assert shown() == before and "a secret who has sent orders" in before[0]

    table.gm("nudge")
    assert len({table.mails(seat)[-1].subject for seat in table.players}) == 1

    silences = table.heard("gm").count("No orders came")
    served.move_clock(25 * 3600)
    served.sink.next(MASTER, f"{name}: Day 2")
    assert table.heard("gm").count("No orders came") == silences > 0
    assert "abandoned" not in table.heard(citizen)


def test_the_guides_setup_can_be_played(service, tmp_path):
    guide = manual_page("setups.md").read_text()
    steps = re.findall(r"(?s)```ini\n(.*?)```", guide)
    assert len(steps) == 4
    for count in range(1, 5):
        path = tmp_path / f"step {count}.txt"
        path.write_text("\n".join(steps[:count]))
        result = service.run("simulate", "mafia", "--games", 5, "players=9", f"setup={path}")
    assert "Crew" in result and "Mutineers" in result


def test_commands_beside_the_deciding_vote_belong_to_the_phase_that_it_ends(served, name):
    table = Table(served, name)
    (detective,), (victim, *citizens) = table.holders("Detective"), table.holders("Citizen")
    for seat in citizens:
        table.order(seat, f"vote {victim}")
    table.order(victim, f"vote {victim}\ntell p{detective} Farewell")
    assert "Farewell" in table.order(detective, "history").text

    table.gm("rollback")
    for seat in citizens:
        table.order(seat, f"vote {victim}")
    table.order(detective, f"vote {victim}\nready")

    for seat in *citizens, *table.holders("Mobster"):
        table.order(seat, "pass")
    assert table.facts["phase"] == "Night"


def test_a_secret_order_in_the_wrong_words_is_not_published(served, name):
    table = Table(served, name)
    (mobster, _), (detective,) = table.holders("Mobster"), table.holders("Detective")
    table.gm("advance")
    assert "Nothing was passed" in table.refusal(mobster, f"say Good night\nkill p{detective}")
    assert "Nothing was passed" in table.refusal(detective, f"say Night all\nInquiry p{mobster}")
    table.order(mobster, "say Good night\nKill the lights")
