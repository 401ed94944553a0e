/* What each action does, and what is told of it. A public event never names a ship's kind. */
#include "games/collective/model/turn.h"
#include "games/collective/show/phrases.h"

/* C26 spares a count that began in this turn, so it starts one higher. */
#define THIS_TURN 1

#define MOVER(turn) ARG_SEAT("seat", (turn)->board->turn)
#define CELL(turn, name, cell) ARG_CELL((turn)->arena, name, cell)
#define KIND(turn, kind) ARG_KIND((turn)->arena, cc_public_kind(kind))

static int top_index(const struct cc_board *board, struct hex cell)
{
	return (int)(cc_top(board, cell) - board->units);
}

/* C16 */
static void collect(const struct cc_turn *turn, struct unit *unit)
{
	struct cc_board *board = turn->board;

	if (unit->power || unit->kind == CLONE)
		return;
	unit->power = cc_take_marker(board, unit->cell);
	for (int i = 0; i < board->marker_count && !unit->power; i++)
		if (hex_distance(board->markers[i], unit->cell) == 1)
			unit->power = cc_take_marker(board, board->markers[i]);
	if (unit->power)
		TELL(turn, AUDIENCE_ALL, "collective.event.collected", KIND(turn, unit->kind),
		     CELL(turn, "cell", unit->cell));
}

/* C14 */
static void spring_traps(const struct cc_turn *turn, struct unit *unit)
{
	FOR_EACH_SEAT (seat, turn->board->settings.seats) {
		struct network *network = &turn->board->networks[seat];

		if (seat != unit->owner && network->has_trap &&
		    hex_equal(network->trap, unit->cell)) {
			network->has_trap = false;
			unit->trapped = 1 + THIS_TURN;
		}
	}
	if (unit->trapped)
		TELL(turn, AUDIENCE_ALL, "collective.event.trapped", KIND(turn, unit->kind),
		     CELL(turn, "cell", unit->cell));
}

static void place(const struct cc_turn *turn, const struct cc_action *action)
{
	seat_t seat = turn->board->turn;

	turn->board->networks[seat].reserve[action->kind]--;
	TELL(turn, AUDIENCE_ALL, "collective.event.placed", MOVER(turn), KIND(turn, action->kind),
	     CELL(turn, "cell", action->to));
	if (cc_is_ship(action->kind))
		TELL(turn, AUDIENCE_OF(seat),
		     action->kind == DECOY ? "collective.event.is-decoy"
					   : "collective.event.is-mothership",
		     CELL(turn, "cell", action->to));
	collect(turn, cc_put(turn->board, (struct unit){action->to, seat, action->kind}));
}

static void move(const struct cc_turn *turn, const struct cc_action *action)
{
	struct cc_board *board = turn->board;
	struct network *network = &board->networks[board->turn];
	struct unit lifted = cc_take(board, top_index(board, action->from));

	TELL(turn, AUDIENCE_ALL,
	     action->verb == MULTIJUMP      ? "collective.event.multijumped"
	     : cc_height(board, action->to) ? "collective.event.climbed"
					    : "collective.event.moved",
	     MOVER(turn), KIND(turn, lifted.kind), CELL(turn, "from", action->from),
	     CELL(turn, "to", action->to));
	if (cc_weaves(lifted.kind)) {
		network->has_trap = true;
		network->trap = action->from;
		TELL(turn, AUDIENCE_OF(board->turn), "collective.event.trap-laid",
		     CELL(turn, "cell", action->from));
	}
	lifted.cell = action->to;

	struct unit *unit = cc_put(board, lifted);

	spring_traps(turn, unit);
	collect(turn, unit);
}

/* C17 */
static void pulse(const struct cc_turn *turn, const struct cc_action *action)
{
	int hit = 0;

	FOR_EACH_UNIT (unit, turn->board)
		if (unit->owner && unit->owner != turn->board->turn &&
		    hex_distance(unit->cell, action->target) <= 1) {
			unit->paralysed = PARALYSIS_TURNS;
			hit++;
		}
	TELL(turn, AUDIENCE_ALL, "collective.event.pulse", MOVER(turn),
	     CELL(turn, "from", action->from), CELL(turn, "cell", action->target),
	     ARG_NUMBER("n", hit));
}

/* C18 */
static void make_clone(const struct cc_turn *turn, const struct cc_action *action)
{
	cc_put(turn->board, (struct unit){action->to, turn->board->turn, CLONE,
					  .life = CLONE_TURNS + THIS_TURN});
	TELL(turn, AUDIENCE_ALL, "collective.event.cloned", MOVER(turn),
	     CELL(turn, "from", action->from), CELL(turn, "to", action->to));
}

/* C20 */
static void grapple(const struct cc_turn *turn, const struct cc_action *action)
{
	struct cc_board *board = turn->board;
	struct unit taken = cc_take(board, cc_ground(board, action->target) + action->level - 1);

	taken.cell = action->to;
	cc_put(board, taken);
	TELL(turn, AUDIENCE_ALL, "collective.event.grappled", MOVER(turn),
	     CELL(turn, "from", action->from), KIND(turn, taken.kind),
	     ARG_SEAT("owner", taken.owner), CELL(turn, "cell", action->target),
	     CELL(turn, "to", action->to));
}

/* C21. Moving and staying make as many events, so that not even their count differs. */
static void transfer(const struct cc_turn *turn, const struct cc_action *action)
{
	struct cc_board *board = turn->board;

	if (action->adds_ship) {
		TELL(turn, AUDIENCE_ALL, "collective.event.transfer-adding", MOVER(turn),
		     CELL(turn, "from", action->from), CELL(turn, "to", action->to));
		collect(turn, cc_put(board, (struct unit){action->to, board->turn, DECOY}));
	} else {
		TELL(turn, AUDIENCE_ALL, "collective.event.transfer", MOVER(turn),
		     CELL(turn, "from", action->from));
	}
	if (!action->moves_mind) {
		TELL(turn, AUDIENCE_OF(board->turn), "collective.event.mind-stayed");
		return;
	}
	FOR_EACH_UNIT (unit, board)
		if (unit->owner == board->turn && cc_is_ship(unit->kind))
			unit->kind = hex_equal(unit->cell, action->target) ? MOTHERSHIP : DECOY;
	TELL(turn, AUDIENCE_OF(board->turn), "collective.event.mind-moved",
	     CELL(turn, "cell", action->target));
}

void cc_perform(const struct cc_turn *turn, const struct cc_action *action)
{
	static void (*const effects[VERBS])(const struct cc_turn *, const struct cc_action *) = {
		[PLACE] = place,           [MOVE] = move,      [EMP] = pulse,
		[MAKE_CLONE] = make_clone, [MULTIJUMP] = move, [GRAPPLE] = grapple,
		[TRANSFER] = transfer,
	};
	struct cc_board *board = turn->board;

	if (action->verb != PLACE && action->verb != MOVE)
		board->units[top_index(board, action->from)].power = false;
	effects[action->verb](turn, action);
	if (board->networks[board->turn].moves < MAX_MOVES)
		board->networks[board->turn].moves++;
	board->networks[board->turn].last = cc_public_action(*action);
}
