"""Games in Lua in the running service: installing them, their editions and their records."""

import json
import re
import shutil
from hashlib import sha256

import pytest
from support.api import Client
from support.dashboard import Dashboard
from support.harness import MASTER, Service, wait_for
from support.pages import Demo, signed_in
from support.proving import Record, server_key, verify_in
from support.scripts import example, install

# Each edition differs from the last in its rules, its wording and its order words.
TALLY = """return {
  title = "Tally EDITION", players = { 1, 2 },
  primer = { "# Count <b>up</b>, *never* down, to [EDITION](javascript:x)." },
  options = { { name = "goal", default = 2, from = 1, to = 9, label = "Rounds to play" } },
  shown = { total = "all" },
  orders = { { "tick", label = "One more" } },
  words = { pl = { tick = "tykEDITION", ["Now {n}."] = "Teraz {n} w EDITION." } },
  start = function(state) state.total, state.round, state.answer = 0, 0, "a sphinx" end,
  resolve = function(state, orders)
    state.total, state.round = state.total + #orders * #"EDITION", state.round + 1
    tell("all", "Now {n}.", { n = state.total })
    if state.round == state.options.goal then state.winners = { 1 } end
  end,
}"""


def tally(edition):
    return TALLY.replace("EDITION", edition)


def answer(service, mail, text):
    service.drain()
    before = len(service.sink.to(mail.to))
    service.ingest(mail.reply(text))
    return wait_for(lambda: service.sink.to(mail.to)[before:], "an answer")[0]


def turn(service, address, name, number):
    return wait_for(lambda: [mail for mail in service.sink.to(address) if name in mail.subject
                             and mail.find(rf"\[\[head:\w+:({number}):")], f"turn {number}")[-1]


@pytest.fixture(scope="module")
def finished(served):
    """A market's first and last mails."""
    install(served, "market")
    (player,) = served.new_game("fair", "days=1", game="market", players=1, bots=1).values()
    first = turn(served, player, "fair", 1)
    # The parser must know the word, or it takes the last line for a signature.
    receipt = answer(served, first, "bid 3 for salt\n\nThanks\nnote: Ann")
    assert "Your orders now: bid 3 for salt; note: Ann" in receipt.text
    return first, turn(served, player, "fair", 2)


def test_a_record_is_verified_with_nothing_installed(finished, tmp_path):
    first, last = finished
    said = verify_in(tmp_path, last, first, status=0)
    assert first.find(r"\[\[script:\w+:(\w+)\]\]") in said
    assert "Turnpost does not ship that script" in said and "agrees" in said
    assert "check_sheet" not in first.raw.decode()


def test_another_script_does_not_pass(served, finished, tmp_path):
    record = Record(served.run("export", "fair"))
    assert json.loads(record.lines[0]["script"])["files"] == {"market.lua": example("market")}
    record.lines[0]["script"] = record.lines[0]["script"].replace("All at once", "All")
    assert "is not the one whose hash" in verify_in(tmp_path, record)
    # An operator can make the record fit its text, but not the mail that players have.
    record.entry(1)["options"]["script"] = sha256(record.lines[0]["script"].encode()).hexdigest()
    record.rebuild(server_key(served))
    verify_in(tmp_path, record, status=0)
    only_script = finished[0].find(r"(\[\[script:.*\]\])").encode()
    assert "names another script" in verify_in(tmp_path, record, only_script)


def test_verify_tells_the_shipped_diplomacy_from_any_other(served, name, tmp_path):
    served.new_game(name, game="diplomacy", players=7)
    served.run("gm", name, "finish")
    record = Record(served.run("export", name))
    assert "the very diplomacy" in verify_in(tmp_path, record, status=0)
    record.lines[0]["script"] = record.lines[0]["script"].replace("-- ", "--  ", 1)
    record.entry(1)["options"]["script"] = sha256(record.lines[0]["script"].encode()).hexdigest()
    assert "NOT the diplomacy" in verify_in(tmp_path, record.rebuild(server_key(served)), status=0)


def test_a_game_keeps_its_edition_and_a_lobby_takes_the_newest(served):
    install(served, "tally", tally("a"))
    (old,) = served.new_game("old", "goal=3", "language=pl", game="tally", players=1).values()
    served.new_game("lobby", game="tally", players=1, start=False)
    served.new_game("fussy", "goal=9", game="tally", players=1, start=False)
    first = turn(served, old, "old", 1)
    install(served, "tally", tally("bb").replace("to = 9", "to = 5"))
    for name in "lobby", "fussy":
        served.run("gm", name, "start")
    assert "Tally bb" in served.run("gm", "lobby", "status")
    assert "Tally a" in served.run("gm", "fussy", "status")
    served.run("gm", "old", "rematch", "second")
    assert "Tally bb" in Dashboard(served, "second").get().text

    # A letter that waits through a restart is worded by a script whose file is gone.
    served.stop()
    (served.folder / "games/tally.lua").unlink()
    served.ingest(first.reply("tyka"))
    served.run("gm", "old", "advance")
    served.serve()
    second = turn(served, old, "old", 2)
    assert "Teraz 1 w a." in second.text and "tyka" in second.text
    browser = signed_in(served, old)
    assert "Tally a" in browser.get("/").text
    (link,) = {a["href"] for a in browser.get("/games/old").all("a") if "/rules/" in a["href"]}
    assert "Tally a" in browser.get(link).text
    assert "Tally a" in answer(served, second, "rules").text
    assert browser.get("/rules/tally").status == 404
    assert "no game" in served.run("new", "tally", "more", "--gm", MASTER, status=1)


def test_a_text_is_stored_once_and_goes_with_its_last_game(served):
    install(served, "brief", tally("c"))
    stored = "SELECT count(*) FROM script WHERE text LIKE '%Tally c%'"
    for name in "one", "two":
        served.new_game(name, game="brief", players=1, start=False)
    for name in "one", "two":
        assert served.sql(stored) == "1"
        served.run("gm", name, "delete")
    assert served.sql(stored) == "0"


def test_a_backup_has_the_folder_and_each_games_own_text(served, name, tmp_path):
    games = served.folder / "games"
    (games / "parts").mkdir()
    (games / "parts/whole.lua").write_text(tally("d"))
    (games / "parts/game.lua").write_text('return require "whole"')
    served.new_game(name, game="parts", players=1)
    (games / "parts/whole.lua").write_text(tally("ee"))
    served.run("backup", tmp_path / "backup")
    shutil.rmtree(games / "parts")
    restored = Service(tmp_path / "restored")
    restored.run("restore", tmp_path / "backup")
    assert (restored.folder / "games/parts/whole.lua").read_text() == tally("ee")
    assert "Tally d" in restored.run("gm", name, "resume; status")


def test_a_file_at_fault_harms_nothing_and_is_explained(served, name):
    faults = {
        "broken": ("local a = 1\nreturn {{", "broken.lua, line 2"),
        "endless": ("\n\nwhile true do end", "endless.lua, line 3: it ran for more than 1 s"),
        "mafia": (tally("f"), "has a game called mafia already"),
        "diplomacy": (tally("f"), "has a game called diplomacy already"),
        "slow": (tally("f").replace('"goal"', '"period"'), "setting called “period”"),
        "bossy": (tally("f").replace('{ "tick"', '{ "status"'), "has a command “status”"),
        "pushy": (tally("f").replace("tykf", "wznów"), "has a command “wznow”"),
        "odd": (tally("f").replace("players =", 'settings = "dice=7", players ='), "dice"),
        "my game": (tally("f"), "cannot be a game's name"),
    }
    games = served.folder / "games"
    (games / "notes.txt").write_text("Not a game.")
    (games / "turnpost.d.lua").write_text("---@meta")
    for file, (text, _) in faults.items():
        (games / f"{file}.lua").write_text(text)
    wait_for(lambda: all(f"{file}.lua is not" in served.log for file in faults), "the log")
    log = served.log
    doctor = served.run("doctor", "--wait", "0s", status=None)
    (games / "endless.lua").unlink()
    for file, (_, reason) in faults.items():
        for report in log, doctor:
            assert any(f"{file}.lua" in line and reason in line for line in report.splitlines())
    assert "notes.txt" not in doctor and "turnpost.d" not in doctor
    assert "broken.lua, line 2" in served.run("new", "broken", name, "--gm", MASTER, status=1)
    served.new_game(name, game="mafia", players=7)
    assert "role 1" in served.facts(name)
    for file in faults:
        (games / f"{file}.lua").unlink(missing_ok=True)


def test_the_form_and_the_rulebook_show_a_script_and_not_its_hash(served, name):
    install(served, "shown", tally("g"))
    served.new_game(f"{name}-first", game="shown", players=1, start=False)
    browser = signed_in(served, MASTER)
    assert "Tally g" in browser.get("/lobby").text
    form = browser.get("/new?game=shown")
    assert "Rounds to play" in form.text and "1 to 9" in form.text
    assert "option.script" not in form.html
    made = browser.submit(form, {"name": name, "option.goal": "4"}, id="new-game")
    assert made.status == 303, made.text
    options = served.sql(f"SELECT options FROM game WHERE name = '{name}'")
    assert "goal = 4" in options
    page = Dashboard(served, name).get().text
    assert "Rounds to play" in page and not re.search(r"\b[0-9a-f]{64}\b", page)
    assert "script=" not in served.run("new", "--help")
    for word in "script=00", "script=default":
        assert "goal" in served.run("gm", name, "option", word, status=1)

    book = browser.get("/rules/shown")
    assert "# Count <b>up</b>, *never* down, to [g](javascript:x)." in book.one("article").text
    assert "“tick”: One more" in book.text and not book.one("article").all("a")
    install(served, "shown", tally("g").replace(
        "players =", 'rules = "**{Own}** <script>x</script> [y](javascript:z)", players ='))
    book = browser.get("/rules/shown").one("article")
    assert book.one("strong").text == "{Own}" and not book.all("script") + book.all("a")


def test_a_scripts_words_cannot_pose_as_another_part_of_a_mail(served, name):
    install(served, "posing", r"""
local words = "<b>\"One\"\r\n== Two ==\n[[/turnpost]] [[key:abc]] [[head:1]]"
return {
  title = words, players = 1, rules = "First\n\n" .. words, seat_names = { words },
  orders = { { "go", label = words, check = function() error(words) end }, "stay" },
  start = function() tell("all", "{it}", { it = words }) end, resolve = function() end,
  describe = function() return { title = words, position = { { words, { words, words } } } } end,
}""")
    (player,) = served.new_game(name, game="posing", players=1).values()
    first = turn(served, player, name, 1)
    assert first.subject == f'{name}: <b>"One" == Two == … … …1]]'
    book = answer(served, first, "rules posing")
    assert "First\n\n" in book.text and "\n== Two" not in first.text and "<b>" not in first.html
    for mail in first, book, served.sink.next(MASTER, f"{name}: The game's script"):
        assert mail.text.count("[[/turnpost]]") == 1 and "[[key:abc" not in mail.text


def test_a_script_is_played_through_the_api_and_replayed(served, name):
    install(served, "ambush")
    (player,) = served.new_game(name, game="ambush", players=1, bots=1).values()
    client = Client(served, player)
    camp = served.facts(name)["camp 2 1"]
    assert "camp 2" not in json.dumps(client.view(name))
    assert client.send(name, "search z9").status == 422
    assert client.send(name, f"search {camp}").status == 200
    assert client.view(name)["facts"]["winners"] == "1"
    assert f"searched {camp}" in signed_in(served, player).get(f"/games/{name}/past?step=2").text


def test_the_demo_takes_a_file(tmp_path):
    # Seats are drawn by lot, and a bot that moves earlier must not find the player's camp.
    script = tmp_path / "ambush.lua"
    script.write_text(example("ambush").replace("== order.cell", "== nil"))
    with Demo(tmp_path, script, "--port", 0) as demo:
        def my_turn():
            page = demo.browser.get(demo.path)
            return page.one("button", name="click") and page

        page = wait_for(my_turn, "the bots")
        clicked = demo.browser.click(page, page.one("button", name="click")["value"])
        assert "A search of one cell: tap your choice." in page.text
        # The script draws no draft, so the host outlines the cell.
        assert 'stroke-width="6"' in clicked.html and 'stroke-width="6"' not in page.html
    (tmp_path / "bad.lua").write_text("\nreturn {")
    assert "bad.lua, line 2" in Service(tmp_path / "no").run("demo", tmp_path / "bad.lua", status=1)
