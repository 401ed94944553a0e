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

enum fact_kind {
	FACT_PHASE,
	FACT_UNIVERSE,
	FACT_ROUND,
	FACT_FIRST,
	FACT_RACE,
	FACT_HOME,
	FACT_NN,
	FACT_PARADOX,
	FACT_POINTS,
	FACT_TOTAL,
	FIRST_OPTIONAL_FACT,
	FACT_TECH = FIRST_OPTIONAL_FACT,
	FACT_WINNERS,
	FACT_VARIANT,
	FACT_SEGMENT,
	FACT_PORT,
	FACT_SHARED,
	FACT_RESULT,
	FACT_STEP,
	FACT_SHEET,
	FACT_DICE,
	FACT_KINDS,
};

static const struct {
	const char *word;
	size_t subjects; /* the words of the key after the first */
	const char *form;
} kinds[FACT_KINDS] = {
	[FACT_PHASE] = {"phase", 0, "= orders|over"},
	[FACT_UNIVERSE] = {"universe", 0, "= 1..13"},
	[FACT_ROUND] = {"round", 0, "= 1..6"},
	[FACT_FIRST] = {"first", 0, "= SEAT"},
	[FACT_RACE] = {"race", 1, "SEAT = mito|terano|iit|asters"},
	[FACT_HOME] = {"home", 1, "SEAT = 1..6"},
	[FACT_NN] = {"nn", 1, "SEAT = 0..1000000"},
	[FACT_PARADOX] = {"paradox", 1, "SEAT = 0..3"},
	[FACT_POINTS] = {"points", 1, "SEAT = 0..1000000"},
	[FACT_TOTAL] = {"total", 1, "SEAT = 0..1000000"},
	[FACT_TECH] = {"tech", 1, "SEAT = 0..3"},
	[FACT_WINNERS] = {"winners", 0, "= SEATS|none"},
	[FACT_VARIANT] = {"variant", 0, "= terrain|momentum|stack|diplomacy"},
	[FACT_SEGMENT] = {"segment", 1, "NAME = SEAT 0..3"},
	[FACT_PORT] = {"port", 1, "NAME = yes"},
	[FACT_SHARED] = {"shared", 1, "NAME = SEAT"},
	[FACT_RESULT] = {"result", 2, "UNIVERSE SEAT = NN POINTS"},
	[FACT_STEP] = {"step", 1, "N = SEAT FROM TO moved|won|lost|shared"},
	[FACT_SHEET] = {"sheet", 1, "SEAT = ORDERS"},
	[FACT_DICE] = {"dice", 0, "= 1..6 [1..6]"},
};

static void read_of_empire(struct reader *reader, enum fact_kind kind)
{
	struct empire *empire = &reader->board->empires[seat(reader)];

	if (kind == FACT_RACE)
		empire->race = term(reader, nt_races, RACES);
	else if (kind == FACT_HOME)
		empire->home = number(reader, 1, RING_HEXES);
	else if (kind == FACT_NN)
		empire->nn = number(reader, 0, MAX_TALLY);
	else if (kind == FACT_PARADOX)
		empire->paradox = number(reader, 0, PARADOX_CARDS);
	else if (kind == FACT_POINTS)
		empire->points = number(reader, 0, MAX_TALLY);
	else if (kind == FACT_TOTAL)
		empire->total = number(reader, 0, MAX_TALLY);
	else
		empire->tech = number(reader, 0, MAX_TECH);
}

static void read_of_ground(struct reader *reader, enum fact_kind kind)
{
	struct ground *ground = &reader->board->ground[segment(reader)];

	if (kind == FACT_SEGMENT) {
		ground->holder = seat(reader);
		ground->armies = number(reader, 0, SEGMENT_ROOM);
	} else if (kind == FACT_PORT) {
		ground->port = true;
		reader->bad |= !text_equal(word(reader), "yes");
	} else {
		ground->partner = seat(reader);
	}
}

static void read_fact(struct reader *reader, enum fact_kind kind)
{
	struct board *board = reader->board;
	const char *phase;

	switch (kind) {
	case FACT_PHASE:
		phase = word(reader);
		board->over = text_equal(phase, "over");
		reader->bad |= !board->over && !text_equal(phase, "orders");
		break;
	case FACT_UNIVERSE:
		board->universe = number(reader, 1, LAST_UNIVERSE);
		break;
	case FACT_ROUND:
		board->round = number(reader, 1, ROUNDS);
		break;
	case FACT_FIRST:
		board->first = seat(reader);
		break;
	case FACT_WINNERS:
		read_winners(reader);
		break;
	case FACT_VARIANT:
		board->variant = term(reader, nt_variants, VARIANTS);
		break;
	case FACT_SEGMENT:
	case FACT_PORT:
	case FACT_SHARED:
		read_of_ground(reader, kind);
		break;
	case FACT_RESULT:
		read_result(reader);
		break;
	case FACT_STEP:
		read_step(reader);
		break;
	case FACT_SHEET:
		/* Its orders are judged once the board is known. */
		seat(reader);
		reader->words.count = 0;
		break;
	case FACT_DICE:
		while (reader->words.count)
			PUSH(reader->arena, reader->view->dice, number(reader, 1, DIE_FACES));
		break;
	default:
		read_of_empire(reader, kind);
	}
}

static const struct message *take_fact(struct arena *arena, const struct fact *fact,
				       struct nt_view *view)
{
	struct reader reader = {arena, view, &view->board, text_words(arena, fact->key)};
	struct strings value = text_words(arena, fact->value);
	size_t key_words = reader.words.count;
	enum fact_kind kind = 0;

	FOR_EACH (each, value)
		PUSH(arena, reader.words, *each);

	const char *first = word(&reader);

	while (kind < FACT_KINDS && !text_equal(kinds[kind].word, first))
		kind++;
	if (kind < FACT_KINDS && key_words == kinds[kind].subjects + 1 && value.count) {
		read_fact(&reader, kind);
		if (!reader.bad && !reader.words.count)
			return NULL;
	}

	struct argument key = ARG_TEXT("key", text_shorten(arena, fact->key, QUOTED_LENGTH));

	if (kind == FACT_KINDS)
		return MESSAGE(arena, "neutronium.fact.unknown", key);
	return MESSAGE(arena, "neutronium.fact.form", key,
		       ARG_TEXT("form", text_format(arena, "%s %s", first, kinds[kind].form)));
}

static const char *missing_key(struct arena *arena, const struct facts *facts, int seats)
{
	for (enum fact_kind kind = 0; kind < FIRST_OPTIONAL_FACT; kind++) {
		FOR_EACH_SEAT (each, kinds[kind].subjects ? seats : 1) {
			const char *key = kinds[kind].word;

			if (kinds[kind].subjects)
				key = text_format(arena, "%s %d", key, each);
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
