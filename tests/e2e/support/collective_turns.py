"""The turns of the model in collective_model.py. It draws no markers."""
from support.collective_model import SHIPS, Unit, around, cell_of, legal_orders


def take(position, cell, index=-1):
    unit = position.stacks[cell].pop(index)
    if not position.stacks[cell]:
        del position.stacks[cell]
    return unit


def arrive(position, cell, unit):
    position.stacks.setdefault(cell, []).append(unit)
    near = [each for each in [cell] + sorted(around(cell)) if each in position.markers]
    if near and not unit.power and unit.kind != "clone":
        position.markers.remove(near[0])
        unit.power = True


def move(position, start, to):
    unit = take(position, start)
    sprung = [seat for seat, cell in position.traps.items() if cell == to and seat != unit.owner]
    for seat in sprung:
        del position.traps[seat]
        unit.trapped = True
    if unit.kind in ("weaver", "clone"):
        position.traps[unit.owner] = start
    arrive(position, to, unit)


def act(position, seat, order):
    verb, *words = order.split()
    cells = [cell_of(word) for word in words if "," in word]
    position.moves[seat] += 1
    if verb not in ("place", "move"):
        position.stacks[cells[0]][-1].power = False
    if verb == "place":
        position.reserves[seat][words[0]] -= 1
        arrive(position, cells[0], Unit(seat, words[0]))
    elif verb in ("move", "multijump"):
        move(position, *cells)
    elif verb == "emp":
        for cell, unit in position.units():
            if unit.owner not in (0, seat) and cell in [cells[1]] + around(cells[1]):
                unit.paralysed = 2
    elif verb == "clone":
        arrive(position, cells[1], Unit(seat, "clone", life=3))
    elif verb == "grapple":
        position.stacks[cells[2]] = [take(position, cells[1], int(words[2]) - 1)]
    else:
        if "decoy" in words:
            arrive(position, cells[1], Unit(seat, "decoy"))
        for cell in position.cells_with(seat, *SHIPS) if "mind" in words else []:
            position.stacks[cell][0].kind = "mothership" if cell == cells[-1] else "decoy"


def fall(position, seat):
    for stack in position.stacks.values():
        stack[:] = [Unit() if stack[0].owner == seat else stack[0]] + [
            unit for unit in stack[1:] if unit.owner != seat]
    del position.reserves[seat]
    position.traps.pop(seat, None)


def settle(position):
    if len(position.reserves) < 2:
        position.turn, position.winners = 0, str(next(iter(position.reserves), "none"))
    while position.turn and (wreck := next(position.free_wrecks(set(position.stacks)), None)):
        del position.stacks[wreck]


def run_turn(position, order):
    """C26. The order is an action, "resign", or None for a turn that is skipped."""
    seat = position.turn
    older = {id(unit): unit for _, unit in position.units()}
    was_trapped = [unit for unit in older.values() if unit.owner == seat and unit.trapped]
    if order == "resign":
        fall(position, seat)
    elif order:
        act(position, seat, order)
    position.markers -= set(position.stacks)
    closed = [(cell, unit) for cell, unit in position.units()
              if unit.kind in SHIPS and set(around(cell)) <= set(position.stacks)]
    for loser in {unit.owner for _, unit in closed
                  if unit.kind == "mothership" or position.reserves[unit.owner]["mothership"]}:
        fall(position, loser)
    for cell, _ in closed:
        position.stacks[cell][0] = Unit()
    for unit in was_trapped:
        unit.trapped = False
    for cell, unit in position.units():
        if unit.owner == seat and id(unit) in older:
            unit.paralysed, unit.life = max(unit.paralysed - 1, 0), max(unit.life - 1, 0)
            if unit.kind == "clone" and not unit.life:
                position.stacks[cell][0] = Unit()
    settle(position)


def end_round(position, rounds):
    for seat in list(position.reserves):
        if position.round >= 10 and not position.cells_with(seat, *SHIPS):
            fall(position, seat)
    settle(position)
    if position.turn and position.round == rounds:
        position.turn, position.winners = 0, "none"
    position.round += bool(position.turn)


def play(position, seat, order, rounds):
    if seat != position.turn:
        fall(position, seat)
        settle(position)
        if not position.turn or any(legal_orders(position, position.turn)):
            return
        order = None
    run_turn(position, order)
    while position.turn:
        position.turn = position.turn % len(position.moves) + 1
        if position.turn == position.first:
            end_round(position, rounds)
        if position.turn in position.reserves:
            position.traps.pop(position.turn, None)
            if any(legal_orders(position, position.turn)):
                return
            run_turn(position, None)
