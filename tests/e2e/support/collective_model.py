"""Collective Conflict once more, straight from the rulebook and with no thought for speed.

It shares nothing with the game's code, and works on the referee's facts.
"""
from dataclasses import dataclass

STEPS = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]
SHIPS = ("mothership", "decoy")
KINDS = SHIPS + ("sprinter", "climber", "weaver", "jumper")


def cell_of(text):
    return tuple(map(int, text.split(",")))


def name(cell):
    return "%d,%d" % cell


def around(cell):
    return [(cell[0] + q, cell[1] + r) for q, r in STEPS]


def shared(one, other):
    return set(around(one)) & set(around(other))


def is_whole(cells):
    left = set(cells)
    front = [left.pop()] if left else []
    while front:
        for cell in around(front.pop()):
            if cell in left:
                left.remove(cell)
                front.append(cell)
    return not left


@dataclass
class Unit:
    owner: int = 0
    kind: str = "wreck"
    power: bool = False
    paralysed: int = 0
    trapped: bool = False
    life: int = 0

    @staticmethod
    def read(words):
        def count(word):
            return int(words[words.index(word) + 1]) if word in words else 0
        if words == ["wreck"]:
            return Unit()
        return Unit(int(words[0]), words[1], "power" in words, count("paralysed"),
                    "trapped" in words, count("life"))


@dataclass
class Position:
    stacks: dict
    reserves: dict  # of living seats
    moves: dict
    markers: set
    traps: dict
    first: int
    round: int
    turn: int  # 0 once over
    winners: str

    @staticmethod
    def read(facts):
        position = Position({}, {}, {}, set(), {}, int(facts["first"]), int(facts["round"]),
                            int(facts.get("turn", 0)), facts.get("winners"))
        for key, value in facts.items():
            word, *rest = key.split()
            if word == "unit":
                stack = position.stacks.setdefault(cell_of(rest[0]), [])
                stack.append(Unit.read(value.split()))
                assert len(stack) == int(rest[1])
            elif word == "reserve" and rest[1] != "ship":
                position.reserves.setdefault(int(rest[0]), {})[rest[1]] = int(value)
            elif word == "moves":
                position.moves[int(rest[0])] = int(value)
            elif word == "marker":
                position.markers.add(cell_of(rest[0]))
            elif word == "trap":
                position.traps[int(rest[0])] = cell_of(value)
        return position

    def units(self):
        return [(cell, unit) for cell, stack in self.stacks.items() for unit in stack]

    def cells_with(self, seat, *kinds):
        return [cell for cell, unit in self.units() if unit.owner == seat and unit.kind in kinds]

    def free_wrecks(self, occupied):
        """C25, if these were the occupied cells."""
        bare = sorted(cell for cell, stack in self.stacks.items() if stack[-1].kind == "wreck")
        if bare and all(self.cells_with(seat, *SHIPS) for seat in self.reserves):
            yield from (cell for cell in bare if is_whole(occupied - {cell}))


def placing_cells(position, seat):
    stacks = position.stacks
    empty = {cell for each in stacks for cell in around(each)} - set(stacks)
    if not stacks:
        return [(0, 0)]
    if all(unit.owner != seat for _, unit in position.units()):
        return [cell for cell in empty if any(each not in stacks for each in around(cell))]
    activated = position.cells_with(seat, *SHIPS)

    def is_open(cell):
        tops = [stacks[each][-1] for each in around(cell) if each in stacks]
        active = sum(top.owner == seat and not top.paralysed for top in tops)
        by_rival = any(top.owner not in (0, seat) for top in tops)
        return active >= (3 if activated and by_rival else 1)
    return list(filter(is_open, empty))


def placing_kinds(position, seat):
    reserve = position.reserves[seat]
    kinds = {kind for kind in KINDS if reserve[kind]}
    if position.moves[seat] >= 2 and not position.cells_with(seat, *SHIPS):
        kinds &= set(SHIPS)
    if position.moves[seat] >= 9 and reserve["mothership"]:
        kinds &= {"mothership"}
    return kinds - {"decoy"} if len(position.cells_with(seat, "decoy")) == 2 else kinds


def steps(occupied, cell):
    return {to for to in around(cell)
            if to not in occupied and len(shared(cell, to) & occupied) == 1}


def clambers(heights, cell):
    for to in around(cell):
        sides = [heights.get(each, 0) for each in shared(cell, to)]
        is_gate = min(sides) > heights[cell] and min(sides) > heights.get(to, 0)
        if not is_gate and (to in heights or any(sides)):
            yield to


def jumps(occupied, cell):
    for q, r in STEPS:
        length = 1
        while (cell[0] + q * length, cell[1] + r * length) in occupied:
            length += 1
        if length > 1:
            yield cell[0] + q * length, cell[1] + r * length


def destinations(position, start, most_jumps=2):
    kind = position.stacks[start][-1].kind
    heights = {cell: len(stack) - (cell == start) for cell, stack in position.stacks.items()}
    heights = {cell: height for cell, height in heights.items() if height}
    occupied = set(heights)
    if not is_whole(occupied):
        return set()
    ends = steps(occupied, start)
    if kind == "sprinter":
        front = ends
        while front:
            front = {to for cell in front for to in steps(occupied, cell)} - ends
            ends = ends | front
    elif kind in ("weaver", "clone"):
        paths = [[start]]
        for _ in range(4):
            paths = [path + [to] for path in paths for to in steps(occupied, path[-1]) - set(path)]
        ends = {path[-1] for path in paths}
    elif kind == "climber" and start in occupied:
        ends = set(clambers(heights, start))
        ends |= {to for cell in ends & occupied for to in clambers(heights, cell)}
    elif kind == "climber":
        ends |= set(around(start)) & occupied
    elif kind == "jumper":
        front = ends = set(jumps(occupied, start))
        for _ in range(most_jumps - 1):
            going = [cell for cell in front if not any(position.free_wrecks(occupied | {cell}))]
            front = {to for cell in going for to in jumps(occupied, cell)} - ends - {start}
            ends = ends | front
    return ends - {start}


def powers(position, seat, cell):
    stacks, here = position.stacks, name(cell)
    kind = stacks[cell][-1].kind
    gaps = [name(each) for each in around(cell) if each not in stacks]
    if kind == "sprinter":
        return {f"emp {here} {name(at)}" for at, unit in position.units()
                if unit.owner not in (0, seat)}
    if kind == "weaver":
        return {f"clone {here} {to}" for to in gaps}
    if kind == "jumper":
        return {f"multijump {here} {name(to)}" for to in destinations(position, cell, 10)}
    if kind == "climber":
        return {f"grapple {here} {name(at)} {level} {to}" for at in around(cell)
                for level, unit in enumerate(stacks.get(at, []), 1) for to in gaps
                if unit.owner and (len(stacks[at]) > 1 or is_whole(set(stacks) - {at}))}
    decoys, orders = position.cells_with(seat, "decoy"), set()
    for new in [None] + (placing_cells(position, seat) if len(decoys) < 2 else []):
        opening = f"transfer {here}" + (f" decoy {name(new)}" if new else "")
        orders.add(f"{opening} stay")
        if position.cells_with(seat, "mothership"):
            orders |= {f"{opening} mind {name(at)}" for at in decoys + [new] if at}
    return orders


def legal_orders(position, seat):
    cells = placing_cells(position, seat)
    for kind in placing_kinds(position, seat):
        yield from (f"place {kind} {name(cell)}" for cell in cells)
    for cell, stack in position.stacks.items() if position.cells_with(seat, *SHIPS) else []:
        unit = stack[-1]
        if unit.owner == seat and not unit.paralysed and not unit.trapped:
            yield from (f"move {name(cell)} {name(to)}" for to in destinations(position, cell))
            yield from powers(position, seat, cell) if unit.power else []
