/* Reads a duel from facts in any order, and trusts none of them. */
#include <string.h>

#include "games/vorcept/duel.h"

struct reading {
	struct arena *arena;
	struct duel *duel;
	struct position *position;
	int leaders[3];
};

static bool read_number(const char *text, int min, int max, int *number)
{
	int64_t wide;

	if (!text_number(text, min, max, &wide))
		return false;
	*number = (int)wide;
	return true;
}

/* Returns the index of the word, or -1. */
static int find_word(const char *const *words, int count, const char *word)
{
	while (count-- && !text_equal(words[count], word))
		continue;
	return count;
}

/* Reads the "SEAT " that the text starts with, and returns the rest; or NULL. */
static const char *after_seat(const char *text, seat_t *seat)
{
	*seat = text[0] - '0';
	return (*seat == 1 || *seat == 2) && text[1] == ' ' ? text + 2 : NULL;
}

/* "SEAT KIND" */
static enum kind read_seat_and_kind(const struct position *position, const char *text, seat_t *seat)
{
	const char *word = after_seat(text, seat);

	return word ? vc_kind_named(position, word) : NO_KIND;
}

static bool read_piece(struct reading *reading, const char *name, const char *value)
{
	struct position *position = reading->position;
	cell_t cell = vc_cell_named(position, name);
	seat_t seat;
	enum kind kind = read_seat_and_kind(position, value, &seat);

	if (!cell || !kind || kind == vc_block_kind(position) || position->at[cell].seat)
		return false;
	vc_put(position, cell, seat, kind);
	reading->leaders[seat] += kind == vc_leader_kind(position);
	return true;
}

static bool read_ground(struct position *position, const char *name, const char *value,
			enum ground ground)
{
	cell_t cell = vc_cell_named(position, name);

	if (!cell || position->at[cell].ground != FLOOR || !text_equal(value, "yes"))
		return false;
	position->at[cell].ground = ground;
	return true;
}

static bool read_reserve(struct reading *reading, const char *whose, const char *value)
{
	struct position *position = reading->position;
	seat_t seat;
	enum kind kind = read_seat_and_kind(position, whose, &seat);
	int count;

	if (!kind || kind == vc_leader_kind(position) ||
	    !read_number(value, 0, MAX_RESERVE, &count))
		return false;
	position->reserve[seat][kind] = (uint8_t)count;
	return true;
}

static bool read_loss(struct reading *reading, const char *text, struct losses *losses)
{
	struct arena *arena = reading->arena;
	size_t length = strcspn(text, " ");
	cell_t cell = vc_cell_named(reading->position, text_slice(arena, text, length));
	seat_t seat = 0;
	enum kind kind =
		text[length] ? read_seat_and_kind(reading->position, text + length + 1, &seat) : 0;

	if (!cell || !kind || losses->count == MAX_LOSSES)
		return false;
	losses->items[losses->count++] = (struct loss){cell, (uint8_t)seat, kind};
	return true;
}

static bool read_recent(struct reading *reading, const char *index, const char *value)
{
	struct arena *arena = reading->arena;
	struct duel *duel = reading->duel;
	struct strings parts = text_split(arena, value, '/'), losses = strings_from(parts, 1);
	struct played played = {0};
	const char *order = after_seat(text_trim(arena, parts.items[0]), &played.seat);
	struct steps steps = {0};
	int number;

	if (!read_number(index, 1, MAX_RECENT, &number) || duel->recent.count == MAX_RECENT ||
	    !order || vc_read_steps(arena, reading->position, order, 0, &steps) ||
	    steps.count != 1 || steps.items[0].intent != ACT)
		return false;
	played.action = steps.items[0].action;
	if (played.action.target) {
		if (losses.count)
			played.landing =
				vc_cell_named(reading->position, text_trim(arena, losses.items[0]));
		if (!played.landing)
			return false;
		losses = strings_from(losses, 1);
	}
	FOR_EACH (loss, losses)
		if (!read_loss(reading, text_trim(arena, *loss), &played.losses))
			return false;
	duel->recent.items[duel->recent.count++] = played;
	return true;
}

static bool read_progress(struct reading *reading, const char *key, const char *value)
{
	struct position *position = reading->position;
	const struct {
		const char *key;
		int min, max;
		int *number;
	} numbers[] = {
		{"turn", 1, 2, &position->turn},
		{"actions", 1, 2, &position->actions_left},
		{"quiet", 0, MAX_QUIET, &position->quiet},
		{"round", 1, MAX_ROUND, &reading->duel->round},
		{"offer", 1, 2, &reading->duel->offer},
	};
	int index;

	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		if (text_equal(key, numbers[i].key))
			return read_number(value, numbers[i].min, numbers[i].max,
					   numbers[i].number);
	if (text_equal(key, "phase")) {
		index = find_word(vc_stage_words, OVER + 1, value);
		position->stage = index < 0 ? PLACING : (enum stage)index;
		return index >= 0;
	}
	if (text_equal(key, "ending")) {
		index = find_word(vc_ending_words, ENDINGS, value);
		position->ending = index < 0 ? ENDED_SOMEHOW : (enum ending)index;
		return index >= 0;
	}
	if (text_equal(key, "winners"))
		return text_equal(value, "none") || read_number(value, 1, 2, &position->winner);
	if (text_equal(key, "acted")) {
		position->acted = vc_cell_named(position, value);
		return position->acted != NO_CELL;
	}
	position->summoned = true;
	return position->is_pit && text_equal(key, "summoned") && text_equal(value, "yes");
}

static bool read_fact(struct reading *reading, const char *key, const char *value)
{
	const char *space = strchr(key, ' ');

	if (!space)
		return text_equal(key, "pylon") || read_progress(reading, key, value);
	if (text_starts(key, "piece "))
		return read_piece(reading, space + 1, value);
	if (text_starts(key, "reserve "))
		return read_reserve(reading, space + 1, value);
	if (text_starts(key, "block "))
		return read_ground(reading->position, space + 1, value, BLOCKED);
	if (text_starts(key, "hole "))
		return read_ground(reading->position, space + 1, value, HOLE);
	return text_starts(key, "recent ") && read_recent(reading, space + 1, value);
}

static const struct message *check_keys(const struct reading *reading, const struct facts *facts)
{
	static const char *const running[] = {"phase", "turn", "actions", "quiet"};
	bool over = reading->position->stage == OVER;

	if (over != (facts_get(facts, "winners") != NULL))
		return MESSAGE(reading->arena, "vorcept.wrong.winners");
	for (size_t i = 0; !over && i < COUNT_OF(running); i++)
		if (!facts_get(facts, running[i]))
			return MESSAGE(reading->arena, "vorcept.wrong.missing",
				       ARG_TEXT("key", running[i]));
	return NULL;
}

static const struct message *check_pieces(const struct reading *reading)
{
	const struct position *position = reading->position;

	FOR_EACH_CELL (cell, position) {
		struct square square = position->at[cell];

		if (square.seat && square.ground != FLOOR &&
		    !(square.ground == BLOCKED && vc_is_fireproof(square.kind)))
			return MESSAGE(reading->arena, "vorcept.wrong.footing",
				       ARG_TEXT("cell", vc_cell_name(reading->arena, cell)));
	}
	FOR_EACH_SEAT (seat, 2) {
		int due = position->stage != PLACING || seat < position->turn;

		if (reading->leaders[seat] > due ||
		    (reading->leaders[seat] < due && position->stage != OVER))
			return MESSAGE(reading->arena, "vorcept.wrong.leaders",
				       ARG_NUMBER("seat", seat), ARG_NUMBER("due", due),
				       ARG_NUMBER("found", reading->leaders[seat]));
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
	struct reading reading = {arena, duel, &duel->position};
	const char *pylon = facts_get(facts, "pylon");

	*duel = vc_bare_duel(setup);
	FOR_EACH (fact, *facts)
		if (!read_fact(&reading, fact->key, fact->value))
			return MESSAGE(arena, "vorcept.wrong.fact", ARG_TEXT("key", fact->key),
				       ARG_TEXT("value", fact->value));

	const struct message *wrong = check_keys(&reading, facts);

	if (!wrong && pylon)
		wrong = vc_raise_pylon(arena, &duel->position, pylon);
	if (!wrong)
		wrong = check_pieces(&reading);
	if (wrong)
		return wrong;
	drop_leftovers(duel);
	if (duel->position.stage != OVER && !vc_can_act(&duel->position))
		return MESSAGE(arena, "vorcept.wrong.stuck",
			       ARG_NUMBER("seat", duel->position.turn));
	return NULL;
}
