/* A view as facts, and back. The game master's view is the whole state. */
#include "games/kit/fact_table.h"
#include "games/kit/orders.h"
#include "games/lastjump/view.h"

#define FACT_ROOT struct lj_view
#define QUOTED_LENGTH 80
#define MOST_IN_A_VOTE (MAX_CREW * HAND_LIMIT + MAX_DESTINY)

#define AS_PLACE(count)                                                                            \
	AS(0, (count)-1, .words = lj_places, .word_stride = sizeof *lj_places, .read = read_place)
#define AS_ROOM AS_PLACE(ROOMS)
#define AS_TRACK AS_NUMBER(0, MAX_TRACK)
#define AS_CRISIS AS_WORD(lj_crises, 0, CRISES - 1)
#define AS_CARDS(least, most) AS(least, most, .read = read_cards, .write = write_cards)
#define AS_BANS AS_OWN(read_bans, write_bans, .zero = "none")

static const char *const phases[] = {"action", "crisis", "over"};
static const char *const sweeps[] = {[SWEEP_CLEAR] = "clear", [SWEEP_FOUND] = "found"};
static const char *const outcomes[] = {"failed", "passed"};

FACT_TEST(was_counted, ROOT->board.counts[cursor->blanks[0]].held);
FACT_TEST(knows_route, ROOT->routes[cursor->blanks[0] - 1].loader);
FACT_TEST(knows_holding, lj_among(ROOT->known_holdings, cursor->blanks[0]));
FACT_TEST(knows_loyalty, lj_among(ROOT->known_loyalties, cursor->blanks[0]));
FACT_TEST(is_cyborg, lj_among(ROOT->plot.cyborgs, cursor->blanks[0]));
FACT_TEST(has_shown, lj_cards_count(ROOT->board.shown[cursor->blanks[0]]));
FACT_TEST(has_sheet, ROOT->holdings[cursor->blanks[0]].sheet.count);
FACT_TEST(knows_deck, ROOT->knows_deck);
FACT_LIMIT(last_day, ROOT->board.settings.days);
FACT_WRITER(write_defence, lj_spell_rooms(cursor->arena, cursor->field));
FACT_WRITER(write_crisis, ROOT->board.crisis ? ROOT->board.crisis->term.word : NULL);
FACT_WRITER(write_hand_size,
	    lj_spell_number(cursor->arena, lj_cards_count(*(struct cards *)cursor->field)));
FACT_WRITER(write_sheet,
	    strings_join(cursor->arena,
			 lj_sheet_spell(cursor->arena, *(struct lj_sheet *)cursor->field), "; "));
FACT_WRITER(write_loyalty, is_cyborg(cursor) ? "cyborg" : "human");

/* For the notations that facts share with orders. The caller sees that no word is left over. */
static struct words take_words(struct fact_cursor *cursor)
{
	return (struct words){text_words(cursor->arena, fact_take_rest(&cursor->value)),
			      .seats = cursor->seats};
}

/* As in orders, so with their other spellings. */
static bool read_place(struct fact_cursor *cursor)
{
	const char *word = fact_take_any_word(cursor->arena, &cursor->value);

	return lj_take_place(&(struct words){{&word, 1}}, cursor->notation->max + 1, cursor->field);
}

/* How many of each colour. The notation's range is that of their sum. */
static bool read_cards(struct fact_cursor *cursor)
{
	struct cards *cards = cursor->field;
	int least = cursor->notation->min, most = cursor->notation->max;

	for (enum colour colour = 0; colour < COLOURS; colour++)
		if (!fact_take(cursor, &cursor->value, AS_NUMBER(0, most), &cards->of[colour]))
			return false;
	return lj_cards_count(*cards) >= least && lj_cards_count(*cards) <= most;
}

static void write_cards(const struct fact_cursor *cursor)
{
	for (enum colour colour = 0; colour < COLOURS; colour++)
		fact_put_number(cursor, ((struct cards *)cursor->field)->of[colour]);
}

/* Derived for one who sees every route, and news to anyone else. */
static bool read_route_count(struct fact_cursor *cursor)
{
	return ROOT->viewer == VIEWER_GM
		       ? fact_skip(cursor)
		       : fact_take(cursor, &cursor->value, AS_NUMBER(0, MAX_ROUTES), cursor->field);
}

static bool read_defence(struct fact_cursor *cursor)
{
	struct words words = take_words(cursor);

	return lj_take_defence(&words, cursor->field) && !lj_next_word(&words);
}

static bool read_bans(struct fact_cursor *cursor)
{
	struct bans *bans = cursor->field;
	struct words words = take_words(cursor);

	do {
		if (bans->count == MAX_BANS || !lj_take_ban(&words, &bans->items[bans->count++]))
			return false;
	} while (lj_take_word(&words, "|"));
	return !lj_next_word(&words);
}

static void write_bans(const struct fact_cursor *cursor)
{
	FOR_EACH (ban, *(struct bans *)cursor->field) {
		fact_put(cursor, cursor->text->length ? "|" : NULL);
		fact_put(cursor, lj_spell_ban(cursor->arena, ban));
	}
}

static bool read_crisis(struct fact_cursor *cursor)
{
	int card;

	if (!fact_take(cursor, &cursor->value, AS_CRISIS, &card))
		return false;
	ROOT->board.crisis = &lj_crises[card];
	return true;
}

static bool read_motion(struct fact_cursor *cursor)
{
	struct motion *motion = cursor->field;
	struct words words = take_words(cursor);

	*motion = (struct motion){.open = true};
	return (lj_take_word(&words, "run") ||
		(lj_take_word(&words, "accuse") && lj_take_seat(&words, &motion->accused))) &&
	       lj_take_two_colours(&words, motion->colours) && !lj_next_word(&words);
}

static void write_motion(const struct fact_cursor *cursor)
{
	const struct motion *motion = cursor->field;

	fact_put(cursor, motion->accused ? text_format(cursor->arena, "accuse %d", motion->accused)
					 : "run");
	fact_put(cursor, lj_spell_two_colours(cursor->arena, motion->colours));
}

static bool take_jump_card(struct fact_cursor *cursor, struct jump_card *card)
{
	for (int i = 0; i < JUMP_CARD_KINDS; i++) {
		*card = lj_jump_cards[i];
		if (fact_take_word(&cursor->value,
				   (char[]){'0' + card->distance, '/', '0' + card->cost, 0}))
			return true;
	}
	return false;
}

static bool read_route(struct fact_cursor *cursor)
{
	struct route *route = &ROOT->routes[cursor->blanks[0] - 1];

	if (ROOT->board.routes < cursor->blanks[0])
		ROOT->board.routes = cursor->blanks[0];
	return take_jump_card(cursor, &route->card) && fact_take_word(&cursor->value, "by") &&
	       fact_take(cursor, &cursor->value, AS_SEAT(), &route->loader);
}

static void write_route(const struct fact_cursor *cursor)
{
	const struct route *route = &ROOT->routes[cursor->blanks[0] - 1];

	buffer_format(cursor->text, "%s by %d", lj_spell_jump_card(cursor->arena, route->card),
		      route->loader);
}

static bool read_hand(struct fact_cursor *cursor)
{
	ROOT->known_holdings |= ONLY(cursor->blanks[0]);
	return read_cards(cursor);
}

static bool read_jump_cards(struct fact_cursor *cursor)
{
	struct holding *holding = cursor->field;
	struct jump_card card;

	while (holding->jump_cards.count < JUMP_CARDS_HELD && take_jump_card(cursor, &card))
		holding->jump_cards.items[holding->jump_cards.count++] = card;
	return holding->jump_cards.count;
}

static void write_jump_cards(const struct fact_cursor *cursor)
{
	FOR_EACH (card, ((struct holding *)cursor->field)->jump_cards)
		fact_put(cursor, lj_spell_jump_card(cursor->arena, *card));
}

static bool read_sheet(struct fact_cursor *cursor)
{
	struct refusal refusal;

	return lj_sheet_read(cursor->arena, cursor->seats,
			     orders_split(cursor->arena, fact_take_rest(&cursor->value)),
			     cursor->field, &refusal);
}

static bool read_loyalty(struct fact_cursor *cursor)
{
	set_t seat = ONLY(cursor->blanks[0]);
	bool cyborg = fact_take_word(&cursor->value, "cyborg");

	ROOT->known_loyalties |= seat;
	ROOT->plot.cyborgs = cyborg ? ROOT->plot.cyborgs | seat : ROOT->plot.cyborgs & ~seat;
	return cyborg || fact_take_word(&cursor->value, "human");
}

/* The day on which each bomb in the room is due. */
static bool read_bombs(struct fact_cursor *cursor)
{
	int *bombs = cursor->field, today = ROOT->board.day;

	for (int due; fact_take(cursor, &cursor->value, AS_NUMBER(today, today + MAX_FUSE), &due);)
		bombs[due - today]++;
	return true;
}

static void write_bombs(const struct fact_cursor *cursor)
{
	for (int fuse = 0; fuse <= MAX_FUSE; fuse++)
		for (int bomb = 0; bomb < ((int *)cursor->field)[fuse]; bomb++)
			fact_put_number(cursor, ROOT->board.day + fuse);
}

static bool read_deck(struct fact_cursor *cursor)
{
	struct deck *deck = cursor->field;
	bool seen[CRISES] = {0};

	deck->count = 0;
	for (int card; fact_take(cursor, &cursor->value, AS_CRISIS, &card); seen[card] = true) {
		if (seen[card])
			return false;
		deck->items[deck->count++] = card;
	}
	return deck->count;
}

static void write_deck(const struct fact_cursor *cursor)
{
	FOR_EACH (card, ROOT->deck)
		fact_put(cursor, lj_crises[*card].term.word);
}

static bool read_timeline(struct fact_cursor *cursor)
{
	struct words words = take_words(cursor);
	int room, day;

	if (!fact_take(cursor, &cursor->key, AS_ROOM, &room) ||
	    !fact_take(cursor, &cursor->key, AS_NUMBER(1, MAX_TRACK), &day))
		return false;
	do {
		struct entry entry = {day, room};

		if (!lj_take_entry(&words, &entry))
			return false;
		lj_timeline_add(cursor->arena, cursor->field, entry);
	} while (lj_take_word(&words, "|"));
	return !lj_next_word(&words);
}

static void write_timeline(const struct fact_cursor *cursor)
{
	struct timeline page;

	for (size_t first = 0; first < ROOT->timeline.count; first += page.count) {
		page = lj_timeline_page(ROOT->timeline, first);
		FOR_EACH (entry, page) {
			fact_put(cursor, cursor->text->length ? "|" : NULL);
			fact_put(cursor, lj_spell_entry(cursor->arena, entry));
		}
		fact_end(cursor, text_format(cursor->arena, "timeline %s %d",
					     lj_places[page.items->room].word, page.items->day));
	}
}

static const struct fact_row crew_rows[] = {
	{"at SEAT", AT_EACH(board.at, ), AS_PLACE(PLACES), REQUIRED, "lastjump.form.at"},
	{"shown SEAT", AT_EACH(board.shown, ), AS_CARDS(RELEASE_PRICE, RELEASE_PRICE), IF_SET,
	 "lastjump.form.shown", .when = has_shown},
	{0},
};

static const struct fact_row room_rows[] = {
	{"destroyed ROOM", AT_EACH(board.destroyed, ), AS_YES, IF_SET, "lastjump.form.destroyed"},
	{"swept ROOM", AT_EACH(board.swept, ), AS_WORD(sweeps, SWEEP_CLEAR, SWEEP_FOUND), IF_SET,
	 "lastjump.form.swept"},
	{0},
};

static const struct fact_row count_rows[] = {
	{"outcome VOTE", AT_EACH(board.counts, .held), AS_PRESENT, IF_SET, "lastjump.form.outcome"},
	{"+", AT_EACH(board.counts, .passed), AS_WORD(outcomes, false, true)},
	{"played VOTE SEAT", AT_EACH_2(board.counts, .played, ), AS_NUMBER(1, HAND_LIMIT), IF_SET,
	 "lastjump.form.played", .each = AS_SEAT()},
	{"tally VOTE", AT_EACH(board.counts, .tallied), AS_PRESENT, IF_SET, "lastjump.form.tally"},
	{"+", AT_EACH(board.counts, .tally), AS_CARDS(0, MOST_IN_A_VOTE)},
	{0},
};

static const struct fact_row holding_rows[] = {
	{"hand SEAT", AT_EACH(holdings, .hand),
	 AS(0, HAND_LIMIT, .read = read_hand, .write = write_cards), REQUIRED,
	 "lastjump.form.hand"},
	{"handsize SEAT", AT_EACH(holdings, .hand), AS_OWN(fact_skip, write_hand_size), ALWAYS,
	 "lastjump.form.derived"},
	{"jumpcards SEAT", AT_EACH(holdings, ),
	 AS_OWN(read_jump_cards, write_jump_cards, .zero = "none"), REQUIRED,
	 "lastjump.form.jumpcards"},
	{"sheet SEAT", AT_EACH(holdings, .sheet), AS_OWN(read_sheet, write_sheet), IF_SET,
	 "lastjump.form.sheet", .when = has_sheet},
	{0},
};

static const struct fact_row loyalty_rows[] = {
	{"loyalty SEAT", BY_FUNCTIONS(read_loyalty, write_loyalty), REQUIRED,
	 "lastjump.form.loyalty", .when = knows_loyalty},
	{"bombs SEAT", AT_EACH(plot.bombs_left, ), AS_NUMBER(0, MAX_BOMBS), ALWAYS,
	 "lastjump.form.bombs", .when = is_cyborg},
	{0},
};

static const struct fact_row rows[] = {
	{"phase", AT(board.phase), AS_WORD(phases, 0, PHASE_OVER), REQUIRED, "lastjump.form.phase"},
	{"winners", AT(board.winners), AS_SEATS(), IF_SET, "lastjump.form.winners"},
	{"day", AT(board.day), AS(1, .last = last_day), REQUIRED, "lastjump.form.day"},
	{"population", AT(board.population), AS_TRACK, REQUIRED, "lastjump.form.track"},
	/* The last jump may overshoot the goal. */
	{"distance", AT(board.distance), AS_NUMBER(0, 2 * MAX_TRACK), REQUIRED,
	 "lastjump.form.track"},
	{"prep", AT(board.prep), AS_NUMBER(1, FULL_PREP), REQUIRED, "lastjump.form.prep"},
	{"calibration", AT(board.calibration), AS_NUMBER(0, FULL_CALIBRATION - 1), REQUIRED,
	 "lastjump.form.calibration"},
	{"boost", AT(board.boost), AS_YES, IF_SET, "lastjump.form.boost"},
	{"fighters", AT(board.fighters[0]), AS_TRACK, REQUIRED, "lastjump.form.fighters"},
	{"+", AT(board.fighters[1]), AS_TRACK},
	{"+", AT(board.fighters[2]), AS_TRACK},
	{"routes", AT(board.routes), AS(.read = read_route_count), ALWAYS, "lastjump.form.derived"},
	{"president", AT(board.president), AS_SEAT(), REQUIRED, "lastjump.form.title"},
	{"admiral", AT(board.admiral), AS_SEAT(), REQUIRED, "lastjump.form.title"},
	{.each = AS_SEAT(), .rows = crew_rows},
	{"defence", AT(board.defence), AS_OWN(read_defence, write_defence), REQUIRED,
	 "lastjump.form.defence"},
	{.each = AS_ROOM, .rows = room_rows},
	{"guard", AT(board.guard), AS_ROOM, IF_IN_RANGE, "lastjump.form.guard"},
	{"guard-next", AT(board.next_guard), AS_ROOM, IF_IN_RANGE, "lastjump.form.guard-next"},
	{"+ by", AT(board.next_guard_by), AS_SEAT()},
	{"bans", AT(board.bans), AS_BANS, REQUIRED, "lastjump.form.bans"},
	{"bans-next", AT(board.bans_change), AS_PRESENT, IF_SET, "lastjump.form.bans"},
	{"+", AT(board.next_bans), AS_BANS},
	{"crisis", BY_FUNCTIONS(read_crisis, write_crisis), IF_SET, "lastjump.form.crisis"},
	{"vote SEAT", AT_EACH(board.motions, .open), AS_PRESENT, IF_SET, "lastjump.form.vote",
	 .each = AS_SEAT()},
	{"+", AT_EACH(board.motions, ), AS_OWN(read_motion, write_motion)},
	{.each = AS_SEAT(.zero = "crisis"), .when = was_counted, .rows = count_rows},
	{"route N", BY_FUNCTIONS(read_route, write_route), IF_SET, "lastjump.form.route",
	 .each = AS_NUMBER(1, MAX_ROUTES), .when = knows_route},
	{"prefer", AT(prefer), AS_NUMBER(1, MAX_ROUTES), IF_SET, "lastjump.form.prefer"},
	{.each = AS_SEAT(), .when = knows_holding, .rows = holding_rows},
	{.each = AS_SEAT(), .rows = loyalty_rows},
	{"bomb ROOM", AT_EACH(plot.bombs, ), AS_OWN(read_bombs, write_bombs), IF_SET,
	 "lastjump.form.bomb", .each = AS_ROOM},
	{"deck", AT(knows_deck), AS_PRESENT, REQUIRED, "lastjump.form.deck", .when = knows_deck},
	{"+", AT(deck), AS_OWN(read_deck, write_deck, .zero = "none")},
	{"timeline ROOM DAY", AT(timeline), AS_OWN(read_timeline, write_timeline), IF_SET,
	 "lastjump.form.timeline"},
	{0},
};

/* In order, because bombs are counted from the day. */
static const struct fact_table table = {rows, .in_order = true};

struct facts lj_view_facts(struct arena *arena, const struct lj_view *view)
{
	return fact_table_write(arena, &table, view, view->board.settings.seats, NULL);
}

const struct message *lj_view_read(struct arena *arena, const struct game_setup *setup,
				   viewer_t viewer, const struct facts *facts, struct lj_view *view)
{
	set_t known = viewer == VIEWER_GM ? lj_whole_crew(setup->seats) : 0;

	*view = (struct lj_view){viewer, lj_blank_board(setup), known, known,
				 .knows_deck = viewer == VIEWER_GM};

	struct fact_faults faults = fact_table_read(arena, &table, view, setup->seats, NULL, facts);

	if (faults.missing)
		return MESSAGE(arena, "lastjump.fact.missing", ARG_TEXT("key", faults.missing));
	if (!faults.wrong)
		return NULL;

	struct argument key =
		ARG_TEXT("key", text_shorten(arena, faults.wrong->key, QUOTED_LENGTH));

	if (!faults.row)
		return MESSAGE(arena, "lastjump.fact.unknown", key);

	const struct message *form =
		MESSAGE(arena, faults.row->form,
			ARG_TEXT("word", text_words(arena, faults.row->key).items[0]),
			ARG_NUMBER("days", view->board.settings.days));

	return MESSAGE(arena, "lastjump.fact.malformed", key,
		       ARG_TEXT("value", text_shorten(arena, faults.wrong->value, QUOTED_LENGTH)),
		       ARG_MESSAGE("form", form), ARG_NUMBER("seats", setup->seats));
}
