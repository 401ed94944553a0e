/* A view as facts, and back. The game master's view is the whole state. */
#include "games/kit/fact_table.h"
#include "games/kit/orders.h"
#include "games/neutronium/view.h"

#define FACT_ROOT struct nt_view
#define QUOTED_LENGTH 60

/* With "01" beside "1", two keys could name one thing. */
#define AS_PLAIN(min, max) AS(min, max, .plain = true)
#define AS_PLAYER AS_SEAT(.plain = true)
#define AS_TALLY AS_PLAIN(0, MAX_TALLY)
#define AS_SEGMENT AS_WORD(nt_segment_names, 0, SEGMENTS - 1)

static const char *const phases[] = {"orders", "over"};
static const char *const step_words[STEP_KINDS] = {"moved", "won", "lost", "shared"};

FACT_TEST(is_over, ROOT->board.over);
FACT_TEST(was_taken, cursor->blanks[0] <= ROOT->chronicle.last_round.count);
FACT_WRITER(write_sheet,
	    strings_join(cursor->arena,
			 nt_sheet_spell(cursor->arena, ROOT->sheets[cursor->blanks[0]]), "; "));

static bool read_step(struct fact_cursor *cursor)
{
	struct steps *steps = &ROOT->chronicle.last_round;
	const char **text = &cursor->value;
	struct nt_step step;
	int kind;

	if (!fact_take(cursor, text, AS_PLAYER, &step.seat) ||
	    !fact_take(cursor, text, AS_SEGMENT, &step.from) ||
	    !fact_take(cursor, text, AS_SEGMENT, &step.to) ||
	    !fact_take(cursor, text, AS_WORD(step_words, 0, STEP_KINDS - 1), &kind) ||
	    !(nt_neighbours(step.from) & REGION_OF(step.to)) || steps->count == MAX_STEPS)
		return false;
	step.kind = kind;
	steps->items[steps->count++] = step;
	return true;
}

static void write_step(const struct fact_cursor *cursor)
{
	const struct nt_step *step = &ROOT->chronicle.last_round.items[cursor->blanks[0] - 1];

	buffer_format(cursor->text, "%d %s %s %s", step->seat, nt_segment_name(step->from),
		      nt_segment_name(step->to), step_words[step->kind]);
}

static bool read_dice(struct fact_cursor *cursor)
{
	for (int face; fact_take(cursor, &cursor->value, AS_PLAIN(1, DIE_FACES), &face);)
		PUSH(cursor->arena, ROOT->dice, face);
	return ROOT->dice.count;
}

static void write_dice(const struct fact_cursor *cursor)
{
	FOR_EACH (face, ROOT->dice)
		fact_put_number(cursor, *face);
}

#define OF_EMPIRE(member) AT_EACH(board.empires, .member)
static const struct fact_row empire_rows[] = {
	{"race SEAT", OF_EMPIRE(race), AS_WORD(nt_races, 0, RACES - 1), REQUIRED,
	 "mito|terano|iit|asters"},
	{"home SEAT", OF_EMPIRE(home), AS_PLAIN(1, RING_HEXES), REQUIRED, "1..6"},
	{"nn SEAT", OF_EMPIRE(nn), AS_TALLY, REQUIRED, "0..1000000"},
	{"paradox SEAT", OF_EMPIRE(paradox), AS_PLAIN(0, PARADOX_CARDS), REQUIRED, "0..3"},
	{"points SEAT", OF_EMPIRE(points), AS_TALLY, REQUIRED, "0..1000000"},
	{"total SEAT", OF_EMPIRE(total), AS_TALLY, REQUIRED, "0..1000000"},
	{"tech SEAT", OF_EMPIRE(tech), AS_PLAIN(0, MAX_TECH), IF_SET, "0..3"},
	{0},
};

static const struct fact_row segment_rows[] = {
	{"segment NAME", AT_EACH(board.ground, .holder), AS_PLAYER, IF_SET, "SEAT 0..3"},
	{"+", AT_EACH(board.ground, .armies), AS_PLAIN(0, SEGMENT_ROOM)},
	{"port NAME", AT_EACH(board.ground, .port), AS_YES, IF_SET, "yes"},
	{"shared NAME", AT_EACH(board.ground, .partner), AS_PLAYER, IF_SET, "SEAT"},
	{0},
};

static const struct fact_row result_rows[] = {
	{"result UNIVERSE SEAT", AT_EACH_2(chronicle.results, , .known), AS_PRESENT, IF_SET,
	 "NN POINTS", .each = AS_PLAYER},
	{"+", AT_EACH_2(chronicle.results, , .nn), AS_TALLY},
	{"+", AT_EACH_2(chronicle.results, , .points), AS_PLAIN(0, MAX_PLAYERS - 1)},
	{0},
};

static const struct fact_row rows[] = {
	{"phase", AT(board.over), AS_WORD(phases, false, true), REQUIRED, "orders|over"},
	{"winners", AT(board.winners), AS_SEATS(.zero = "none", .plain = true), ALWAYS,
	 "SEATS|none", .when = is_over},
	{"universe", AT(board.universe), AS_PLAIN(1, LAST_UNIVERSE), REQUIRED, "1..13"},
	{"round", AT(board.round), AS_PLAIN(1, ROUNDS), REQUIRED, "1..6"},
	{"first", AT(board.first), AS_PLAYER, REQUIRED, "SEAT"},
	{"variant", AT(board.variant), AS_WORD(nt_variants, TERRAIN, VARIANTS - 1), IF_SET,
	 "terrain|momentum|stack|diplomacy"},
	{.each = AS_PLAYER, .rows = empire_rows},
	{.each = AS_SEGMENT, .rows = segment_rows},
	{.each = AS_PLAIN(1, LAST_UNIVERSE), .rows = result_rows},
	{"step N", BY_FUNCTIONS(read_step, write_step), IF_SET,
	 "SEAT FROM TO moved|won|lost|shared", .each = AS_PLAIN(1, MAX_STEPS), .when = was_taken},
	/* Its orders are judged once the board is known. */
	{"sheet SEAT", BY_FUNCTIONS(fact_skip, write_sheet), IF_SET, "ORDERS", .each = AS_PLAYER},
	{"dice", BY_FUNCTIONS(read_dice, write_dice), IF_SET, "1..6 [1..6]"},
	{0},
};

static const struct fact_table table = {rows};

struct facts nt_view_facts(struct arena *arena, const struct nt_view *view)
{
	return fact_table_write(arena, &table, view, view->board.settings.seats, NULL);
}

static const struct message *refuse_fact(struct arena *arena, struct fact_faults faults)
{
	struct argument key =
		ARG_TEXT("key", text_shorten(arena, faults.wrong->key, QUOTED_LENGTH));

	if (!faults.row)
		return MESSAGE(arena, "neutronium.fact.unknown", key);
	return MESSAGE(
		arena, "neutronium.fact.form", key,
		ARG_TEXT("form", text_format(arena, "%s = %s", faults.row->key, faults.row->form)));
}

static const struct message *take_sheets(struct arena *arena, const struct facts *facts,
					 struct nt_view *view)
{
	FOR_EACH_SEAT (sender, view->board.settings.seats) {
		const char *orders = facts_get(facts, text_format(arena, "sheet %d", sender));
		struct refusal refusal;

		if (orders &&
		    !nt_sheet_read(arena, &view->board, sender, orders_split(arena, orders),
				   &view->sheets[sender], &refusal))
			return MESSAGE(arena, "neutronium.fact.sheet", ARG_NUMBER("seat", sender),
				       ARG_MESSAGE("reason", refusal.reason));
	}
	return NULL;
}

const struct message *nt_view_read(struct arena *arena, const struct game_setup *setup,
				   const struct facts *facts, struct nt_view *view)
{
	view->board.settings = nt_settings(arena, setup);

	struct fact_faults faults = fact_table_read(arena, &table, view, setup->seats, NULL, facts);

	if (faults.wrong)
		return refuse_fact(arena, faults);
	if (faults.missing)
		return MESSAGE(arena, "neutronium.fact.missing", ARG_TEXT("key", faults.missing));
	if (view->board.over != (facts_get(facts, "winners") != NULL))
		return MESSAGE(arena, "neutronium.position.winners");

	const struct message *wrong = nt_check_board(arena, &view->board);

	return wrong ? wrong : take_sheets(arena, facts, view);
}
