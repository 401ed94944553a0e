"""A script that fails or loops changes nothing, holds up no other game, and names its line."""

import pytest
from support.api import Client
from support.dashboard import Dashboard, controls
from support.harness import MASTER, wait_for
from support.pages import signed_in
from support.proving import Record, verify_in
from support.scripts import install

SECRET = "swordfish"
FRAGILE = """local function at(view, part)
  if view.options.fault == part and not view.mended then
    while view.options.how == "loop" do end
    error("it broke on sword" .. "fish")
  end
end
local parts = { "none", "start", "check", "resolve", "describe", "draw", "bot", "menus" }
return {
  players = { 1, 3 }, shown = { round = "all", mended = "all" }, blanks = { SUM = "number" },
  options = { { name = "fault", default = "none", words = parts },
              { name = "how", default = "error", words = { "error", "loop" } } },
  orders = { { "pay SUM", sum = function(view) at(view, "menus") return range(1, 9) end,
               check = function(view, order) if order.sum == 7 then at(view, "check") end end } },
  start = function(state) at(state, "start") state.round = 1 end,
  resolve = function(state, orders)
    state.round = state.round + 1
    tell("all", "{n} paid.", { n = #orders })
    if state.round == 3 then at(state, "resolve") end
  end,
  describe = function(view) at(view, "describe") return { title = "Round " .. view.round } end,
  draw = function(view) at(view, "draw") return picture("Nothing", 10, 10) end,
  bot = function(view) at(view, "bot") return { "pay 1" } end,
}"""
PLACE = "fragile.lua, line 4"


@pytest.fixture(autouse=True)
def installed(served):
    install(served, "fragile", FRAGILE)


def new(served, name, *options, players=1, **more):
    return served.new_game(name, *options, game="fragile", players=players, **more)


def mails(served, address, name, subject):
    return [mail for mail in served.sink.to(address) if f"{name}: {subject}" in mail.subject]


def await_mail(served, address, name, subject):
    return wait_for(lambda: mails(served, address, name, subject), subject)[-1]


def column(served, name, expression):
    return served.sql(f"SELECT {expression} FROM game WHERE name = '{name}'")


def halt(served, name, *options):
    """The second phase cannot end. Returns the player's address."""
    (player,) = new(served, name, "fault=resolve", *options).values()
    served.run("gm", name, "advance")
    assert Client(served, player).send(name, "pay 3").status == 200
    await_mail(served, player, name, "The game waits")
    return player


def test_a_failed_start_leaves_the_lobby_as_it_was(served, name):
    new(served, name, "fault=start", start=False)
    before = column(served, name, "game::text"), served.run("gm", name, "roster")
    assert f"{PLACE}: it broke on {SECRET}" in served.run("gm", name, "start", status=1)
    assert (column(served, name, "game::text"), served.run("gm", name, "roster")) == before
    served.run("gm", name, "option fault=none; start")


def test_a_failed_resolution_stops_the_clock_and_keeps_everything(served, name):
    player = halt(served, name)
    assert served.facts(name)["round"] == "2"
    assert Client(served, player).view(name)["sheet"] == ["pay 3"]
    assert column(served, name, "paused_at IS NOT NULL AND due_at IS NULL") == "t"
    dashboard = Dashboard(served, name).get()
    assert {"resume", "advance"} <= controls(dashboard)
    for told in (await_mail(served, MASTER, name, "The game waits").text, dashboard.text,
                 served.run("gm", name, "status"), served.run("gm", name, "advance", status=1)):
        assert f"{PLACE}: it broke on {SECRET}" in " ".join(told.split())
    doctor = served.run("doctor", "--wait", "0s", status=None)
    assert f"game {name}: it waits, because its script failed at {PLACE}" in doctor
    page = signed_in(served, player).get(f"/games/{name}").text
    assert "The game waits for its game master" in page
    seen = [page, doctor, *(mail.text for mail in served.sink.to(player))]
    assert not any(SECRET in text for text in seen) and "fragile.lua" not in page

    served.run("gm", name, "set mended = true")
    assert "1 paid." in await_mail(served, player, name, "Round 3").text
    assert PLACE not in served.run("gm", name, "status")


@pytest.mark.parametrize("command, after", [
    ("rollback", "running|f|t"), ("finish", "over|f|t"),
    ("option early=off; resume", "running|f|t"),
])
def test_a_master_has_other_ways_on(served, name, command, after):
    halt(served, name)
    served.run("gm", name, command)
    assert column(served, name, "stage, is_halted, paused_at IS NULL") == after


def test_a_blind_master_and_the_log_get_only_the_place(served, name):
    logged = len(served.log)
    halt(served, name, "blind=on")
    for told in (await_mail(served, MASTER, name, "The game waits").text, served.log[logged:],
                 Dashboard(served, name).get().text, served.run("gm", name, "status"),
                 served.run("gm", name, "advance", status=1)):
        assert PLACE in " ".join(told.split()) and SECRET not in told
    refusal = served.run("new", "fragile", f"{name}b", "--gm", MASTER, f"--player=me={MASTER}",
                         "fault=start", "--start", status=1)
    assert PLACE in refusal and SECRET not in refusal


def test_the_operator_moves_a_game_to_a_mended_edition(served, name, tmp_path):
    player = halt(served, name)
    first = served.sink.to(player)[0]
    assert "already" in served.run("edition", name, status=1)
    install(served, "fragile", FRAGILE.replace(
        "  start =", '  valid = function() return "No such position." end,\n  start ='))
    assert "No such position." in served.run("edition", name, status=1)
    install(served, "fragile", FRAGILE.replace('at(state, "resolve")', "state.winners = { 1 }"))
    served.run("edition", name)
    last = await_mail(served, player, name, "Round 3")
    assert any("moved this game to another edition" in mail.text for mail in served.sink.to(player))
    said = verify_in(tmp_path, last, first, status=0)
    assert "the operator changed the rules" in said and said.count("Its rules are those") == 2
    hidden = Record(served.run("export", name))
    hidden.remove(hidden.number_of("edition"))
    assert PLACE in verify_in(tmp_path, hidden)


@pytest.mark.parametrize("part", ["describe", "draw", "menus", "bot"])
def test_mail_goes_out_and_the_master_is_told_once(served, name, part):
    players = new(served, name, f"fault={part}", players=2, bots=1)
    healthy = new(served, f"{name}x")
    subject = "The game's script has a fault"
    assert f"{PLACE}: it broke on {SECRET}" in await_mail(served, MASTER, name, subject).text
    for _ in range(2):
        for game in name, f"{name}x":
            served.run("gm", game, "advance")
        assert signed_in(served, players[1]).get(f"/games/{name}").status == 200
    kept = f"FROM script_failure WHERE game_id = {column(served, name, 'id')}"
    wait_for(lambda: served.sql(f"SELECT max(phase_id) {kept}") == "3", "the last to be noted")
    served.drain()
    assert len(mails(served, MASTER, name, subject)) == 1
    assert not mails(served, MASTER, f"{name}x", subject)
    for address in *players.values(), *healthy.values():
        turns = [mail.text for mail in served.sink.to(address) if "[[head:" in mail.text]
        assert len(turns) == 3 and SECRET not in "".join(turns)


def test_an_order_that_loops_is_refused_and_then_gets_little_time(served, name):
    players = new(served, name, "fault=check", "how=loop", "early=off", players=2)
    first, second = (Client(served, address) for address in players.values())
    for _ in range(5):
        refusal = first.send(name, "pay 7")
        assert refusal.status == 422 and "The fault is not yours" in refusal.text
    assert second.send(name, "pay 6").status == 200
    wait_for(lambda: "more than 0.02 s" in served.run("gm", name, "status"), "the short limit")
    assert first.view(name)["sheet"] == []


def test_games_that_loop_at_one_deadline_go_behind_the_others(served, name):
    """With eight to a transaction, the healthy game would otherwise be the last."""
    looping = [f"{name}-{number}" for number in range(5)]
    for each in looping:
        new(served, each, "fault=resolve", "how=loop")
        served.run("gm", each, "advance")
    served.new_game(name)
    served.drain()
    served.sql(
        "UPDATE game SET deadline = service_now() - interval '1 s', remind_at = NULL, due_at ="
        f" service_now() - interval '1 ms' * (1000 - id) WHERE name ~ '^{name}(-|$)';"
        " NOTIFY turnpost_clock")
    halted = f"SELECT count(*) FROM game WHERE is_halted AND name LIKE '{name}-%'"
    wait_for(lambda: served.sql(halted) == "5", "all to halt")
    letters = served.sql(
        "SELECT game.name FROM outbox JOIN member ON member.id = member_id JOIN game"
        f" ON game.id = member.game_id WHERE game.name ~ '^{name}(-|$)' AND role = 'master'"
        f" AND (outbox.kind = 'notice' OR game.name = '{name}') ORDER BY outbox.id DESC"
    ).split()
    assert column(served, name, "phase_id") == "2" and letters[0] != name
