"""A game master enters a seat's orders."""

from support.campaigns import Campaign, files_of
from support.dashboard import Dashboard
from support.harness import MASTER
from support.mafia_table import Table


def test_orders_by_mail_are_announced_and_the_record_verifies(served, name, tmp_path):
    table = Table(served, name, "early=off")
    answer = table.order("gm", "extend 1h\nOrders P2: I vote for p3\n\norders 4: vote p2\nThanks!")
    assert "for p2 (2): vote p3" in answer.text and "for p4 (4): vote p2" in answer.text
    assert "Entered by the game master for you: vote p3" in table.heard(2)

    for text, reason in [("orders p2: vote p5\nadvance", "Only orders"),
                         ("orders p2: resign", "Only orders"),
                         ("orders p2: hello", "No order"),
                         ("orders p2:", "No order"),
                         ("orders p9: vote p1", "p9"),
                         ("orders p2: vote p5\norders p3: vote p99", "p99")]:
        assert reason in table.refusal("gm", text), text
    assert "2:3" in " ".join(table.facts.values())
    table.send(5, "orders p2: vote p5")
    assert "2:5" not in " ".join(table.facts.values())

    table.gm("orders 2: vote nobody\norders 4: vote nobody")
    table.gm("advance")
    assert "entered the orders of p2" in table.heard(6)

    # At night, to be named would give a role away. Nor may a reply in a thread be posted.
    cop = table.holders("Detective")[0]
    other = next(seat for seat in table.players if seat != cop)
    before = table.heard(other)
    table.order(other, "say Good night")
    thread = next(mail for mail in reversed(table.mails("gm")) if "Table talk" in mail.subject)
    served.ingest(thread.reply(f"orders p{cop}: investigate p{other}; thanks"))
    assert f"for you: use p{other}" in table.heard(cop)
    table.gm("advance")
    news = table.heard(other).removeprefix(before)
    assert "stepped in" in news and "entered" not in news.lower() and f"p{cop}:" not in news
    table.gm("finish")
    assert table.verify(tmp_path).count('"seat":2') == 2


def test_a_move_is_played_for_the_seat_in_turn(served, name):
    served.new_game(name, players=2, game="pit")
    dashboard = Dashboard(served, name)
    links = [link["href"] for link in dashboard.get().all("a") if "/orders?" in link["href"]]
    assert links == [f"{dashboard.path}/orders?seat=1"]
    assert "no orders from p2" in served.run("gm", name, "orders 2: pass", status=1)

    page = dashboard.get("/orders?seat=1")
    for _ in range(2):
        assert dashboard.press("seat-orders", page, **{"menu.0": "0"}).status == 200
    assert dashboard.get("/timeline").text.count("entered the orders of p1") == 1
    late = dashboard.press("seat-orders", page, typed="my own words")
    assert late.status == 409 and "my own words" in late.html


def test_blind_and_playing_masters_and_signed_seats_are_refused(served, name):
    served.new_game(f"{name}-blind", "blind=on")
    served.run("new", "lastjump", f"{name}-plays", "--gm", MASTER, f"--player=me={MASTER}",
               "--bots=3", "--start")
    for game in f"{name}-blind", f"{name}-plays":
        dashboard = Dashboard(served, game)
        assert "/orders?" not in dashboard.get().html
        assert dashboard.get("/orders?seat=1").status == 404
        for orders in "go war", "go nowhere":
            assert "blind" in dashboard.press("command-box", typed=f"orders 1: {orders}").answer

    served.new_game(name)
    served.sql(f"UPDATE member SET pinned_key = '{'ab' * 32}' WHERE seat = 1"
               f" AND game_id = (SELECT id FROM game WHERE name = '{name}')")
    assert "signature" in served.run("gm", name, "orders 1: go war", status=1)
    assert "signature" in Dashboard(served, name).get("/orders?seat=1").one(id="barred").text


def test_a_sheet_is_entered_as_it_is_written(served, name, tmp_path):
    game = Campaign(served, name, tmp_path)
    sheet = "form 1\n  advance; pause\nend\n\nreport p2: the moat is dry\n"
    game.send("gm", f"orders p1:\n{sheet}")
    assert "entered your sheet" in game.latest(1).text and "moat" in game.latest(1).text
    game.send("gm", "Orders P2", {"orders.txt": b"dig\r\n"})
    assert "refused" in game.send("gm", "nudge\norders p1: wait").subject

    dashboard = Dashboard(served, name)
    page = dashboard.get("/orders?seat=2")
    assert page.one(id="seat-orders").fields()["typed"].strip() == "dig"
    assert dashboard.press("seat-orders", page, typed="dig\r\ndeeper").status == 200
    game.send("gm", "orders p2:", {"map.png": b"\x89PNG"})
    assert files_of(game.latest(2))["map.png"] == b"\x89PNG"
    game.gm("advance")
    folder = game.collect()
    assert (folder["orders/1.txt"].decode(), folder["orders/2.txt"]) == (sheet, b"dig\ndeeper\n")
    assert "moat" not in " ".join(mail.text for mail in game.mails(2))
