#include "games/lastjump/orders/sheet.h"

#include "games/kit/orders.h"
#include "games/lastjump/orders/notation.h"
#include "games/lastjump/show/phrases.h"

/* More than any sheet has use for, and few enough to compare in pairs. */
#define MAX_ORDERS 100
#define QUOTED_LENGTH 30

const struct grammar lj_grammar[VERBS] = {
	[ACCUSE] = {"accuse", "accuse SEAT COLOUR COLOUR", COUNCIL, {PART_SEAT, PART_TWO_COLOURS}},
	[RUN] = {"run", "run COLOUR COLOUR", COUNCIL, {PART_TWO_COLOURS}},
	[LOAD] = {"load", "load N", NAVIGATION, {PART_NUMBER}, JUMP_CARDS_HELD},
	[SHOOT] = {"shoot", "shoot", ARMORY},
	[VOLLEY] = {"volley", "volley N", ARMORY, {PART_NUMBER}, MAX_VOLLEY},
	[JUMP] = {"jump", "jump", BRIDGE},
	[CALIBRATE] = {"calibrate", "calibrate N", SYSTEMS, {PART_NUMBER}, HAND_LIMIT},
	[GIVE] = {"give",
		  "give SEAT N COLOUR",
		  COMMAND,
		  {PART_SEAT, PART_NUMBER, PART_COLOUR},
		  HAND_LIMIT},
	[TRAIN] = {"train", "train", WAR},
	[DEFEND] = {"defend", "defend ROOM x8", WAR, {PART_DEFENCE}},
	[ANALYSE] = {"analyse", "analyse", INFO},
	[GUARD] = {"guard", "guard ROOM", INFO, {PART_ROOM}},
	[BAN] = {"ban", "ban GROUP from ROOM...", INFO, {PART_BAN}},
	[LIFT] = {"lift", "lift N", INFO, {PART_NUMBER}, MAX_BANS},
	[REPAIR] = {"repair", "repair", NOWHERE},
	[SWEEP] = {"sweep", "sweep", NOWHERE},
	[GO] = {"go", "go PLACE", NOWHERE, {PART_PLACE}},
	[MINE] = {"mine", "mine FUSE", NOWHERE, {PART_NUMBER}, MAX_FUSE},
	[PLAY] = {"play", "play VOTE CARDS", NOWHERE, {PART_VOTE, PART_CARDS}},
	[ARREST] = {"arrest", "arrest SEAT", NOWHERE, {PART_SEAT}},
	[RELEASE] = {"release", "release CARDS [openly]", NOWHERE, {PART_CARDS, PART_OPENLY}},
	[PREFER] = {"prefer", "prefer N", NOWHERE, {PART_NUMBER}, MAX_ROUTES},
	[PASS] = {EMPTY_SHEET, EMPTY_SHEET, NOWHERE},
};

static const char *const wanted[] = {
	[PART_NUMBER] = "lastjump.wanted.number",
	[PART_SEAT] = "lastjump.wanted.seat",
	[PART_VOTE] = "lastjump.wanted.vote",
	[PART_PLACE] = "lastjump.wanted.place",
	[PART_ROOM] = "lastjump.wanted.room",
	[PART_COLOUR] = "lastjump.wanted.colour",
	[PART_TWO_COLOURS] = "lastjump.wanted.two-colours",
	[PART_CARDS] = "lastjump.wanted.cards",
	[PART_DEFENCE] = "lastjump.wanted.defence",
	[PART_BAN] = "lastjump.wanted.ban",
};

static bool take_part(struct words *words, enum part part, struct lj_order *order)
{
	switch (part) {
	case PART_NUMBER:
		return lj_take_number(words, 1, lj_grammar[order->verb].most, &order->number);
	case PART_SEAT:
		return lj_take_seat(words, &order->seat);
	case PART_VOTE:
		return lj_take_vote(words, &order->vote);
	case PART_PLACE:
		return lj_take_place(words, PLACES, &order->place);
	case PART_ROOM:
		return lj_take_place(words, ROOMS, &order->place);
	case PART_COLOUR:
		return lj_take_colour(words, &order->colours[0]);
	case PART_TWO_COLOURS:
		return lj_take_two_colours(words, order->colours);
	case PART_CARDS:
		return lj_take_cards(words, &order->cards);
	case PART_DEFENCE:
		return lj_take_defence(words, &order->defence);
	case PART_BAN:
		return lj_take_ban(words, &order->ban);
	case PART_OPENLY:
		order->openly = lj_take_word(words, "openly");
		break;
	case PART_END:
		break;
	}
	return true;
}

static const char *spell_part(struct arena *arena, enum part part, const struct lj_order *order)
{
	switch (part) {
	case PART_NUMBER:
		return lj_spell_number(arena, order->number);
	case PART_SEAT:
		return lj_spell_number(arena, order->seat);
	case PART_VOTE:
		return lj_spell_vote(arena, order->vote);
	case PART_PLACE:
	case PART_ROOM:
		return lj_places[order->place].word;
	case PART_COLOUR:
		return lj_colours[order->colours[0]].word;
	case PART_TWO_COLOURS:
		return lj_spell_two_colours(arena, order->colours);
	case PART_CARDS:
		return lj_spell_cards(arena, order->cards);
	case PART_DEFENCE:
		return lj_spell_rooms(arena, &order->defence);
	case PART_BAN:
		return lj_spell_ban(arena, &order->ban);
	case PART_OPENLY:
	case PART_END:
		break;
	}
	return order->openly ? "openly" : NULL;
}

static struct argument word_at_fault(struct arena *arena, const struct words *words)
{
	const char *word = lj_next_word(words);

	return ARG_TEXT("word", word ? text_shorten(arena, word, QUOTED_LENGTH) : "");
}

static const struct message *unknown_order(struct arena *arena, const struct words *words)
{
	struct strings known = {0};

	for (enum verb verb = 0; verb < VERBS; verb++)
		PUSH(arena, known, lj_grammar[verb].word);
	return MESSAGE(arena, "lastjump.refuse.unknown", word_at_fault(arena, words),
		       lj_words_argument(arena, "known", known));
}

static const struct message *read_order(struct arena *arena, struct words words,
					struct lj_order *order)
{
	while (order->verb < VERBS && !lj_take_word(&words, lj_grammar[order->verb].word))
		order->verb++;
	if (order->verb == VERBS)
		return unknown_order(arena, &words);

	const struct grammar *grammar = &lj_grammar[order->verb];
	struct argument usage = ARG_ORDERS("usage", grammar->usage);

	for (const enum part *part = grammar->parts; *part; part++) {
		if (take_part(&words, *part, order))
			continue;

		struct argument what = ARG_MESSAGE(
			"wanted", MESSAGE(arena, wanted[*part], ARG_NUMBER("most", grammar->most),
					  ARG_NUMBER("seats", words.seats)));

		if (!lj_next_word(&words))
			return MESSAGE(arena, "lastjump.refuse.cut-short", what, usage);
		return MESSAGE(arena, "lastjump.refuse.wrong-word", word_at_fault(arena, &words),
			       what, usage);
	}
	if (lj_next_word(&words))
		return MESSAGE(arena, "lastjump.refuse.spare-word", word_at_fault(arena, &words),
			       usage);
	return NULL;
}

bool lj_sheet_read(struct arena *arena, int seats, struct strings orders, struct lj_sheet *sheet,
		   struct refusal *refusal)
{
	*sheet = (struct lj_sheet){0};
	if (orders.count == 0 || orders.count > MAX_ORDERS)
		return orders_refuse(
			refusal,
			MESSAGE(arena, "lastjump.refuse.length", ARG_NUMBER("most", MAX_ORDERS)),
			WHOLE_SHEET);
	FOR_EACH (text, orders) {
		struct lj_order order = {0};
		struct words words = {text_words(arena, *text), .seats = seats};
		const struct message *wrong = read_order(arena, words, &order);

		if (wrong)
			return orders_refuse(refusal, wrong, sheet->count);
		PUSH(arena, *sheet, order);
	}
	return true;
}

struct strings lj_sheet_spell(struct arena *arena, struct lj_sheet sheet)
{
	struct strings orders = {0};

	FOR_EACH (order, sheet) {
		struct strings words = {0};

		PUSH(arena, words, lj_grammar[order->verb].word);
		for (const enum part *part = lj_grammar[order->verb].parts; *part; part++) {
			const char *spelt = spell_part(arena, *part, order);

			if (spelt)
				PUSH(arena, words, spelt);
		}
		PUSH(arena, orders, strings_join(arena, words, " "));
	}
	return orders;
}

struct lj_sheet lj_sheet_copy(struct arena *arena, struct lj_sheet sheet)
{
	struct lj_sheet copy = {0};

	FOR_EACH (order, sheet)
		PUSH(arena, copy, *order);
	return copy;
}

const struct lj_order *lj_sheet_find(struct lj_sheet sheet, enum verb verb)
{
	FOR_EACH (order, sheet)
		if (order->verb == verb)
			return order;
	return NULL;
}

const struct lj_order *lj_sheet_action(struct lj_sheet sheet)
{
	FOR_EACH (order, sheet)
		if (order->verb < ACTIONS)
			return order;
	return NULL;
}

enum place lj_destination(const struct lj_board *board, seat_t seat, struct lj_sheet sheet)
{
	const struct lj_order *go = lj_sheet_find(sheet, GO);

	if (go)
		return go->place;
	return lj_sheet_find(sheet, RELEASE) ? CORRIDORS : board->at[seat];
}

/* L10, L17 to L25, L27 */
struct cards lj_order_cost(seat_t seat, const struct lj_order *order)
{
	switch (order->verb) {
	case VOLLEY:
		return lj_cards(GREEN, order->number);
	case CALIBRATE:
		return lj_cards(BLUE, order->number);
	case GIVE:
		return lj_cards_plus(lj_cards(WHITE, 1),
				     lj_cards(order->colours[0], order->number));
	case DEFEND:
	case GUARD:
		return lj_cards(GREEN, 2);
	case BAN:
	case LIFT:
		return lj_cards(YELLOW, 2);
	case REPAIR:
		return lj_class_of(seat) == ENGINEER ? lj_cards(BLUE, 2) : lj_cards(WHITE, 3);
	case SWEEP:
		return lj_cards(WHITE, 1);
	case PLAY:
	case RELEASE:
		return order->cards;
	default:
		return (struct cards){0};
	}
}

/* L24: however many lines the action has, it is paid for once. */
struct cards lj_sheet_cost(seat_t seat, struct lj_sheet sheet)
{
	const struct lj_order *action = lj_sheet_action(sheet);
	struct cards cost = {0};

	FOR_EACH (order, sheet)
		if (order->verb >= ACTIONS || order == action)
			cost = lj_cards_plus(cost, lj_order_cost(seat, order));
	return cost;
}

bool lj_sheet_lifts(struct lj_sheet sheet, int number)
{
	FOR_EACH (order, sheet)
		if (order->verb == LIFT && order->number == number)
			return true;
	return false;
}
