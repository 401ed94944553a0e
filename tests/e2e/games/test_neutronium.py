"""Neutronium by mail across a restart, and by clicking the map."""

import signal

from support.harness import MASTER, wait_for
from support.pages import DESKTOP

# By universe and round. Iit (seat 1) goes for the Core; Mi-TO holds it first, and loses it.
SHEETS = {
    (1, 1): ("move 3 1c 1a; move 3 1a 0a; recruit 2", "Move 2 from 4c to 4a\nmove 2 4a 0b"),
    (1, 2): ("move 3 0a 0b then 0c", "defend 0b 1"),
    (6, 1): ("move 3 4c 4a; move 3 4a 0b; defend 0b 1", "pass"),
}


def test_a_campaign_of_two_universes_by_mail_across_a_restart(service, sink):
    service.init("--smtp", sink.url)
    service.serve()
    players = service.new_game(
        "wars", "universes=1,6", "races=iit,mito", players=2, game="neutronium"
    )
    turns = {}
    for universe in (1, 6):
        for number in range(1, 7):
            title = f"Universe {universe}, round {number} of 6"
            mails = turns[universe, number] = [sink.next(players[seat], title) for seat in (1, 2)]
            first, second = SHEETS.get((universe, number), ("pass", "pass"))
            if (universe, number) == (1, 2):
                service.run("gm", "wars", "set", "dice", "=", "5", "2")
            service.ingest(mails[0].reply(first))
            wait_for(lambda: service.facts("wars").get("sheet 1") == first, "the first sheet")
            if (universe, number) == (1, 2):
                service.drain()
                service.stop(signal.SIGKILL)
                service.serve()
                assert service.facts("wars", 1)["sheet 1"] == first
                assert "sheet 1" not in service.facts("wars", 2)
            service.ingest(mails[1].reply(second))
    endings = [sink.next(players[seat], "The campaign is over") for seat in (1, 2)]

    assert "You are Iit" in turns[1, 1][0].text
    attacker, defender = turns[1, 2]
    assert "0b from 0a, against 2 armies of p2 (2): 10/36 (28%)" in attacker.text
    assert "0a from 0b, against 3 armies of p1 (1): 21/36 (58%)" in defender.text
    assert "0aI3" in attacker.text and "<img" in attacker.html
    for mail in turns[1, 3]:
        assert "3 armies: die 5, total 5." in mail.text
        assert "1 army: die 2, +1 as Mi-TO, total 3." in mail.text
        assert any(f"{who} 1 army back to 4a" in mail.text for who in (") pulls", "You pull"))
    assert "Standings after 1 of 2 universes" in turns[6, 1][1].text
    assert service.facts("wars")["variant"].capitalize() in turns[6, 1][1].text
    for mail in endings:
        assert ("You win." if mail.to.startswith("p1.") else "The winner is p1") in mail.text
        assert "2 points" in mail.text
        assert mail.html.count("<img") == 2
    for mail in sink.to(players[2]):
        assert "then 0c" not in mail.text and "defend 0b 1;" not in mail.text


def test_options_that_could_never_start_are_refused_at_once(served, name):
    new = ("new", "neutronium", name, "--gm", MASTER)
    assert "rising numbers" in served.run(*new, "universes=6,1", status=1)
    assert "a different race" in served.run(*new, "races=iit,iit", status=1)
    served.run(*new, "races=iit,mito,asters")


def test_a_sheet_by_clicking_the_map(served, name, screen):
    players = served.new_game(
        name, "universes=7", "races=terano,mito", players=2, game="neutronium"
    )
    for fact in ("variant = stack", "segment 0a = 2 2", "segment 2a = 2 0"):
        served.run("gm", name, "set", *fact.split())
    screen.sign_in(served.run("login", players[1]))
    screen.follow(f"main a[href$='/{name}']")

    screen.compose("1c", "1a", "armies-3", "1a", "0a")
    assert "10/36" in screen.text("[name=click][value=armies-2]")
    assert "15/36" in screen.text("[name=click][value=armies-3]")
    screen.check()
    screen.compose("armies-3", "0b", "recruit-2", "capture", "2a")
    screen.compose("defend", "0b", "armies-2", "counter", "0b", "0c")
    assert "Your chance at 0a, 3 against 2: 15/36" in screen.text("#draft")
    screen.resize(DESKTOP, "dark")
    screen.check()

    sheet = "move 3 1c 1a; move 3 1a 0a then 0b; recruit 2; capture 2a; defend 0b 2; counter 0b 0c"
    assert screen.send_draft() == sheet
    assert served.facts(name)["sheet 1"] == sheet
