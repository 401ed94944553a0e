/* Whether a sheet is legal, judged by what its sender knows as the phase opens. */
#include "games/lastjump/phrases.h"
#include "games/lastjump/view.h"
#include "games/orders.h"

struct hearing {
	struct arena *arena;
	const struct lj_view *view;
	const struct board *board;
	seat_t seat;
	const struct holding *holding;
	struct sheet sheet;
	enum place place; /* where the seat will be */
	bool jailed;      /* in the brig, with no release on the sheet */
};

#define REFUSE(hearing, ...) MESSAGE((hearing)->arena, __VA_ARGS__)

static struct argument word_of(const struct order *order)
{
	return ARG_ORDERS("order", lj_grammar[order->verb].word);
}

static bool changes_bans(const struct order *order)
{
	return order->verb == BAN || order->verb == LIFT;
}

/* L12, L27 */
static const struct message *judge_phase(const struct hearing *hearing, const struct order *order)
{
	bool in_crisis = hearing->board->phase == PHASE_CRISIS;

	switch (order->verb) {
	case RELEASE:
	case PREFER:
		return NULL;
	case PASS:
		return hearing->sheet.count > 1 ? REFUSE(hearing, "lastjump.refuse.pass") : NULL;
	case PLAY:
	case ARREST:
		return in_crisis ? NULL
				 : REFUSE(hearing, "lastjump.refuse.crisis-order", word_of(order));
	default:
		return in_crisis ? REFUSE(hearing, "lastjump.refuse.action-order", word_of(order))
				 : NULL;
	}
}

/* L12, L24, L27 */
static const struct message *judge_pair(const struct hearing *hearing, const struct order *earlier,
					const struct order *order)
{
	if (changes_bans(earlier) && changes_bans(order))
		return NULL;
	if (earlier->verb < ACTIONS && order->verb < ACTIONS)
		return REFUSE(hearing, "lastjump.refuse.second-action", word_of(order),
			      ARG_ORDERS("first", lj_grammar[earlier->verb].word));
	if (earlier->verb != order->verb || order->verb == ARREST)
		return NULL;
	if (order->verb != PLAY)
		return REFUSE(hearing, "lastjump.refuse.twice", word_of(order));
	return earlier->vote == order->vote ? REFUSE(hearing, "lastjump.refuse.second-play") : NULL;
}

/* L7, L12, L25, L26: the room where the seat will be must offer the action or take the mine. */
static const struct message *judge_room(const struct hearing *hearing, const struct order *order)
{
	enum place needed = lj_grammar[order->verb].room;

	if (hearing->jailed)
		return REFUSE(hearing, "lastjump.refuse.jailed");
	if (needed != NOWHERE && needed != hearing->place)
		return REFUSE(hearing, "lastjump.refuse.wrong-room", word_of(order),
			      lj_place_argument(hearing->arena, hearing->place),
			      ARG_ORDERS("room", lj_places[needed].word));
	if (hearing->place >= ROOMS)
		return REFUSE(hearing, "lastjump.refuse.no-room", word_of(order),
			      lj_place_argument(hearing->arena, hearing->place));
	if (lj_works(hearing->board, hearing->place) != (order->verb == REPAIR))
		return NULL;
	return REFUSE(hearing,
		      order->verb == REPAIR ? "lastjump.refuse.not-destroyed"
					    : "lastjump.refuse.destroyed",
		      lj_place_argument(hearing->arena, hearing->place));
}

static const struct message *judge_title(const struct hearing *hearing, const struct order *order)
{
	const struct board *board = hearing->board;

	switch (order->verb) {
	case DEFEND:
	case GUARD:
	case PREFER:
		if (hearing->seat == board->admiral)
			return NULL;
		return REFUSE(hearing, "lastjump.refuse.not-admiral", word_of(order),
			      ARG_SEAT("seat", board->admiral));
	case BAN:
	case LIFT:
	case ARREST:
		if (hearing->seat == board->president)
			return NULL;
		return REFUSE(hearing, "lastjump.refuse.not-president", word_of(order),
			      ARG_SEAT("seat", board->president));
	case VOLLEY:
		if (lj_class_of(hearing->seat) == MILITARY)
			return NULL;
		return REFUSE(hearing, "lastjump.refuse.not-military");
	default:
		return NULL;
	}
}

/* L10, L23 */
static const struct message *judge_go(const struct hearing *hearing, const struct order *order)
{
	if (order->place == BRIG)
		return REFUSE(hearing, "lastjump.refuse.into-brig");
	if (hearing->jailed)
		return REFUSE(hearing, "lastjump.refuse.jailed");
	if (lj_guard_stops(hearing->board, hearing->seat, order->place))
		return REFUSE(hearing, "lastjump.refuse.guarded",
			      lj_place_argument(hearing->arena, order->place));
	return NULL;
}

/* L10 */
static const struct message *judge_release(const struct hearing *hearing, const struct order *order)
{
	int named = lj_cards_count(order->cards);

	if (hearing->board->at[hearing->seat] != BRIG)
		return REFUSE(hearing, "lastjump.refuse.not-jailed");
	if (named != RELEASE_PRICE)
		return REFUSE(hearing, "lastjump.refuse.release-price", ARG_NUMBER("n", named));
	return NULL;
}

/* L16 */
static const struct message *judge_load(const struct hearing *hearing, const struct order *order)
{
	int held = lj_cards_count(hearing->holding->hand);

	if (lj_sheet_find(hearing->sheet, RELEASE))
		held -= RELEASE_PRICE;
	if (hearing->holding->jump_cards.count == 0)
		return REFUSE(hearing, "lastjump.refuse.no-jump-cards");
	if (order->number > hearing->holding->jump_cards.count)
		return REFUSE(hearing, "lastjump.refuse.one-jump-card");
	if (held > LOAD_HAND_LIMIT)
		return REFUSE(hearing, "lastjump.refuse.hand-full", ARG_NUMBER("n", held));
	return NULL;
}

/* L18 */
static const struct message *judge_jump(const struct hearing *hearing, const struct order *order)
{
	(void)order;
	if (hearing->board->prep < EMERGENCY_PREP)
		return REFUSE(hearing, "lastjump.refuse.unprepared",
			      ARG_NUMBER("n", hearing->board->prep));
	return hearing->board->routes ? NULL : REFUSE(hearing, "lastjump.refuse.no-route");
}

/* L20 */
static const struct message *judge_give(const struct hearing *hearing, const struct order *order)
{
	return order->seat == hearing->seat ? REFUSE(hearing, "lastjump.refuse.own-gift") : NULL;
}

/* L24 */
static const struct message *judge_lift(const struct hearing *hearing, const struct order *order)
{
	if (order->number <= hearing->board->bans.count)
		return NULL;
	return REFUSE(hearing, "lastjump.refuse.no-ban", ARG_NUMBER("number", order->number),
		      ARG_NUMBER("n", hearing->board->bans.count));
}

/* L26: a human has no bombs, and so gets the very answer of a cyborg who has used them up. */
static const struct message *judge_mine(const struct hearing *hearing, const struct order *order)
{
	if (hearing->view->plot.bombs_left[hearing->seat] == 0)
		return REFUSE(hearing, "lastjump.refuse.no-bomb");
	return judge_room(hearing, order);
}

/* L10, L27 */
static const struct message *judge_play(const struct hearing *hearing, const struct order *order)
{
	struct strings open = {0};

	if (lj_vote_is_open(hearing->board, order->vote))
		return hearing->jailed && lj_cards_count(order->cards) > 1
			       ? REFUSE(hearing, "lastjump.refuse.one-card")
			       : NULL;
	for (int vote = 0; vote <= hearing->board->settings.seats; vote++)
		if (lj_vote_is_open(hearing->board, vote))
			PUSH(hearing->arena, open, lj_spell_vote(hearing->arena, vote));
	return REFUSE(hearing, "lastjump.refuse.no-vote", ARG_SEAT("seat", order->vote),
		      lj_words_argument(hearing->arena, "open", open));
}

/* L31 */
static const struct message *judge_arrest(const struct hearing *hearing, const struct order *order)
{
	if (hearing->jailed)
		return REFUSE(hearing, "lastjump.refuse.jailed-president");
	if (!lj_is_trespassing(hearing->board, order->seat))
		return REFUSE(hearing, "lastjump.refuse.innocent", ARG_SEAT("seat", order->seat));
	return NULL;
}

static const struct message *(*const particulars[VERBS])(const struct hearing *,
							 const struct order *) = {
	[GO] = judge_go,     [RELEASE] = judge_release, [LOAD] = judge_load,
	[JUMP] = judge_jump, [GIVE] = judge_give,       [LIFT] = judge_lift,
	[MINE] = judge_mine, [PLAY] = judge_play,       [ARREST] = judge_arrest,
};

static const struct message *judge_order(const struct hearing *hearing, const struct order *order)
{
	const struct message *wrong = judge_phase(hearing, order);

	for (const struct order *earlier = hearing->sheet.items; !wrong && earlier < order;
	     earlier++)
		wrong = judge_pair(hearing, earlier, order);
	if (!wrong)
		wrong = judge_title(hearing, order);
	if (!wrong && order->verb < ACTIONS)
		wrong = judge_room(hearing, order);
	if (!wrong && particulars[order->verb])
		wrong = particulars[order->verb](hearing, order);
	return wrong;
}

/* Costs add up over the sheet, and its gains do not count. The fault is where the cards run out. */
static const struct message *judge_cost(const struct hearing *hearing, size_t orders)
{
	struct sheet so_far = {hearing->sheet.items, orders};

	if (lj_cards_cover(hearing->holding->hand, lj_sheet_cost(hearing->seat, so_far)))
		return NULL;
	return REFUSE(
		hearing, "lastjump.refuse.cost",
		lj_cards_argument(hearing->arena, lj_sheet_cost(hearing->seat, hearing->sheet)),
		ARG_MESSAGE("hand", lj_cards_phrase(hearing->arena, hearing->holding->hand)));
}

/* L24 */
static const struct message *judge_ban_count(const struct hearing *hearing)
{
	int left = 0;

	for (int number = 1; number <= hearing->board->bans.count; number++)
		left += !lj_sheet_lifts(hearing->sheet, number);
	FOR_EACH (order, hearing->sheet)
		left += order->verb == BAN;
	if (left <= MAX_BANS)
		return NULL;
	return REFUSE(hearing, "lastjump.refuse.too-many-bans", ARG_NUMBER("n", left));
}

static bool takes_orders(struct arena *arena, const struct lj_view *view, struct refusal *refusal)
{
	if (view->board.phase == PHASE_OVER)
		return orders_refuse(refusal, MESSAGE(arena, "lastjump.refuse.over"), WHOLE_SHEET);
	if (view->viewer < 1 || view->viewer > view->board.settings.seats)
		return orders_refuse(refusal, MESSAGE(arena, "lastjump.refuse.no-seat"),
				     WHOLE_SHEET);
	return true;
}

bool lj_check_sheet(struct arena *arena, const struct lj_view *view, struct sheet sheet,
		    struct refusal *refusal)
{
	if (!takes_orders(arena, view, refusal))
		return false;

	seat_t seat = view->viewer;
	const struct hearing hearing = {
		arena,
		view,
		&view->board,
		seat,
		&view->holdings[seat],
		sheet,
		.place = lj_destination(&view->board, seat, sheet),
		.jailed = view->board.at[seat] == BRIG && !lj_sheet_find(sheet, RELEASE),
	};
	const struct message *wrong;

	for (size_t i = 0; i < sheet.count; i++)
		if ((wrong = judge_order(&hearing, &sheet.items[i])))
			return orders_refuse(refusal, wrong, i);
	for (size_t i = 0; i < sheet.count; i++)
		if ((wrong = judge_cost(&hearing, i + 1)))
			return orders_refuse(refusal, wrong, i);
	if ((wrong = judge_ban_count(&hearing)))
		return orders_refuse(refusal, wrong, WHOLE_SHEET);
	return true;
}

bool lj_check(struct arena *arena, const struct lj_view *view, struct strings orders,
	      struct sheet *sheet, struct refusal *refusal)
{
	return takes_orders(arena, view, refusal) &&
	       lj_sheet_read(arena, view->board.settings.seats, orders, sheet, refusal) &&
	       lj_check_sheet(arena, view, *sheet, refusal);
}
