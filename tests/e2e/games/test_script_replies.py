"""Orders and press in a script's game, from the mail that a player writes to the one they get."""

import pytest
from support.post_office import PostOffice, words
from support.scripts import install

SHEET = "A vie - gal; A bud - ser; F tri - alb"


@pytest.fixture(scope="module")
def settings():
    return {"LIMITS_ANSWERS_PER_HOUR": 1000}


@pytest.fixture
def post(served):
    return PostOffice(served)


def test_a_sheet_is_taken_whole_or_its_faults_are_named(served, post, name):
    players = served.new_game(name, players=2, bots=5, game="diplomacy")
    turn = post.latest(players[1])
    refusal = post.refusal(turn, "A vie - par\nA bud - ser\nF tri - xyz")
    assert "“A vie - par”" in refusal and "“F tri - xyz”" in refusal
    assert "you can give now: “F tri - adr”" in refusal
    assert "None of the orders in this message was taken" in refusal

    question = post.reply(turn, "A bud - ser\nA vei - gal")
    assert "because “A vei - gal”" in words(question)
    assert post.do(question, "yes").sheet == "A bud - ser; A vie - gal"

    receipt = post.do(turn, "Austria, Spring 1901:\nVienna to Galicia (hope it bounces), "
                      "Bud-Ser, Tri-Alb\n\nThanks,\nFranz\n+44 20 7946 0000")
    assert receipt.sheet == SHEET
    assert "Galicia (hope" not in post.heard(players[2])

    # Our own mail, pasted back with no marks of a quotation, gives no order.
    post.do(turn, "all hold")
    pasted = "\n".join(line for line in receipt.text.splitlines()[1:] if "[[" not in line)
    assert "A vie - gal" in pasted
    post.deliver(turn.reply(pasted, quote=False, headers={"Date": None}), players[1])
    assert post.do(turn, "status").sheet == "all hold"


def test_orders_in_press_are_only_talk(served, post, name):
    players = served.new_game(name, players=2, bots=5, game="diplomacy")
    austria, england = (post.latest(players[seat]) for seat in (1, 2))
    post.do(england, "F lon - eng")
    post.do(austria, "tell England how about:\nF lon - nth\nF edi - nwg")
    letter = post.latest(players[2])
    assert "F edi - nwg" in letter.text
    for text in "you play A vie - gal and I go London to Wales", "A bud - rum", "A lvp - yor":
        answer = post.reply(letter, text)
        assert text in post.heard(players[1])
    assert "Is “A lvp - yor” your order" in words(answer)
    assert post.do(england, "status").sheet == "F lon - eng"

    assert "“A bud - ser”" in post.refusal(austria, "tell England good luck\n\nA bud - ser")
    assert "A bud - ser" not in post.heard(players[2])


def test_a_receipt_names_seats_by_nickname(served, post, name):
    install(served, "market")
    players = served.new_game(name, game="market", players=2)
    turn = post.latest(players[1])
    receipt = post.do(turn, "I'll gift 2 to p2 and offer five on the salt, thanks")
    assert receipt.sheet == "gift p2 2; bid 5 for salt"
