#include "games/collective/phrases.h"
#include "games/collective/view.h"

#define MAX_RESERVE 99

struct stacked {
	struct unit unit;
	int level;
};

struct reader {
	struct arena *arena;
	struct board *board;
	struct scan key, value;
	LIST_OF(struct stacked) units;
	bool is_over;
	audience_t ships_told; /* the seats whose reserve names either ship */
};

static seat_t scan_seat(const struct reader *reader, struct scan *scan)
{
	return cc_scan_number(scan, 1, reader->board->settings.seats);
}

static struct network *scan_network(struct reader *reader)
{
	return &reader->board->networks[scan_seat(reader, &reader->key)];
}

static bool read_phase(struct reader *reader)
{
	reader->is_over = cc_scan_word(&reader->value, "over");
	return reader->is_over || cc_scan_word(&reader->value, "play");
}

static bool read_first(struct reader *reader)
{
	reader->board->first = scan_seat(reader, &reader->value);
	return true;
}

static bool read_turn(struct reader *reader)
{
	reader->board->turn = scan_seat(reader, &reader->value);
	return true;
}

static bool read_round(struct reader *reader)
{
	reader->board->round = cc_scan_number(&reader->value, 1, MAX_ROUNDS);
	return true;
}

static bool read_winners(struct reader *reader)
{
	if (!cc_scan_word(&reader->value, "none"))
		reader->board->winner = scan_seat(reader, &reader->value);
	return true;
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

static bool read_unit(struct reader *reader)
{
	struct unit unit = {cc_scan_cell(&reader->key), .kind = WRECK};
	int level = cc_scan_number(&reader->key, 1, MAX_UNITS);

	if (!cc_scan_word(&reader->value, "wreck")) {
		unit.owner = scan_seat(reader, &reader->value);
		unit.kind = cc_scan_kind(&reader->value);
		if (unit.kind == WRECK || !read_conditions(&reader->value, &unit))
			return false;
	}
	PUSH(reader->arena, reader->units, (struct stacked){unit, level});
	return reader->units.count <= MAX_UNITS;
}

static bool read_marker(struct reader *reader)
{
	struct hex cell = cc_scan_cell(&reader->key);

	cc_take_marker(reader->board, cell);
	if (reader->board->marker_count == MAX_MARKERS)
		return false;
	cc_put_marker(reader->board, cell);
	return cc_scan_word(&reader->value, "yes");
}

static bool read_moves(struct reader *reader)
{
	scan_network(reader)->moves = cc_scan_number(&reader->value, 0, MAX_MOVES);
	return true;
}

static bool read_last(struct reader *reader)
{
	struct action *last = &scan_network(reader)->last;

	if (!cc_read_action(reader->arena, strings_join(reader->arena, reader->value.words, " "),
			    last))
		return false;
	*last = cc_public_action(*last);
	reader->value.words.count = 0;
	return true;
}

static bool read_fallen(struct reader *reader)
{
	scan_network(reader)->fallen = true;
	return cc_scan_word(&reader->value, "yes");
}

static bool read_reserve(struct reader *reader)
{
	seat_t seat = scan_seat(reader, &reader->key);
	enum kind kind = cc_scan_kind(&reader->key);

	if (kind >= RESERVE_KINDS)
		return false;
	if (kind < SHIP)
		reader->ships_told |= AUDIENCE_OF(seat);
	reader->board->networks[seat].reserve[kind] =
		cc_scan_number(&reader->value, 0, kind < SHIP ? 1 : MAX_RESERVE);
	return true;
}

static bool read_trap(struct reader *reader)
{
	struct network *network = scan_network(reader);

	network->has_trap = true;
	network->trap = cc_scan_cell(&reader->value);
	return true;
}

static const struct {
	const char *word;
	bool (*read)(struct reader *reader);
} readers[] = {
	{"unit", read_unit},   {"reserve", read_reserve}, {"moves", read_moves},
	{"last", read_last},   {"marker", read_marker},   {"fallen", read_fallen},
	{"trap", read_trap},   {"phase", read_phase},     {"first", read_first},
	{"round", read_round}, {"turn", read_turn},       {"winners", read_winners},
};

static bool read_fact(struct reader *reader, const struct fact *fact)
{
	reader->key = cc_scan(reader->arena, fact->key);
	reader->value = cc_scan(reader->arena, fact->value);
	for (size_t i = 0; i < COUNT_OF(readers); i++)
		if (cc_scan_word(&reader->key, readers[i].word))
			return readers[i].read(reader) && cc_scan_done(&reader->key) &&
			       cc_scan_done(&reader->value);
	return false;
}

static int by_level(const void *one, const void *other)
{
	return ((const struct stacked *)one)->level - ((const struct stacked *)other)->level;
}

static const struct message *stack_units(struct reader *reader)
{
	if (reader->units.count)
		qsort(reader->units.items, reader->units.count, sizeof(struct stacked), by_level);
	FOR_EACH (each, reader->units) {
		if (each->level != cc_height(reader->board, each->unit.cell) + 1 ||
		    (each->level > 1 && each->unit.kind != CLIMBER))
			return MESSAGE(reader->arena, "collective.position.stack",
				       ARG_CELL(reader->arena, "cell", each->unit.cell));
		cc_put(reader->board, each->unit);
	}
	return NULL;
}

const struct message *cc_read_facts(struct arena *arena, const struct game_setup *setup,
				    const struct facts *facts, struct board *board)
{
	struct reader reader = {arena, board};

	*board = (struct board){cc_settings(setup)};
	FOR_EACH (fact, *facts)
		if (!read_fact(&reader, fact))
			return MESSAGE(arena, "collective.position.fact",
				       ARG_TEXT("key", fact->key), ARG_TEXT("value", fact->value));

	const char *const needed[] = {"phase", "first", "round",
				      reader.is_over ? "winners" : "turn"};

	for (size_t i = 0; i < COUNT_OF(needed); i++)
		if (!facts_get(facts, needed[i]))
			return MESSAGE(arena, "collective.position.missing",
				       ARG_TEXT("key", needed[i]));
	if (reader.is_over)
		board->turn = 0;
	else
		board->winner = 0;
	FOR_EACH_SEAT (seat, setup->seats) {
		struct network *network = &board->networks[seat];

		if (reader.ships_told & AUDIENCE_OF(seat))
			network->reserve[SHIP] = 0;
		if (network->fallen)
			*network = cc_fallen_network(network);
	}
	return stack_units(&reader);
}
