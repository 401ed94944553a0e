/* A duel as facts, and back. */
#include "games/kit/fact_table.h"
#include "games/vorcept/model/duel.h"

#define FACT_ROOT struct duel
#define AS_DUELLIST AS(1, DUELLISTS, .plain = true)
#define AS_KIND AS_WORD(vc_kinds, HOST, KINDS - 1)
#define AS_CELL AS(GRID_STRIDE + 1, .last = last_cell, .read = read_cell, .write = write_cell)

static const char *const stages[] = {"setup", "play", "over"};

static const char *const endings[ENDINGS] = {
	[WON_BY_CAPTURE] = "capture",       [WON_BY_PYLON] = "pylon",
	[WON_BY_DEADLINE] = "deadline",     [WON_BY_RESIGNATION] = "resignation",
	[DRAWN_BY_CAPTURE] = "both",        [DRAWN_BY_QUIET] = "quiet",
	[DRAWN_BY_STALEMATE] = "stalemate", [DRAWN_BY_NO_ROOM] = "room",
	[DRAWN_BY_AGREEMENT] = "agreement",
};

static const char *const grounds[] = {[HOLE] = "yes", [BLOCKED] = "yes"};

#define SQUARE (ROOT->position.at[cursor->blanks[0]])

FACT_TEST(is_over, ROOT->position.stage == OVER);
FACT_TEST(is_running, ROOT->position.stage != OVER);
FACT_TEST(is_pit, ROOT->position.is_pit);
FACT_TEST(is_marked, SQUARE.seat || SQUARE.ground == HOLE || SQUARE.ground == BLOCKED);
FACT_TEST(is_floor, SQUARE.ground == FLOOR);
FACT_TEST(is_vacant, !SQUARE.seat);
FACT_TEST(is_piece, SQUARE.kind >= vc_leader_kind(&ROOT->position) &&
			    SQUARE.kind < vc_block_kind(&ROOT->position));
FACT_TEST(is_reserve, cursor->blanks[1] > (int)vc_leader_kind(&ROOT->position) &&
			      cursor->blanks[1] <= (int)vc_block_kind(&ROOT->position));
FACT_TEST(was_played, (size_t)cursor->blanks[0] <= ROOT->recent.count);
FACT_LIMIT(last_cell, vc_last_cell(&ROOT->position));
FACT_WRITER(write_cell, vc_cell_name(cursor->arena, (cell_t)fact_number(cursor)));

static cell_t take_cell(struct fact_cursor *cursor)
{
	return vc_cell_named(&ROOT->position, fact_take_any_word(cursor->arena, &cursor->value));
}

static bool read_cell(struct fact_cursor *cursor)
{
	fact_set_number(cursor, take_cell(cursor));
	return fact_number(cursor) != NO_CELL;
}

/*
 * "SEAT ORDER"; then "/ CELL" for where an ability left its target; then "/ CELL SEAT KIND" for
 * each piece that was removed.
 */
static bool read_played(struct fact_cursor *cursor)
{
	struct duel *duel = cursor->root;
	struct played played = {0};
	struct steps steps = {0};

	if (duel->recent.count == MAX_RECENT ||
	    !fact_take(cursor, &cursor->value, AS_DUELLIST, &played.seat))
		return false;

	struct strings parts = text_split(cursor->arena, fact_take_rest(&cursor->value), '/');

	if (vc_read_steps(cursor->arena, &duel->position, text_trim(cursor->arena, parts.items[0]),
			  0, &steps) ||
	    steps.count != 1 || steps.items[0].intent != ACT)
		return false;
	played.action = steps.items[0].action;
	for (size_t i = 1; i < parts.count && !*cursor->value; i++) {
		cursor->value = text_trim(cursor->arena, parts.items[i]);

		struct loss loss = {take_cell(cursor)};
		seat_t seat;

		if (played.action.target && i == 1) {
			played.landing = loss.cell;
			continue;
		}
		if (!loss.cell || !fact_take(cursor, &cursor->value, AS_DUELLIST, &seat))
			return false;
		loss.seat = (uint8_t)seat;
		loss.kind = vc_kind_named(&duel->position, fact_take_rest(&cursor->value));
		if (!loss.kind || played.losses.count == MAX_LOSSES)
			return false;
		played.losses.items[played.losses.count++] = loss;
	}
	duel->recent.items[duel->recent.count++] = played;
	return played.landing || !played.action.target;
}

static void write_played(const struct fact_cursor *cursor)
{
	const struct played *played = &ROOT->recent.items[cursor->blanks[0] - 1];
	struct buffer *text = cursor->text;

	buffer_format(text, "%d %s", played->seat, vc_action_text(text->arena, played->action));
	if (played->landing)
		buffer_format(text, " / %s", vc_cell_name(text->arena, played->landing));
	FOR_EACH (loss, played->losses)
		buffer_format(text, " / %s %d %s", vc_cell_name(text->arena, loss->cell),
			      loss->seat, vc_kinds[loss->kind].word);
}

static const struct fact_row cell_rows[] = {
	{"hole CELL", AT_EACH(position.at, .ground), AS_WORD(grounds, HOLE, HOLE), IF_IN_RANGE,
	 .accept = is_floor},
	{"block CELL", AT_EACH(position.at, .ground), AS_WORD(grounds, BLOCKED, BLOCKED),
	 IF_IN_RANGE, .accept = is_floor},
	{"piece CELL", AT_EACH(position.at, .seat), AS_DUELLIST, .accept = is_vacant},
	{"+", AT_EACH(position.at, .kind), AS_KIND, .check = is_piece},
	{0},
};

static const struct fact_row reserve_rows[] = {
	{"reserve SEAT KIND", AT_EACH_2(position.reserve, , ), AS_NUMBER(0, MAX_RESERVE), ALWAYS,
	 .each = AS_KIND, .when = is_reserve, .accept = is_reserve},
	{0},
};

static const struct fact_row rows[] = {
	{"phase", AT(position.stage), AS_WORD(stages, PLACING, OVER), REQUIRED},
	{"round", AT(round), AS_NUMBER(1, MAX_ROUND), ALWAYS},
	{"winners", AT(position.winner), AS_SEAT(.zero = "none"), ALWAYS, .when = is_over},
	{"ending", AT(position.ending), AS_WORD(endings, 1, ENDINGS - 1), .when = is_over},
	{"turn", AT(position.turn), AS_SEAT(), REQUIRED, .when = is_running},
	{"actions", AT(position.actions_left), AS_NUMBER(1, 2), REQUIRED, .when = is_running},
	{"quiet", AT(position.quiet), AS_NUMBER(0, MAX_QUIET), REQUIRED, .when = is_running},
	{"acted", AT(position.acted), AS_CELL, .when = is_running},
	{"summoned", AT(position.summoned), AS_YES, .when = is_running, .accept = is_pit},
	{"offer", AT(offer), AS_SEAT(), .when = is_running},
	/* It is raised once the holes and the pieces are known. */
	{"pylon", AT(position.pylon), AS_OWN(fact_skip, write_cell)},
	{.each = AS_CELL, .when = is_marked, .rows = cell_rows},
	{.each = AS_DUELLIST, .rows = reserve_rows},
	{"recent N", BY_FUNCTIONS(read_played, write_played), .each = AS_NUMBER(1, MAX_RECENT),
	 .when = was_played},
	{0},
};

static const struct fact_table table = {rows};

struct facts vc_write_duel(struct arena *arena, const struct duel *duel)
{
	return fact_table_write(arena, &table, duel, DUELLISTS, NULL);
}

/* Finds the leaders too. */
static const struct message *check_pieces(struct arena *arena, struct position *position)
{
	int leaders[DUELLISTS + 1] = {0};

	FOR_EACH_CELL (cell, position) {
		struct square square = position->at[cell];

		if (square.kind == vc_leader_kind(position)) {
			position->leader[square.seat] = cell;
			leaders[square.seat]++;
		}
		if (square.seat && square.ground != FLOOR &&
		    !(square.ground == BLOCKED && vc_is_fireproof(square.kind)))
			return MESSAGE(arena, "vorcept.wrong.footing",
				       ARG_TEXT("cell", vc_cell_name(arena, cell)));
	}
	FOR_EACH_SEAT (seat, 2) {
		int due = position->stage != PLACING || seat < position->turn;

		if (leaders[seat] > due || (leaders[seat] < due && position->stage != OVER))
			return MESSAGE(arena, "vorcept.wrong.leaders", ARG_NUMBER("seat", seat),
				       ARG_NUMBER("due", due), ARG_NUMBER("found", leaders[seat]));
	}
	return NULL;
}

/* A correction need not unset the facts that it has made pointless. */
static void drop_leftovers(struct duel *duel)
{
	struct position *position = &duel->position;
	bool drawn = position->ending >= DRAWN_BY_CAPTURE;

	if (position->stage != OVER || drawn != !position->winner)
		position->ending = ENDED_SOMEHOW;
	if (position->stage == OVER) {
		vc_end(position, position->winner, position->ending);
		duel->offer = 0;
	}
	if (position->stage == PLACING)
		position->actions_left = 2;
	if (position->actions_left != 1 || position->at[position->acted].seat != position->turn)
		position->acted = NO_CELL;
	if (position->actions_left != 1)
		position->summoned = false;
}

const struct message *vc_read_duel(struct arena *arena, const struct game_setup *setup,
				   const struct facts *facts, struct duel *duel)
{
	*duel = vc_bare_duel(setup);

	struct fact_faults faults = fact_table_read(arena, &table, duel, DUELLISTS, NULL, facts);
	const char *pylon = facts_get(facts, "pylon");
	const struct message *wrong;

	if (faults.wrong)
		return MESSAGE(arena, "vorcept.wrong.fact", ARG_TEXT("key", faults.wrong->key),
			       ARG_TEXT("value", faults.wrong->value));
	if ((duel->position.stage == OVER) != (facts_get(facts, "winners") != NULL))
		return MESSAGE(arena, "vorcept.wrong.winners");
	if (faults.missing)
		return MESSAGE(arena, "vorcept.wrong.missing", ARG_TEXT("key", faults.missing));
	if ((pylon && (wrong = vc_raise_pylon(arena, &duel->position, pylon))) ||
	    (wrong = check_pieces(arena, &duel->position)))
		return wrong;
	drop_leftovers(duel);
	if (duel->position.stage != OVER && !vc_can_act(&duel->position))
		return MESSAGE(arena, "vorcept.wrong.stuck",
			       ARG_NUMBER("seat", duel->position.turn));
	return NULL;
}
