/* Whether a sheet is legal, judged by what its sender knows as the phase opens. */
#include "games/kit/orders.h"
#include "games/lastjump/show/phrases.h"
#include "games/lastjump/view.h"

struct checker {
	struct arena *arena;
	const struct lj_view *view;
	const struct lj_board *board;
	seat_t seat;
	const struct holding *holding;
	struct lj_sheet sheet;
	enum place place; /* where the seat will be */
	bool jailed;      /* in the brig, with no release on the sheet */
};

#define REFUSE(checker, ...) MESSAGE((checker)->arena, __VA_ARGS__)

static struct argument word_of(const struct lj_order *order)
{
	return ARG_ORDERS("order", lj_grammar[order->verb].word);
}

static bool changes_bans(const struct lj_order *order)
{
	return order->verb == BAN || order->verb == LIFT;
}

/* L12, L27 */
static const struct message *judge_phase(const struct checker *checker,
					 const struct lj_order *order)
{
	bool in_crisis = checker->board->phase == PHASE_CRISIS;

	switch (order->verb) {
	case RELEASE:
	case PREFER:
		return NULL;
	case PASS:
		return checker->sheet.count > 1 ? REFUSE(checker, "lastjump.refuse.pass") : NULL;
	case PLAY:
	case ARREST:
		return in_crisis ? NULL
				 : REFUSE(checker, "lastjump.refuse.crisis-order", word_of(order));
	default:
		return in_crisis ? REFUSE(checker, "lastjump.refuse.action-order", word_of(order))
				 : NULL;
	}
}

/* L12, L24, L27 */
static const struct message *judge_pair(const struct checker *checker,
					const struct lj_order *earlier,
					const struct lj_order *order)
{
	if (changes_bans(earlier) && changes_bans(order))
		return NULL;
	if (earlier->verb < ACTIONS && order->verb < ACTIONS)
		return REFUSE(checker, "lastjump.refuse.second-action", word_of(order),
			      ARG_ORDERS("first", lj_grammar[earlier->verb].word));
	if (earlier->verb != order->verb || order->verb == ARREST)
		return NULL;
	if (order->verb != PLAY)
		return REFUSE(checker, "lastjump.refuse.twice", word_of(order));
	return earlier->vote == order->vote ? REFUSE(checker, "lastjump.refuse.second-play") : NULL;
}

/* L7, L12, L25, L26: the room where the seat will be must offer the action or take the mine. */
static const struct message *judge_room(const struct checker *checker, const struct lj_order *order)
{
	enum place needed = lj_grammar[order->verb].room;

	if (checker->jailed)
		return REFUSE(checker, "lastjump.refuse.jailed");
	if (needed != NOWHERE && needed != checker->place)
		return REFUSE(checker, "lastjump.refuse.wrong-room", word_of(order),
			      lj_place_argument(checker->arena, checker->place),
			      ARG_ORDERS("room", lj_places[needed].word));
	if (checker->place >= ROOMS)
		return REFUSE(checker, "lastjump.refuse.no-room", word_of(order),
			      lj_place_argument(checker->arena, checker->place));
	if (lj_works(checker->board, checker->place) != (order->verb == REPAIR))
		return NULL;
	return REFUSE(checker,
		      order->verb == REPAIR ? "lastjump.refuse.not-destroyed"
					    : "lastjump.refuse.destroyed",
		      lj_place_argument(checker->arena, checker->place));
}

static const struct message *judge_title(const struct checker *checker,
					 const struct lj_order *order)
{
	const struct lj_board *board = checker->board;

	switch (order->verb) {
	case DEFEND:
	case GUARD:
	case PREFER:
		if (checker->seat == board->admiral)
			return NULL;
		return REFUSE(checker, "lastjump.refuse.not-admiral", word_of(order),
			      ARG_SEAT("seat", board->admiral));
	case BAN:
	case LIFT:
	case ARREST:
		if (checker->seat == board->president)
			return NULL;
		return REFUSE(checker, "lastjump.refuse.not-president", word_of(order),
			      ARG_SEAT("seat", board->president));
	case VOLLEY:
		if (lj_class_of(checker->seat) == MILITARY)
			return NULL;
		return REFUSE(checker, "lastjump.refuse.not-military");
	default:
		return NULL;
	}
}

/* L10, L23 */
static const struct message *judge_go(const struct checker *checker, const struct lj_order *order)
{
	if (order->place == BRIG)
		return REFUSE(checker, "lastjump.refuse.into-brig");
	if (checker->jailed)
		return REFUSE(checker, "lastjump.refuse.jailed");
	if (lj_guard_stops(checker->board, checker->seat, order->place))
		return REFUSE(checker, "lastjump.refuse.guarded",
			      lj_place_argument(checker->arena, order->place));
	return NULL;
}

/* L10 */
static const struct message *judge_release(const struct checker *checker,
					   const struct lj_order *order)
{
	int named = lj_cards_count(order->cards);

	if (checker->board->at[checker->seat] != BRIG)
		return REFUSE(checker, "lastjump.refuse.not-jailed");
	if (named != RELEASE_PRICE)
		return REFUSE(checker, "lastjump.refuse.release-price", ARG_NUMBER("n", named));
	return NULL;
}

/* L16 */
static const struct message *judge_load(const struct checker *checker, const struct lj_order *order)
{
	int held = lj_cards_count(checker->holding->hand);

	if (lj_sheet_find(checker->sheet, RELEASE))
		held -= RELEASE_PRICE;
	if (checker->holding->jump_cards.count == 0)
		return REFUSE(checker, "lastjump.refuse.no-jump-cards");
	if (order->number > checker->holding->jump_cards.count)
		return REFUSE(checker, "lastjump.refuse.one-jump-card");
	if (held > LOAD_HAND_LIMIT)
		return REFUSE(checker, "lastjump.refuse.hand-full", ARG_NUMBER("n", held));
	return NULL;
}

/* L18 */
static const struct message *judge_jump(const struct checker *checker, const struct lj_order *order)
{
	(void)order;
	if (checker->board->prep < EMERGENCY_PREP)
		return REFUSE(checker, "lastjump.refuse.unprepared",
			      ARG_NUMBER("n", checker->board->prep));
	return checker->board->routes ? NULL : REFUSE(checker, "lastjump.refuse.no-route");
}

/* L20 */
static const struct message *judge_give(const struct checker *checker, const struct lj_order *order)
{
	return order->seat == checker->seat ? REFUSE(checker, "lastjump.refuse.own-gift") : NULL;
}

/* L24 */
static const struct message *judge_lift(const struct checker *checker, const struct lj_order *order)
{
	if (order->number <= checker->board->bans.count)
		return NULL;
	return REFUSE(checker, "lastjump.refuse.no-ban", ARG_NUMBER("number", order->number),
		      ARG_NUMBER("n", checker->board->bans.count));
}

/* L26: a human has no bombs, and so gets the very answer of a cyborg who has used them up. */
static const struct message *judge_mine(const struct checker *checker, const struct lj_order *order)
{
	if (checker->view->plot.bombs_left[checker->seat] == 0)
		return REFUSE(checker, "lastjump.refuse.no-bomb");
	return judge_room(checker, order);
}

/* L10, L27 */
static const struct message *judge_play(const struct checker *checker, const struct lj_order *order)
{
	struct strings open = {0};

	if (lj_vote_is_open(checker->board, order->vote))
		return checker->jailed && lj_cards_count(order->cards) > 1
			       ? REFUSE(checker, "lastjump.refuse.one-card")
			       : NULL;
	for (int vote = 0; vote <= checker->board->settings.seats; vote++)
		if (lj_vote_is_open(checker->board, vote))
			PUSH(checker->arena, open, lj_spell_vote(checker->arena, vote));
	return REFUSE(checker, "lastjump.refuse.no-vote", ARG_SEAT("seat", order->vote),
		      lj_words_argument(checker->arena, "open", open));
}

/* L31 */
static const struct message *judge_arrest(const struct checker *checker,
					  const struct lj_order *order)
{
	if (checker->jailed)
		return REFUSE(checker, "lastjump.refuse.jailed-president");
	if (!lj_is_trespassing(checker->board, order->seat))
		return REFUSE(checker, "lastjump.refuse.innocent", ARG_SEAT("seat", order->seat));
	return NULL;
}

static const struct message *(*const particulars[VERBS])(const struct checker *,
							 const struct lj_order *) = {
	[GO] = judge_go,     [RELEASE] = judge_release, [LOAD] = judge_load,
	[JUMP] = judge_jump, [GIVE] = judge_give,       [LIFT] = judge_lift,
	[MINE] = judge_mine, [PLAY] = judge_play,       [ARREST] = judge_arrest,
};

static const struct message *judge_order(const struct checker *checker,
					 const struct lj_order *order)
{
	const struct message *wrong = judge_phase(checker, order);

	for (const struct lj_order *earlier = checker->sheet.items; !wrong && earlier < order;
	     earlier++)
		wrong = judge_pair(checker, earlier, order);
	if (!wrong)
		wrong = judge_title(checker, order);
	if (!wrong && order->verb < ACTIONS)
		wrong = judge_room(checker, order);
	if (!wrong && particulars[order->verb])
		wrong = particulars[order->verb](checker, order);
	return wrong;
}

/* Costs add up over the sheet, and its gains do not count. The fault is where the cards run out. */
static const struct message *judge_cost(const struct checker *checker, size_t orders)
{
	struct lj_sheet so_far = {checker->sheet.items, orders};

	if (lj_cards_cover(checker->holding->hand, lj_sheet_cost(checker->seat, so_far)))
		return NULL;
	return REFUSE(
		checker, "lastjump.refuse.cost",
		lj_cards_argument(checker->arena, lj_sheet_cost(checker->seat, checker->sheet)),
		ARG_MESSAGE("hand", lj_cards_phrase(checker->arena, checker->holding->hand)));
}

/* L24 */
static const struct message *judge_ban_count(const struct checker *checker)
{
	int left = 0;

	for (int number = 1; number <= checker->board->bans.count; number++)
		left += !lj_sheet_lifts(checker->sheet, number);
	FOR_EACH (order, checker->sheet)
		left += order->verb == BAN;
	if (left <= MAX_BANS)
		return NULL;
	return REFUSE(checker, "lastjump.refuse.too-many-bans", ARG_NUMBER("n", left));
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

bool lj_check_sheet(struct arena *arena, const struct lj_view *view, struct lj_sheet sheet,
		    struct refusal *refusal)
{
	if (!takes_orders(arena, view, refusal))
		return false;

	seat_t seat = view->viewer;
	const struct checker checker = {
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
		if ((wrong = judge_order(&checker, &sheet.items[i])))
			return orders_refuse(refusal, wrong, i);
	for (size_t i = 0; i < sheet.count; i++)
		if ((wrong = judge_cost(&checker, i + 1)))
			return orders_refuse(refusal, wrong, i);
	if ((wrong = judge_ban_count(&checker)))
		return orders_refuse(refusal, wrong, WHOLE_SHEET);
	return true;
}

bool lj_check(struct arena *arena, const struct lj_view *view, struct strings orders,
	      struct lj_sheet *sheet, struct refusal *refusal)
{
	return takes_orders(arena, view, refusal) &&
	       lj_sheet_read(arena, view->board.settings.seats, orders, sheet, refusal) &&
	       lj_check_sheet(arena, view, *sheet, refusal);
}
