/* A board as facts, and back. */
#include "games/collective/orders/notation.h"
#include "games/collective/show/phrases.h"
#include "games/collective/view.h"
#include "games/kit/fact_table.h"

#include <string.h>

#define FACT_ROOT struct cc_board
#define MAX_RESERVE 99

struct stacked {
	struct unit unit;
	int level;
};

/* What the facts depend on, or tell, that the board has no field for. */
struct notes {
	viewer_t viewer;
	bool is_over;
	LIST_OF(struct stacked) units;
	set_t ships_told; /* the seats whose reserve names either ship */
};

#define NOTES ((struct notes *)cursor->context)

FACT_TEST(is_over, NOTES->is_over);
FACT_TEST(is_running, !NOTES->is_over);
FACT_TEST(is_alive, !ROOT->networks[cursor->blanks[0]].fallen);
FACT_TEST(has_acted, ROOT->networks[cursor->blanks[0]].last.verb);
FACT_TEST(is_known_reserve,
	  is_alive(cursor) && (cursor->blanks[1] >= SHIP ||
			       cc_knows_secrets(ROOT, NOTES->viewer, cursor->blanks[0])));
FACT_WRITER(write_phase, NOTES->is_over ? "over" : "play");
FACT_WRITER(write_cell, cc_spell_cell(cursor->arena, *(struct hex *)cursor->field));
FACT_WRITER(write_action, cc_spell(cursor->arena, cursor->field));

/* As in orders, commas and brackets count as spaces. */
static const char *tidy(struct arena *arena, const char *text)
{
	return strpbrk(text, ",()") ? strings_join(arena, cc_scan(arena, text).words, " ") : text;
}

static struct scan scan_rest(const struct fact_cursor *cursor, const char **text)
{
	return cc_scan(cursor->arena, fact_take_rest(text));
}

static bool read_phase(struct fact_cursor *cursor)
{
	NOTES->is_over = fact_take_word(&cursor->value, "over");
	return is_over(cursor) || fact_take_word(&cursor->value, "play");
}

static bool read_conditions(struct scan *value, struct unit *unit)
{
	for (;;) {
		if (cc_scan_word(value, "power"))
			unit->power = true;
		else if (cc_scan_word(value, "paralysed"))
			unit->paralysed = cc_scan_number(value, 1, PARALYSIS_TURNS);
		else if (cc_scan_word(value, "trapped"))
			unit->trapped = 1;
		else if (cc_scan_word(value, "life"))
			unit->life = cc_scan_number(value, 1, CLONE_TURNS);
		else
			return unit->kind == CLONE ? unit->life && !unit->power : !unit->life;
	}
}

static bool read_unit(struct fact_cursor *cursor)
{
	struct scan key = scan_rest(cursor, &cursor->key),
		    value = scan_rest(cursor, &cursor->value);
	struct unit unit = {cc_scan_cell(&key), .kind = WRECK};
	int level = cc_scan_number(&key, 1, MAX_UNITS);

	if (!cc_scan_word(&value, "wreck")) {
		unit.owner = cc_scan_number(&value, 1, cursor->seats);
		unit.kind = cc_scan_kind(&value);
		if (unit.kind == WRECK || !read_conditions(&value, &unit))
			return false;
	}
	PUSH(cursor->arena, NOTES->units, (struct stacked){unit, level});
	return NOTES->units.count <= MAX_UNITS && cc_scan_done(&key) && cc_scan_done(&value);
}

static void write_units(const struct fact_cursor *cursor)
{
	FOR_EACH_UNIT (unit, ROOT) {
		if (unit->owner)
			fact_put_number(cursor, unit->owner);
		fact_put(cursor, cc_kinds[unit->kind].word);
		fact_put(cursor, unit->power ? "power" : NULL);
		if (unit->paralysed)
			buffer_format(cursor->text, " paralysed %d", unit->paralysed);
		fact_put(cursor, unit->trapped ? "trapped" : NULL);
		if (unit->life)
			buffer_format(cursor->text, " life %d", unit->life);
		fact_end(cursor, text_format(cursor->arena, "unit %s %d",
					     cc_spell_cell(cursor->arena, unit->cell),
					     cc_level(ROOT, unit)));
	}
}

static bool read_marker(struct fact_cursor *cursor)
{
	struct scan key = scan_rest(cursor, &cursor->key);
	struct hex cell = cc_scan_cell(&key);

	cc_take_marker(ROOT, cell);
	if (ROOT->marker_count == MAX_MARKERS)
		return false;
	cc_put_marker(ROOT, cell);
	return cc_scan_done(&key) && fact_take_word(&cursor->value, "yes");
}

static void write_markers(const struct fact_cursor *cursor)
{
	for (int i = 0; i < ROOT->marker_count; i++) {
		fact_put(cursor, "yes");
		fact_end(cursor, text_format(cursor->arena, "marker %s",
					     cc_spell_cell(cursor->arena, ROOT->markers[i])));
	}
}

static bool read_action(struct fact_cursor *cursor)
{
	struct cc_action *action = cursor->field;

	if (!cc_read_action(cursor->arena, fact_take_rest(&cursor->value), action))
		return false;
	*action = cc_public_action(*action);
	return true;
}

static bool read_reserve(struct fact_cursor *cursor)
{
	bool is_told = cursor->blanks[1] < SHIP;

	if (is_told)
		NOTES->ships_told |= ONLY(cursor->blanks[0]);
	return fact_take(cursor, &cursor->value, AS_NUMBER(0, is_told ? 1 : MAX_RESERVE),
			 cursor->field);
}

static void write_reserve(const struct fact_cursor *cursor)
{
	fact_put_number(cursor, cursor->blanks[1] == SHIP
					? cc_ships_in_reserve(ROOT, cursor->blanks[0])
					: fact_number(cursor));
}

static bool read_cell(struct fact_cursor *cursor)
{
	struct scan value = scan_rest(cursor, &cursor->value);

	*(struct hex *)cursor->field = cc_scan_cell(&value);
	return cc_scan_done(&value);
}

static const struct fact_row network_rows[] = {
	{"moves SEAT", AT_EACH(networks, .moves), AS_NUMBER(0, MAX_MOVES), ALWAYS},
	{"last SEAT", AT_EACH(networks, .last), AS_OWN(read_action, write_action),
	 .when = has_acted},
	{"fallen SEAT", AT_EACH(networks, .fallen), AS_YES},
	{"reserve SEAT KIND", AT_EACH_2(networks, .reserve, ), AS_OWN(read_reserve, write_reserve),
	 ALWAYS, .each = AS_WORD(cc_kinds, 0, RESERVE_KINDS - 1), .when = is_known_reserve},
	{"trap SEAT", AT_EACH(networks, .has_trap), AS_PRESENT, .when = is_alive},
	{"+", AT_EACH(networks, .trap), AS_OWN(read_cell, write_cell)},
	{0},
};

static const struct fact_row rows[] = {
	{"phase", BY_FUNCTIONS(read_phase, write_phase), REQUIRED},
	{"first", AT(first), AS_SEAT(), REQUIRED},
	{"round", AT(round), AS_NUMBER(1, MAX_ROUNDS), REQUIRED},
	{"turn", AT(turn), AS_SEAT(), REQUIRED, .when = is_running},
	{"winners", AT(winner), AS_SEAT(.zero = "none"), REQUIRED, .when = is_over},
	{"unit CELL LEVEL", BY_FUNCTIONS(read_unit, write_units)},
	{"marker CELL", BY_FUNCTIONS(read_marker, write_markers)},
	{.each = AS_SEAT(), .rows = network_rows},
	{0},
};

static const struct fact_table table = {rows, .tidy = tidy};

struct facts cc_write_facts(struct arena *arena, const struct cc_board *board, viewer_t viewer)
{
	struct notes notes = {viewer, cc_is_over(board)};

	return fact_table_write(arena, &table, board, board->settings.seats, &notes);
}

static int by_level(const void *one, const void *other)
{
	return ((const struct stacked *)one)->level - ((const struct stacked *)other)->level;
}

static const struct message *stack_units(struct arena *arena, struct cc_board *board,
					 struct notes *notes)
{
	if (notes->units.count)
		qsort(notes->units.items, notes->units.count, sizeof(struct stacked), by_level);
	FOR_EACH (each, notes->units) {
		if (each->level != cc_height(board, each->unit.cell) + 1 ||
		    (each->level > 1 && each->unit.kind != CLIMBER))
			return MESSAGE(arena, "collective.position.stack",
				       ARG_CELL(arena, "cell", each->unit.cell));
		cc_put(board, each->unit);
	}
	return NULL;
}

const struct message *cc_read_facts(struct arena *arena, const struct game_setup *setup,
				    const struct facts *facts, struct cc_board *board)
{
	*board = (struct cc_board){cc_settings(setup)};

	struct notes notes = {0};
	struct fact_faults faults =
		fact_table_read(arena, &table, board, setup->seats, &notes, facts);

	if (faults.wrong)
		return MESSAGE(arena, "collective.position.fact",
			       ARG_TEXT("key", faults.wrong->key),
			       ARG_TEXT("value", faults.wrong->value));
	if (faults.missing)
		return MESSAGE(arena, "collective.position.missing",
			       ARG_TEXT("key", faults.missing));
	if (notes.is_over)
		board->turn = 0;
	else
		board->winner = 0;
	FOR_EACH_SEAT (seat, setup->seats) {
		struct network *network = &board->networks[seat];

		if (notes.ships_told & ONLY(seat))
			network->reserve[SHIP] = 0;
		if (network->fallen)
			*network = cc_fallen_network(network);
	}
	return stack_units(arena, board, &notes);
}
