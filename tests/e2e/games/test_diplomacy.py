"""Diplomacy by mail in three languages, and by tapping the map on a phone."""

import pytest
from support.api import Client
from support.phone import Phone

AUSTRIA, FRANCE, GERMANY, RUSSIA = 1, 3, 4, 6


@pytest.fixture
def screen():
    with Phone() as phone:
        yield phone


def flat(mail):
    return " ".join(mail.text.split())


def test_a_year_by_mail_with_a_retreat_and_builds(served, name):
    sink = served.sink
    players = served.new_game(name, "early=off", "misses=9", players=7, game="diplomacy",
                              start=False)
    for seat, language in (RUSSIA, "ru"), (GERMANY, "pl"):
        served.ingest(sink.next(players[seat]).reply(f"language {language}"))
        sink.next(players[seat])
    served.run("gm", name, "start")

    def answer(seat, subject, text):
        turn = sink.next(players[seat], subject)
        served.ingest(turn.reply(text))
        return turn, sink.next(players[seat])

    first, receipt = answer(FRANCE, "Spring 1901", "Paris to Picardy\nF Brest - Mid-Atlantic")
    assert "You play France" in flat(first) and "Paris, A par: bre, bur, gas, pic" in flat(first)
    assert first.html.count("<img") == 3 and len(first.raw) < 550_000
    assert receipt.sheet == "A par - pic; F bre - mao"
    answer(GERMANY, "Wiosna 1901", "armia z Monachium do Burgundii\nKilonia do Danii")
    answer(RUSSIA, "Весна 1901", "Армия из Варшавы в Галицию\nфлот Севастополь - Румыния")
    answer(AUSTRIA, "Spring 1901", "A vie-gal")
    served.run("gm", name, "advance")

    fall, refusal = answer(FRANCE, "Fall 1901", "F mao - spa")
    assert "A vie - gal (bounced, against war)" in flat(fall)
    assert "Spain has two coasts" in flat(refusal)
    served.ingest(fall.reply("F mao - Spain (south coast)\nA pic - bur\nA mar S A pic - bur"))
    sink.next(players[FRANCE], "Orders received")
    fall, refusal = answer(RUSSIA, "Осень 1901", "Москва в Берлин")
    assert "A war - gal (не прошёл, соперник: vie)" in flat(fall)
    assert "Эта армия (Москва) не попадёт в провинцию Берлин" in flat(refusal)
    served.run("gm", name, "advance")

    retreat, _ = answer(GERMANY, "Jesień 1901, odwroty", "Burgundia wycofuje się do Belgii")
    assert "Niemcy, A bur: bel, gas, mun, par, ruh" in flat(retreat)
    assert "A bur H (bez rozkazu, wyparta atakiem z pic)" in flat(retreat)
    served.run("gm", name, "advance")

    winter, _ = answer(FRANCE, "Winter 1901", "build a fleet in Brest")
    assert "You can build 1 unit, in: bre, par." in flat(winter)
    answer(GERMANY, "Zima 1901", "buduję flotę w Kilonii\nbuduj armię w Monachium")
    answer(RUSSIA, "Зима 1901", "строю флот в Севастополе")
    served.run("gm", name, "advance")

    spring = flat(sink.next(players[FRANCE], "Spring 1902"))
    assert "F kie (built), A mun (built)" in spring and "5 centres: bel, ber, den" in spring
    facts = served.facts(name)
    assert [facts[f"unit {place}"] for place in "spa bur bel bre kie mun sev".split()] == [
        "3 F sc", "3 A", "4 A", "3 F", "4 F", "4 A", "6 F"]


def test_orders_by_tapping_the_map(served, name, screen):
    def arrows():
        return screen.run("return document.querySelectorAll('#board polygon.fill-accent').length")

    players = served.new_game(name, players=7, game="diplomacy")
    for fact in "Unit por = 3 F", "unit eng = 3 F", "unit bre = 3 A":
        served.run("gm", name, f"set {fact}")
    screen.visit(served, players[FRANCE], f"/games/{name}")
    cell, label = screen.smallest_cell_and_label()
    assert cell >= 40 and label >= 11 and screen.is_in_view("[data-spot=par]")

    def tap_button(label):
        screen.compose(screen.run(
            "return Array.from(document.getElementsByName('click'))"
            ".find((button) => button.textContent.trim() == arguments[0]).value", label))

    screen.compose("par", "bur", "por", "spa/nc", "bre", "wal", "mar")
    tap_button("Support a move")
    screen.compose("par", "bur", "eng")
    tap_button("Convoy an army")
    screen.compose("bre", "wal")
    assert arrows() == 3
    screen.check()

    sheet = "A par - bur; F por - spa/nc; A bre - wal; A mar S A par - bur; F eng C A bre - wal"
    assert screen.send_draft() == sheet
    assert Client(served, players[FRANCE]).view(name)["sheet"] == sheet.split("; ")

    screen.click("details:has(#typed) > summary")
    screen.find("#typed").send_keys("Paris to Gascony")
    screen.press("[value=typed]")
    screen.wait_for_text("#sheet", sheet.removeprefix("A par - bur; ") + "; A par - gas")
