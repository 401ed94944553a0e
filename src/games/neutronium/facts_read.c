/* Facts back into a view, trusting none of them. */
#include "games/neutronium/view.h"

#include "games/orders.h"

#define QUOTED_LENGTH 60

/* The words of one fact, key and value together. A word that does not fit sets `bad`. */
struct reader {
	struct arena *arena;
	struct nt_view *view;
	struct board *board;
	struct strings words;
	bool bad;
	struct empire *empire; /* these two are what the key names, if it does */
	struct ground *ground;
};

static const char *word(struct reader *reader)
{
	const char *next = reader->words.count ? reader->words.items[0] : "";

	if (reader->words.count)
		reader->words = strings_from(reader->words, 1);
	return next;
}

/* After a fault these still return something in range. */
static int number(struct reader *reader, int min, int max)
{
	const char *text = word(reader);
	int64_t value;

	/* With "01" beside "1", two keys could name one thing. */
	if (text_number(text, min, max, &value) && *text != '-' && (*text != '0' || !text[1]))
		return (int)value;
	reader->bad = true;
	return min;
}

static seat_t seat(struct reader *reader)
{
	return number(reader, 1, reader->board->settings.seats);
}

static segment_t segment(struct reader *reader)
{
	segment_t found = 0;

	reader->bad |= !nt_segment_read(word(reader), &found);
	return found;
}

static int term(struct reader *reader, const struct nt_term *terms, int count)
{
	int index = nt_term_find(terms, count, word(reader));

	reader->bad |= index < 0;
	return index < 0 ? 0 : index;
}

static void read_winners(struct reader *reader)
{
	if (reader->words.count == 1 && text_equal(reader->words.items[0], "none"))
		word(reader);
	while (reader->words.count)
		reader->board->winners |= AUDIENCE_OF(seat(reader));
}

static void read_result(struct reader *reader)
{
	int universe = number(reader, 1, LAST_UNIVERSE);
	struct result *result = &reader->view->chronicle.results[universe][seat(reader)];

	result->known = true;
	result->nn = number(reader, 0, MAX_TALLY);
	result->points = number(reader, 0, MAX_PLAYERS - 1);
}

static void read_step(struct reader *reader)
{
	struct steps *steps = &reader->view->chronicle.last_round;
	struct step step = {0};

	number(reader, 1, MAX_STEPS);
	step.seat = seat(reader);
	step.from = segment(reader);
	step.to = segment(reader);

	const char *kind = word(reader);

	while (step.kind < STEP_KINDS && !text_equal(kind, nt_step_words[step.kind]))
		step.kind++;
	reader->bad |= step.kind == STEP_KINDS || steps->count == MAX_STEPS ||
		       !(nt_neighbours(step.from) & REGION_OF(step.to));
	if (!reader->bad)
		steps->items[steps->count++] = step;
}

static void read_phase(struct reader *reader)
{
	reader->board->over = words_take(&reader->words, "over");
	reader->bad |= !reader->board->over && !words_take(&reader->words, "orders");
}

static void read_universe(struct reader *reader)
{
	reader->board->universe = number(reader, 1, LAST_UNIVERSE);
}

static void read_round(struct reader *reader)
{
	reader->board->round = number(reader, 1, ROUNDS);
}

static void read_first(struct reader *reader)
{
	reader->board->first = seat(reader);
}

static void read_variant(struct reader *reader)
{
	reader->board->variant = term(reader, nt_variants, VARIANTS);
}

static void read_race(struct reader *reader)
{
	reader->empire->race = term(reader, nt_races, RACES);
}

static void read_home(struct reader *reader)
{
	reader->empire->home = number(reader, 1, RING_HEXES);
}

static void read_nn(struct reader *reader)
{
	reader->empire->nn = number(reader, 0, MAX_TALLY);
}

static void read_paradox(struct reader *reader)
{
	reader->empire->paradox = number(reader, 0, PARADOX_CARDS);
}

static void read_points(struct reader *reader)
{
	reader->empire->points = number(reader, 0, MAX_TALLY);
}

static void read_total(struct reader *reader)
{
	reader->empire->total = number(reader, 0, MAX_TALLY);
}

static void read_tech(struct reader *reader)
{
	reader->empire->tech = number(reader, 0, MAX_TECH);
}

static void read_holder(struct reader *reader)
{
	reader->ground->holder = seat(reader);
	reader->ground->armies = number(reader, 0, SEGMENT_ROOM);
}

static void read_port(struct reader *reader)
{
	reader->ground->port = true;
	reader->bad |= !words_take(&reader->words, "yes");
}

static void read_partner(struct reader *reader)
{
	reader->ground->partner = seat(reader);
}

/* Its orders are judged once the board is known. */
static void skip_sheet(struct reader *reader)
{
	reader->words.count = 0;
}

static void read_dice(struct reader *reader)
{
	while (reader->words.count)
		PUSH(reader->arena, reader->view->dice, number(reader, 1, DIE_FACES));
}

enum subject {
	OF_GAME,
	OF_SEAT,
	OF_SEGMENT,
	OF_STEP,
	OF_RESULT,
};

/* The words of a key, its first included. */
static const size_t key_lengths[] = {
	[OF_GAME] = 1, [OF_SEAT] = 2, [OF_SEGMENT] = 2, [OF_STEP] = 2, [OF_RESULT] = 3};

/* Ends at one with no word. */
static const struct fact_kind {
	const char *word;
	enum subject subject;
	void (*read)(struct reader *reader);
	const char *form;
	bool is_required;
} kinds[] = {
	{"phase", OF_GAME, read_phase, "= orders|over", true},
	{"universe", OF_GAME, read_universe, "= 1..13", true},
	{"round", OF_GAME, read_round, "= 1..6", true},
	{"first", OF_GAME, read_first, "= SEAT", true},
	{"race", OF_SEAT, read_race, "SEAT = mito|terano|iit|asters", true},
	{"home", OF_SEAT, read_home, "SEAT = 1..6", true},
	{"nn", OF_SEAT, read_nn, "SEAT = 0..1000000", true},
	{"paradox", OF_SEAT, read_paradox, "SEAT = 0..3", true},
	{"points", OF_SEAT, read_points, "SEAT = 0..1000000", true},
	{"total", OF_SEAT, read_total, "SEAT = 0..1000000", true},
	{"tech", OF_SEAT, read_tech, "SEAT = 0..3"},
	{"winners", OF_GAME, read_winners, "= SEATS|none"},
	{"variant", OF_GAME, read_variant, "= terrain|momentum|stack|diplomacy"},
	{"segment", OF_SEGMENT, read_holder, "NAME = SEAT 0..3"},
	{"port", OF_SEGMENT, read_port, "NAME = yes"},
	{"shared", OF_SEGMENT, read_partner, "NAME = SEAT"},
	{"result", OF_RESULT, read_result, "UNIVERSE SEAT = NN POINTS"},
	{"step", OF_STEP, read_step, "N = SEAT FROM TO moved|won|lost|shared"},
	{"sheet", OF_SEAT, skip_sheet, "SEAT = ORDERS"},
	{"dice", OF_GAME, read_dice, "= 1..6 [1..6]"},
	{0},
};

static bool read_fact(struct reader *reader, const struct fact_kind *kind)
{
	if (kind->subject == OF_SEAT)
		reader->empire = &reader->board->empires[seat(reader)];
	if (kind->subject == OF_SEGMENT)
		reader->ground = &reader->board->ground[segment(reader)];
	kind->read(reader);
	return !reader->bad && !reader->words.count;
}

static const struct message *take_fact(struct arena *arena, const struct fact *fact,
				       struct nt_view *view)
{
	struct reader reader = {arena, view, &view->board, text_words(arena, fact->key)};
	struct strings value = text_words(arena, fact->value);
	size_t key_words = reader.words.count;
	const struct fact_kind *kind = kinds;

	FOR_EACH (each, value)
		PUSH(arena, reader.words, *each);
	while (kind->word && !words_take(&reader.words, kind->word))
		kind++;
	if (kind->word && key_words == key_lengths[kind->subject] && value.count &&
	    read_fact(&reader, kind))
		return NULL;

	struct argument key = ARG_TEXT("key", text_shorten(arena, fact->key, QUOTED_LENGTH));

	if (!kind->word)
		return MESSAGE(arena, "neutronium.fact.unknown", key);
	return MESSAGE(arena, "neutronium.fact.form", key,
		       ARG_TEXT("form", text_format(arena, "%s %s", kind->word, kind->form)));
}

static const char *missing_key(struct arena *arena, const struct facts *facts, int seats)
{
	for (const struct fact_kind *kind = kinds; kind->word; kind++) {
		bool by_seat = kind->subject == OF_SEAT;

		if (!kind->is_required)
			continue;
		FOR_EACH_SEAT (each, by_seat ? seats : 1) {
			const char *key = by_seat ? text_format(arena, "%s %d", kind->word, each)
						  : kind->word;

			if (!facts_get(facts, key))
				return key;
		}
	}
	return NULL;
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
	const struct message *wrong;

	view->board.settings = nt_settings(arena, setup);
	FOR_EACH (fact, *facts)
		if ((wrong = take_fact(arena, fact, view)))
			return wrong;

	const char *missing = missing_key(arena, facts, setup->seats);

	if (missing)
		return MESSAGE(arena, "neutronium.fact.missing", ARG_TEXT("key", missing));
	if (view->board.over != (facts_get(facts, "winners") != NULL))
		return MESSAGE(arena, "neutronium.position.winners");
	wrong = nt_check_board(arena, &view->board);
	return wrong ? wrong : take_sheets(arena, facts, view);
}
