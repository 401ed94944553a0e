"""A player's sheets and reports, on the pages with no JavaScript and in the API."""

import pytest
from support.campaigns import zipped
from support.pages import signed_in
from support.workplace import WebCampaign, box_of, download

SHEET = "\n  form 1; status\n\n\tmove <N> & \"wait\"  \nend\nsay żółw, ёж\n\n"
MEGABYTE = ("x" * 63 + "\n") * 16384


@pytest.fixture
def game(served, name, tmp_path):
    game = WebCampaign(served, name, tmp_path)
    game.player = signed_in(served, game.addresses[1])
    return game


def press(game, button, page=None, files=None, **fields):
    page = page or game.player.get(game.path)
    return game.player.upload(page, {"send": button} | fields, files, "sheet_files", id="play")


def test_a_sheet_is_kept_verbatim_and_its_files_come_and_go(game):
    page = press(game, "sheet", sheet=SHEET, files={"a; <b> README": b"1", "map.png": b"\0map"})
    assert page.status == 200 and box_of(page, "sheet") == SHEET
    assert page.one(id="standing").one("pre").text == SHEET
    assert download(game.player, page.one(id="sheet-has").all("a")[1]["href"]).content == b"\0map"

    page = press(game, page.one(id="sheet-has").one("button")["value"], page, sheet="half-typed")
    assert box_of(page, "sheet") == "half-typed"
    assert {name: content for name, content in game.collect().items() if "orders" in name} == {
        "orders/1.txt": SHEET.encode(), "orders/1/map.png": b"\0map"}

    press(game, "sheet", files={"Orders.txt": "from a file\r\n".encode("utf-16")})
    assert game.texts("sheets") == {1: "from a file\n"}
    assert press(game, "withdraw").status == 200 and game.texts("sheets") == {}
    versions = game.player.get(f"{game.path}/turns?turn=1").one(id="replaced").all("p")
    assert download(game.player, versions[0].one("a")["href"]).text == SHEET


def test_only_the_mail_asks_for_a_reply(game):
    game.play({1: b"It rained."})
    task = game.player.get(game.path).one(id="task").text
    assert "Send your orders" in task and "reply" not in task.lower()
    how = "To send your orders, reply to this mail."
    assert how in game.latest(1).text and how in game.latest(1).html
    assert how not in game.latest("gm").text


def test_a_megabyte_is_taken_and_more_is_given_back(game):
    refused = press(game, "sheet", sheet=MEGABYTE + "!")
    assert refused.status == 422 and box_of(refused, "sheet") == MEGABYTE + "!"
    taken = press(game, "sheet", refused, sheet=MEGABYTE)
    assert taken.status == 200 and "only the beginning" in taken.one(id="standing").text
    assert game.program(1).get("sheets").json["sheets"][0]["text"] == MEGABYTE


def test_text_is_neither_lost_nor_sent_unseen_when_the_game_moves_under_it(game):
    page = game.player.get(game.path)
    game.send(1, "by mail")
    page = press(game, "sheet", page, sheet=SHEET)
    assert page.status == 409 and "has changed" in page.answer and box_of(page, "sheet") == SHEET
    assert "by mail" in page.one(id="standing").text and game.texts("sheets") == {1: "by mail\n"}

    game.gm("advance")
    page = press(game, "sheet", page)
    assert page.status == 409 and "has closed" in page.answer and box_of(page, "sheet") == SHEET
    game.gm("release")
    page = press(game, "talk", page, talk="Hello")
    page = press(game, "sheet", page)
    assert page.status == 409 and "now turn 2" in page.answer and game.texts("sheets") == {}
    assert press(game, "sheet", page).status == 200 and game.texts("sheets") == {1: SHEET}

    game.send(1, "rekey")
    turned_away = press(game, "sheet", page)
    assert turned_away.status == 401 and turned_away.one(id="unsent").text == SHEET


def test_a_replacement_pages_through_all_the_past_and_no_one_elses(game):
    player, master = game.program(1), game.masters_program
    for turn in range(1, 13):
        assert player.post("sheets", turn=turn, text=f"sheet {turn}.").status == 200
        folder = {"reports/1/message.md": f"**own** {turn}. <script>", "reports/2.txt": "rival",
                  "reports/all.txt": f"news {turn}.", "reports/gm.txt": "rival"}
        assert master.post("folder", {"t.zip": zipped(folder)}, turn=turn).status == 200
        for command in "advance", "release":
            assert master.send(game.name, command).status == 200
    master.post("reports", turn=13, seat=1, text="rival")
    game.addresses["heir"] = f"heir.{game.name}@example.test"
    game.gm("replace", 1, game.addresses["heir"])
    heir = signed_in(game.service, game.addresses["heir"])

    front = heir.get(game.path)
    assert front.one(id="report-12-1").one("strong").text == "own" and "news 12." in front.text
    pages = [heir.get(front.one(id="to-turns")["href"])]
    pages.append(heir.get(pages[0].one("a", rel="next")["href"]))
    assert not pages[1].one("a", rel="next") and not pages[1].one("main").one("script")
    text = front.text + pages[0].text + pages[1].text
    assert all(f"{word} {turn}." in text for word in ("sheet", "own", "news")
               for turn in range(1, 13))
    assert "rival" not in text and game.player.get(f"{game.path}/turns").status == 404

    program = game.program("heir")
    first = program.get("reports").json
    second = program.get(f"reports?through={first['earlier']}").json
    assert second["earlier"] is None
    assert [(each["turn"], each["seat"]) for each in first["reports"] + second["reports"]] == [
        (turn, seat) for turn in range(12, 0, -1) for seat in (1, "all")]
    assert [each["text"] for each in program.get("sheets?turn=3").json["sheets"]] == ["sheet 3."]
    for route in "reports?seat=2", "reports?seat=gm", "sheets?seat=2", "sheets?turn=14", "folder":
        assert program.get(route).status == 404


def test_a_program_sends_a_sheet(game):
    player = game.program(1)
    first = player.post("sheets", {"map.png": b"\0"}, turn=1, text=MEGABYTE, request_id="a").json
    assert first["receipt"] and first["document"]["text_file"]["bytes"] == len(MEGABYTE)
    assert player.post("sheets", turn=1, text="x", request_id="a").headers["Idempotent-Replayed"]
    assert player.post("sheets", turn=1, text="x", version="none").status == 409
    assert player.post("sheets", turn=2, text="x").status == 409
    for wrong in {}, {"turn": "1"}, {"turn": 1, "text": 5}, {"turn": 1, "discard": "map.png"}:
        assert player.post("sheets", **wrong).status == 400
    assert player.post("reports", turn=1, seat=1, text="I win").status == 404

    second = player.post("sheets", turn=1, text="status", discard=["map.png"],
                         version=first["document"]["version"]).json
    assert second["document"]["files"] == [] and game.texts("sheets") == {1: "status"}
