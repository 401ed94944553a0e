"""`turnpost game new` and `game check`, with a planted fault of each kind and its honest twin."""

import re
import subprocess

import pytest
from support.harness import TURNPOST, clean_environment
from support.tutorial_steps import SOURCE

# A case's fields come last, and so overrule these. Its line with HERE is the one to be blamed.
BASE = """
local NAMES = { "ant", "bee", "cat", "dog", "eel", "fox" }
local function deal(state)
  state.round, state.prize = 1, math.random(6)
  for seat = 1, state.seats do state.card[seat] = math.random(6) end
end
local function advance(state)
  state.round = state.round + 1
  if state.round > 3 then state.winners = { 1 } end
end
return {
  players = { 2, 4 }, shown = { round = "all", ["card SEAT"] = "SEAT" }, blanks = { N = "number" },
  orders = { { "bet N", n = function() return range(1, 6) end } }, start = deal, resolve = advance,
"""


@pytest.fixture
def turnpost(tmp_path):
    folder = tmp_path / "My games #1"
    folder.mkdir()

    def run(*arguments, typed=""):
        done = subprocess.run([TURNPOST, *map(str, arguments)], cwd=folder, input=typed, text=True,
                              env={**clean_environment(), "TMPDIR": str(tmp_path)},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        return done.returncode, " ".join(done.stdout.split())

    run.folder = folder
    return run


def check(turnpost, fields, games=12):
    text = f"{BASE}{fields}\n}}\n"
    (turnpost.folder / "planted.lua").write_text(text)
    status, printed = turnpost("game", "check", "planted.lua", "--seconds", 600,
                               *(["--games", games] if games else []))
    line = text[:text.find("HERE")].count("\n") + 1
    return status, printed, f"planted.lua, line {line}" if "HERE" in text else ""


def repeat(turnpost, printed):
    return turnpost("referee", re.findall(r"turnpost referee (\S+)", printed)[-1])


FAILURES = {
    "start": ("start = function(s) deal(s) if s.seats == 3 then s.x.y = 1 end end, -- HERE",
              "players=3"),
    "resolve": ("resolve = function(s) advance(s) if s.round == 3 then s.x.y = 1 end end, -- HERE",
                "in phase 2"),
    "silence": ("resolve = function(s, o) advance(s) s.last = o[1].n end, -- HERE", "resolved"),
    "option": ("options = { { name = 'cut', default = 2, from = 0, to = 3 } },\n"
               "start = function(s) deal(s) s.part = 6 // s.options.cut end, -- HERE", "cut=0"),
    "describe": ("describe = function(v) return { title = 'Seat ' .. v.seat } end, -- HERE",
                 "“seat” is nil"),
    "end": ("describe = function(v) return { title = v.winners and v.winners.x.y } end, -- HERE",
            "in phase 4"),
    "draw": ("draw = function() local p = picture('P', 99, 99) -- HERE\n"
             "p:circle(1, 1, 1, { fill = 'mauve' }) return p end,", "no ink called mauve"),
    "clicks": ("draw = function(v) if v.draft then error('oops') end -- HERE\n"
               "return picture('P', 99, 99) end, orders = { 'go', 'bet SIDE' },"
               "blanks = { SIDE = { 'odd', 'even' } },", "clicked"),
    "menus": ("orders = { 'go', { 'stay', when = function(v) return v.round.x end } }, -- HERE",
              "legal orders"),
    "refusal": ("orders = { { 'bet N', n = function() return range(1, 6) end,\n"
                "tidy = function(_, o) return #NAMES[o.n] end } }, -- HERE", "on the order"),
    "team": ("team = function() return { 9 } end, -- HERE", "in team"),
    "bot": ("bot = function() return { 'bet 7' } end, -- HERE", "bet 7"),
    "loop": ("bot = function() while true do end end, -- HERE", "more than 1 s"),
}


@pytest.mark.parametrize("fields, words", FAILURES.values(), ids=FAILURES)
def test_a_failure_is_found_and_its_script_repeats_it(turnpost, fields, words):
    status, printed, place = check(turnpost, fields)
    assert status == 1 and f"Fault in {place} " in printed and words in printed
    status, answers = repeat(turnpost, printed)
    assert status == 1 and f"script failed. {place}:" in answers and "ok refused:" not in answers


FAULTS = {
    "endless": ("resolve = function() end,", "had not ended after 2000 phases"),
    "no move": ("turns = true, orders = { { 'go', when = function(v) return v.round < 3 end } },",
                "is on turn, but has no legal order"),
    "invalid": ("valid = function(s) return s.round == 3 and 'Too late.' end, -- HERE",
                "cannot be played on from. Too late."),
    "no value": ("resolve = function(s) advance(s) tell(1, 'It is {n}.', { m = 1 }) end, -- HERE",
                 "no value called “n”"),
    "no value shown": ("secrets = function() return { 'You have {n}.' } end, -- HERE",
                       "no value called “n”"),
    "glued text": ("blanks = { NOTE = 'text' }, orders = { 'jot: NOTE' },\n"
                   "resolve = function(s, o)\n"
                   "advance(s) if o[1] then tell('all', o[1].note) end end, -- HERE",
                   "Put it in a value"),
    "typo": ("shown = { rond = 'all', ['card SEAT'] = 'SEAT' },", "Is “round” meant?"),
    "unshown": ("describe = function(v) return { title = tostring(v.prize) } end, -- HERE",
                "reads “prize” from a view"),
    "private": ("describe = function(v) return { title = tostring(v.card[1]) } end, -- HERE",
                "Put what one seat knows in “secrets”"),
    "command": ("orders = { 'go', 'resign' }, -- HERE", "a command “resign”"),
    "untypable": ("blanks = { WAY = { 'on', 'back' } }, orders = { 'WAY' },",
                  "It is taken for the command “back”"),
    "option": ("options = { { name = 'seed', default = 1, from = 1, to = 2 } }, -- HERE", "“seed”"),
    "resigned": ("turns = true, players = 4, resolve = function(s) s.out = {}\n"
                 "s.round = s.round + 1 if s.round > 50 then s.winners = {} end end,",
                 "had resigned"),
    "audience": ("shown = { ['card WHO'] = function(s, seat) -- HERE\n"
                 "return s.prize > 3 and 'all' or seat end },", "depends on “prize”"),
}


@pytest.mark.parametrize("fields, words", FAULTS.values(), ids=FAULTS)
def test_a_fault_is_explained(turnpost, fields, words):
    status, printed, place = check(turnpost, fields)
    assert status == 1 and words in printed and "1 fault was found" in printed
    assert not place or f"Fault in {place} " in printed


def test_what_never_comes_up_is_a_fault_only_after_a_whole_check(turnpost):
    fields = ("players = 2, shown = { ['bonus SEAT'] = 'all', ['card SEAT'] = 'SEAT' },\n"
              "orders = { 'go', { 'stay', when = function(v) return v.card[v.seat] > 6 end } },")
    status, printed, _ = check(turnpost, fields, games=None)
    assert status == 1 and "“stay” was never legal" in printed
    assert "“bonus SEAT” of “shown” fitted nothing" in printed
    status, printed, _ = check(turnpost, fields)
    assert status == 0 and "never came up" in printed and "the order “stay”" in printed


def at_start(code):
    return f"start = function(s) deal(s)\n{code} -- HERE\nend,"


def on_resolving(code, more=""):
    return f"{more} resolve = function(s, orders) advance(s)\n{code} -- HERE\nend,"


LEAKS = {
    "dealt": at_start("tell('all', 'You hold {c}.', { c = s.card[1] })"),
    "to the wrong seat": at_start("tell(2, 'You hold {c}.', { c = s.card[1] })"),
    "by its name": at_start("tell('all', 'The prize is {c}.', { c = NAMES[s.prize] })"),
    "as a key": at_start("local w = math.random(s.seats) s.wolf = { [w] = true }"
                         " tell('all', '{Who} howls.', { who = player(w) })"),
    "later": on_resolving("tell('all', 'The prize is {c}.', { c = s.prize })"),
    "glued": on_resolving("tell('all', 'The prize is ' .. s.prize)"),
    "worked out": on_resolving("tell('all', 'It is worth {c}.', { c = 10 * s.prize })"),
    "drawn": on_resolving("s.card[1] = math.random(6) tell('all', 'Got {c}.', { c = s.card[1] })"),
    "ordered": on_resolving("for _, o in ipairs(orders) do s.card[o.seat] = o.n"
                            " tell('all', 'Done: {o}.', { o = spelt(o) }) end"),
    "in turns": on_resolving("tell('all', 'Next has {c}.', { c = s.card[s.turn] })",
                             "turns = true,"),
}


@pytest.mark.parametrize("fields", LEAKS.values(), ids=LEAKS)
def test_a_secret_in_a_tell_is_a_leak_unless_it_is_revealed(turnpost, fields):
    status, printed, place = check(turnpost, fields)
    assert status == 1 and f"Fault in {place} A secret leaks." in printed
    status, answers = repeat(turnpost, printed)
    assert status == 0 and re.search(r"This tells [^“]* “(.*?)”", printed)[1] in answers
    status, printed, place = check(turnpost, fields.replace("tell(", "reveal("))
    assert status == 0 and f"- {place} reveals to" in printed


HONEST = {
    "own card": at_start("for seat = 1, s.seats do"
                         " tell(seat, 'You hold {c}.', { c = NAMES[s.card[seat]] }) end"),
    "turned up": on_resolving("s.round = s.round + s.prize s.prize = math.random(6)"
                              " tell('all', 'It is round {n}.', { n = s.round })"),
    "spent": on_resolving("if s.prize then tell('all', 'It was {c}.', { c = s.prize }) end"
                          " s.prize = nil"),
    "public roll": on_resolving("local n = math.random(6) s.card[1] = s.card[1] + n"
                                " tell('all', 'It rolled {n}.', { n = n })"),
    "count like a key": on_resolving(
        "tell('all', '{n} are sixes.', { n = s.code[1] == s.code[2] and 2 or 1 })",
        "start = function(s) deal(s) s.code = { 6, 6 } end,"),
    "count like a value": on_resolving(
        "tell('all', '{n} are right.', { n = s.code[2] == 1 and 1 or 4 })",
        "start = function(s) deal(s) s.code = { 4, 1 } end,"),
    "holder": "start = function(s) deal(s) s.holder = { 2, 1, 1, 2 } end,"
              "shown = { ['card ID'] = function(s, id) return s.holder[id] end },",
    "wolves": "start = function(s) deal(s) end, shown = { ['card SEAT'] = function(s, seat)"
              " local pack = { seat } for other, card in ipairs(s.card) do"
              " if card > 4 and s.card[seat] > 4 then pack[#pack + 1] = other end end"
              " return pack end },",
    "at the end": "describe = function(v) return { title = v.winners and NAMES[v.prize] } end,",
}


@pytest.mark.parametrize("fields", HONEST.values(), ids=HONEST)
def test_an_honest_game_passes(turnpost, fields):
    status, printed, _ = check(turnpost, fields)
    assert status == 0 and "No fault was found" in printed


def test_a_hint_is_listed_but_is_no_fault(turnpost):
    hint = on_resolving("tell('all', s.prize > 3 and 'It is high.' or 'It is low.')")
    status, printed, place = check(turnpost, hint)
    assert status == 0
    assert re.search(f"- {place} tells everyone “It is .*”, which depends on the hidden “prize”",
                     printed)


def test_translations_and_sentences_get_notes(turnpost):
    status, printed, _ = check(turnpost, """
        secrets = function() return { text('You have {n}.', { n = 1 }), 'Help is near.' } end,
        words = { pl = { ['You have {n}.'] = 'Masz {ile}.' }, de = {} },""")
    assert status == 0
    assert "differ from those of the English: “You have {n}.”" in printed
    assert re.search("words.pl has no translation of: [^:]*“Help is near.”", printed)
    assert "could be taken for one: “Help is near.”" in printed
    assert "does not speak “de”" in printed and "no words for ru," in printed


@pytest.mark.parametrize("game", ["tests/games/scripts/ambush.lua --games 4",
                                  "tests/games/scripts/market.lua --games 12",
                                  "src/games/diplomacy --games 2 years=1"])
def test_our_own_games_pass(turnpost, game):
    path, *terms = game.split()
    status, printed = turnpost("game", "check", SOURCE / path, "--seconds", 600, *terms)
    assert status == 0 and "No fault was found" in printed and "does not reach" not in printed


def test_a_new_game_works_and_is_never_overwritten(turnpost):
    game, types = turnpost.folder / "tall-tales.lua", turnpost.folder / "turnpost.d.lua"
    assert turnpost("game", "new", "Tall-Tales.lua")[0] == 0
    assert 'title = "Tall tales"' in game.read_text() and "---@class Game" in types.read_text()
    status, printed = turnpost("game", "check", "tall-tales", "--games", 16)
    assert status == 0 and "Fault" not in printed and "could be taken" not in printed

    game.write_text("mine")
    types.write_text("mine too")
    status, printed = turnpost("game", "new", "tall-tales")
    assert status == 1 and "exists already" in printed
    assert turnpost("game", "new", "other")[0] == 0
    assert (game.read_text(), types.read_text()) == ("mine", "mine too")
    for name, words in (("mafia", "already"), ("two words", "small Latin letters"),
                        ("no/folder", "cannot write")):
        status, printed = turnpost("game", "new", name)
        assert status == 1 and words in printed
    assert len(list(turnpost.folder.iterdir())) == 3


SLIPS = {
    "orders = { { 'go', wen = function() end } },": "has a field wen",
    "orders = { { 'bet N', N = function() end, n = function() end } },": "has a field N",
    "orders = { { 'bet N', n = { 1, 2 } } },": "n must be a function",
    "players = { min = 2, max = 4 },": "as in { 2, 6 }",
    "shown = { card = 'SEAT' },": "a word in capitals from its own key",
    "shown = { round = true },": 'round needs "all"',
    "title = “Mine”,": "straight quotes",
    "x = math.randomseed(os.time()),": "math.random needs no seed",
    "start = function() print(1) end,": "A game has no print",
}


@pytest.mark.parametrize("fields", SLIPS)
def test_a_beginners_slip_is_named(turnpost, fields):
    status, printed, _ = check(turnpost, fields)
    assert status == 1 and SLIPS[fields] in printed


def test_the_referee_shows_a_game_that_has_no_words(turnpost):
    check(turnpost, at_start("s.phase, s.card[1] = 'betting', { 4, 2 } tell(1, 'Psst.')")
          + "awaited = function(v) if v.round == 2 then return { 2 } end end,", games=1)
    status, printed = turnpost("referee", typed="game planted.lua players=2\nshow 1\nbot 1\n")
    assert status == 0 and re.match(
        "ok Psst. .* card seat 1: 4, 2 The position Phase: betting round: 1 .* ok bet [1-6] ok$",
        printed)
    assert "Psst" not in turnpost("referee", typed="game planted.lua players=2\nshow 2\n")[1]


def test_the_other_tools_report_a_failure(turnpost):
    _, _, place = check(turnpost, FAILURES["resolve"][0], games=1)
    status, printed = turnpost("referee", typed="game planted.lua players=2\ndeadline\ndeadline\n"
                                                "expect round = 2\n")
    assert status == 1 and printed.startswith("ok ok failed:") and printed.endswith("'x') ok")
    status, printed = turnpost("simulate", "planted.lua")
    assert status == 1 and f"seed=1, in phase 2, the game's script failed. {place}" in printed
    _, _, place = check(turnpost, FAILURES["draw"][0], games=1)
    status, printed = turnpost("draw", "out.png", typed="game planted.lua players=2")
    assert status == 1 and place in printed and not (turnpost.folder / "out.png").exists()
