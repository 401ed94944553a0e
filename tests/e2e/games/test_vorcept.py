"""Whole games of Vorcept and the Pit, by mail and by clicking."""

from support.pages import port_of, signed_in


def answer(served, mail, text):
    served.ingest(mail.reply(text))


def flowing(mail):
    return " ".join(mail.text.split())


def next_saying(served, address, words):
    while words not in flowing(mail := served.sink.next(address)):
        pass
    return mail


def test_a_game_of_vorcept_by_mail(served, name):
    one, two = served.new_game(name, players=2, game="vorcept").values()

    mail = next_saying(served, one, "Place your Host")
    assert "capturing the enemy Host" in flowing(mail)
    answer(served, mail, "host b2")
    answer(served, next_saying(served, two, "places the Host on b2."), "Hi!\nhost i9")

    mail = next_saying(served, one, "places the Host on i9.")
    answer(served, mail, "vector b3; scout e4")
    refusal = next_saying(served, one, "A summons goes next to your Host, and e4 is not.")
    assert "You can use a1, a2, b1, c2, c3." in flowing(refusal)
    assert "piece b3" not in served.facts(name)
    answer(served, refusal, "Vector b3, vector c2.")

    mail = next_saying(served, two, "summons a new Vector on c2.")
    assert "3 . V . . . . . \\ i" in mail.text
    assert any(part.get_content_type() == "image/png" for part in mail.message.walk())
    answer(served, mail, "block h9; block i8; offer draw")

    # One action at a time, which also turns the offer down.
    answer(served, next_saying(served, one, "offers a draw"), "b3 - e6")
    answer(served, next_saying(served, one, "make your second action"), "c2f5")

    mail = next_saying(served, two, "declines the draw.")
    assert "moves the Vector from b3 to e6." in flowing(mail)
    answer(served, mail, "i9-h8; drone g8")
    answer(served, next_saying(served, one, "new Drone on g8"), "drone c3; b2-b1")
    answer(served, next_saying(served, two, "from b2 to b1"), "g8-g9; drone i9")
    answer(served, next_saying(served, one, "from g8 to g9"), "c3-d4")

    for address, winner in (one, "You win"), (two, "wins"):
        next_saying(served, address, f"{winner} with a triangle round the Pylon.")
    assert served.facts(name)["winners"] == "1"


def test_a_draw_offered_out_of_turn(served, name):
    one, two = served.new_game(name, players=2, game="pit").values()
    answer(served, next_saying(served, one, "Place your Lumena"), "lumena a1")
    mail = next_saying(served, two, "places the Lumena on a1.")
    answer(served, mail, "lumena i9")
    answer(served, next_saying(served, two, "You place the Lumena on i9."), "offer draw")
    answer(served, next_saying(served, one, "offers a draw"), "accept draw")
    next_saying(served, two, "The game is drawn by agreement.")
    assert served.facts(name)["winners"] == "none"


def test_a_game_in_the_pit_by_clicking(served, name, screen):
    """Seat 1 plays in Chromium, and seat 2 in a browser with no JavaScript."""
    one, two = served.new_game(name, "size=4", players=2, game="pit").values()
    path, browser = f"/games/{name}", signed_in(served, two)

    def opponent(*clicks):
        page = browser.get(path)
        for click in clicks:
            page = browser.click(page, click)
        orders = page.one(id="drafted").text
        browser.play(page, "draft")
        screen.open(f"http://127.0.0.1:{port_of(served)}{path}")
        return orders

    screen.sign_in(served.run("login", one))
    screen.open(f"http://127.0.0.1:{port_of(served)}{path}")
    screen.compose("a1")
    assert screen.send_draft() == "lumena a1"
    assert opponent("d1") == "lumena d1"
    screen.compose("gargoyle", "b2", "a1", "b1")
    assert screen.send_draft() == "gargoyle b2; a1-b1"
    assert opponent("lava", "e2", "d1", "d2") == "lava e2; d1-d2"

    # The Gargoyle would burn: the page warns, and the action is taken back.
    screen.compose("b2", "e2")
    assert "Your own Gargoyle would burn on e2." in screen.text(".warning")
    screen.check()
    screen.press("[name=undo][value=last]")
    assert not screen.text(".warning")
    screen.compose("c2")
    assert "c2" not in screen.offered(), "the Gargoyle has acted"
    screen.compose("imp", "b2")
    assert "piece c2" not in served.facts(name), "nothing is played until it is sent"
    assert screen.send_draft() == "b2-c2; imp b2"
    assert opponent("lava", "e3", "d2", "d3") == "lava e3; d2-d3"

    screen.compose("b2", "c2")
    assert screen.text("#drafted") == "push b2 c2"
    screen.press("[name=undo][value=all]")
    screen.compose("c2", "e4", "b2", "c2")
    assert "loses the Lumena on d3" in screen.text("#draft")
    assert screen.send_draft() == "c2-e4; b2-c2"
    screen.wait_for_text("#task", "has lost the Lumena")
    assert served.facts(name)["winners"] == "1"
