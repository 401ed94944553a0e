"""Seeded random games of Collective Conflict, in the referee and in a model of its rulebook.

COLLECTIVE_GAMES=N plays N games of each size, in place of one.
"""
import os
import random
import subprocess
from collections import Counter

import pytest

from support.collective_model import KINDS, SHIPS, Position, around, is_whole, legal_orders, name
from support.collective_turns import play

ROUNDS = {2: 120, 3: 70, 5: 40, 8: 25, 10: 25}


class Referee:
    def __init__(self, process):
        self.process = process

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        output = []
        while (answer := self.process.stdout.readline()).startswith("  "):
            output.append(answer.strip())
        return answer.strip(), output

    def do(self, line):
        answer, output = self.ask(line)
        assert answer == "ok", f"{line}: {answer}"
        return output

    def position(self):
        return Position.read(dict(line.split(" = ") for line in self.do("facts gm")))


@pytest.fixture
def referee():
    with subprocess.Popen([os.environ["TURNPOST"], "referee"], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Referee(process)


def check_invariants(position):
    assert is_whole(position.stacks)
    assert not position.markers & set(position.stacks)
    for stack in position.stacks.values():
        assert all(unit.kind == "climber" for unit in stack[1:])
        assert all(unit.owner in (0, *position.reserves) for unit in stack)
    for seat, reserve in position.reserves.items():
        assert len(position.cells_with(seat, "decoy")) <= 2
        assert len(position.cells_with(seat, "mothership")) + reserve["mothership"] == 1


def near_miss(position, order, whim):
    """The order with one of its parts changed."""
    words = order.split()
    at = whim.randrange(1, len(words))
    cells = [name(cell) for each in position.stacks for cell in around(each)] or ["1,0"]
    words[at] = whim.choice(cells if "," in words[at] else KINDS + ("1", "2", "stay"))
    return " ".join(words)


def check_refusals(referee, position, legal, whim):
    # Naming the Mothership's own cell is a second spelling of "stay".
    home = [f"mind {name(cell)}" for cell in position.cells_with(position.turn, "mothership")]
    for order in whim.choices(legal, k=6):
        order = near_miss(position, order, whim)
        spelt = order.replace(home[0], "stay") if home and order.endswith(home[0]) else order
        if spelt not in legal:
            answer, _ = referee.ask(f"{position.turn}: {order}")
            assert answer.startswith("refused:") and "⟦" not in answer, f"{order}: {answer}"


def choose(position, legal, whim):
    """Even odds would make nearly every turn a Sprinter's, so the unit and verb come first."""
    opening = whim.choice(sorted({tuple(order.split()[:2]) for order in legal}))
    orders = [order for order in legal if tuple(order.split()[:2]) == opening]
    telling = {name(cell) for cell in position.traps.values()} | {
        name(cell) for ship, unit in position.units() if unit.kind in SHIPS
        for cell in around(ship)}
    keen = [order for order in orders if order.split()[-1] in telling]
    return whim.choice(keen if keen and whim.random() < 0.5 else orders)


def play_game(referee, seats, seed, verbs):
    whim = random.Random(seed)
    referee.do(f"game collective players={seats} seed={seed} rounds={ROUNDS[seats]} powerups=off")
    position = referee.position()
    while position.turn:
        seat = position.turn
        legal = sorted(legal_orders(position, seat))
        assert sorted(referee.do(f"moves {seat}")) == legal
        check_refusals(referee, position, legal, whim)
        order, mood = choose(position, legal, whim), whim.random()
        if mood < 0.01 and len(position.reserves) > 2:
            seat, order = whim.choice(sorted(position.reserves)), "resign"
        elif mood > 0.97:
            order = None
        referee.do(f"{seat}: {order}" if order else "deadline")
        verbs[order and order.split()[0]] += 1
        play(position, seat, order, ROUNDS[seats])
        assert referee.position() == position, f"seed {seed}, after {seat}: {order}"
        check_invariants(position)
        # Far more markers than the rules would draw, so that powers are common.
        gaps = sorted({cell for each in position.stacks for cell in around(each)}
                      - set(position.stacks))
        if gaps and len(position.markers) < 12 and whim.random() < 0.4:
            position.markers.add(cell := whim.choice(gaps))
            referee.do(f"set marker {name(cell)} = yes")


def test_random_games_agree_with_the_model_and_keep_the_invariants(referee):
    verbs = Counter()
    for seats in ROUNDS:
        for seed in range(int(os.environ.get("COLLECTIVE_GAMES", 1))):
            play_game(referee, seats, 100 * seed + seats, verbs)
    print(verbs)
    assert len(verbs) == 9


def test_a_marker_appears_two_cells_from_the_structure_every_third_round(referee):
    whim = random.Random(1)
    referee.do("game collective players=10 first=1 rounds=12")
    rounds = []
    while (before := referee.position()).turn:
        referee.do(f"{before.turn}: {whim.choice(referee.do(f'moves {before.turn}'))}")
        after = referee.position()
        for cell in after.markers - before.markers:
            assert not set(around(cell)) & set(after.stacks) and cell not in after.stacks
            assert any(set(around(each)) & set(after.stacks) for each in around(cell))
            rounds.append((before.round, after.round))
    assert rounds == [(2, 3), (5, 6), (8, 9), (11, 12)]
