/* L14 to L25: what the rooms do. */
#include "games/lastjump/rules/turn.h"

#include <string.h>

static void record_deed(struct lj_turn *turn, seat_t seat, enum happening what, int number)
{
	lj_record(turn, turn->board->at[seat], what, ONLY(seat), number);
}

static void pay_for(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	lj_pay(turn, seat, lj_order_cost(seat, order));
}

/* L14, L15 */
static void open_vote(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	turn->board->motions[seat] =
		(struct motion){true, order->seat, {order->colours[0], order->colours[1]}};
	record_deed(turn, seat, order->verb == ACCUSE ? ACCUSED : RAN, order->seat);

	struct argument colours = lj_colours_argument(turn->arena, order->colours);

	if (order->verb == ACCUSE)
		TELL_ALL(turn, "lastjump.event.accused", ARG_SEAT("seat", seat),
			 ARG_SEAT("target", order->seat), colours);
	else
		TELL_ALL(turn, "lastjump.event.ran", ARG_SEAT("seat", seat), colours);
}

/* L16 */
static void load(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	struct holding *holding = &turn->state->holdings[seat];
	struct route *routes = turn->state->routes;
	struct jump_card *slot = &holding->jump_cards.items[order->number - 1], card = *slot;
	bool full = turn->board->routes == MAX_ROUTES;

	memmove(slot, slot + 1, (holding->jump_cards.count-- - order->number) * sizeof *slot);
	if (full)
		memmove(routes, routes + 1, --turn->board->routes * sizeof *routes);
	routes[turn->board->routes++] = (struct route){card, seat};
	record_deed(turn, seat, LOADED, 0);
	TELL_ALL(turn, full ? "lastjump.event.loaded-over" : "lastjump.event.loaded",
		 ARG_SEAT("seat", seat));
	TELL(turn, audience_with(AUDIENCE_OF(seat), turn->board->admiral), "lastjump.event.route",
	     ARG_SEAT("seat", seat), lj_route_argument(turn->arena, card));
	lj_gain(turn, seat, (const enum colour[]){YELLOW, GREEN, BLUE, WHITE}, COLOURS);
}

/* L17: returns how many fell. */
static int down_fighters(struct lj_board *board, int shots)
{
	int downed = 0;

	for (int threat = 0; threat < THREATS; threat++)
		for (; board->fighters[threat] > 0 && downed < shots; downed++)
			board->fighters[threat]--;
	return downed;
}

static void shoot(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	(void)order;
	record_deed(turn, seat, SHOT, 0);
	TELL_ALL(turn,
		 down_fighters(turn->board, 1) ? "lastjump.event.shot" : "lastjump.event.missed",
		 ARG_SEAT("seat", seat));
}

static void volley(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	int downed = down_fighters(turn->board, order->number);

	lj_pay(turn, seat, lj_cards(GREEN, downed));
	record_deed(turn, seat, VOLLEYED, order->number);
	TELL_ALL(turn, "lastjump.event.volley", ARG_SEAT("seat", seat),
		 ARG_NUMBER("shots", order->number), ARG_NUMBER("n", downed));
}

/* L19 */
static void calibrate(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	struct lj_board *board = turn->board;

	pay_for(turn, seat, order);
	board->calibration += order->number;
	record_deed(turn, seat, CALIBRATED, order->number);
	TELL_ALL(turn, "lastjump.event.calibrated", ARG_SEAT("seat", seat),
		 ARG_NUMBER("n", order->number), ARG_NUMBER("total", board->calibration));
	if (board->calibration < FULL_CALIBRATION)
		return;
	TELL_ALL(turn, board->boost ? "lastjump.event.boost-wasted" : "lastjump.event.boost");
	board->calibration = 0;
	board->boost = true;
}

/* L21, L22. All who do the same are announced together, at the first of them. */
static void study(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	bool trains = order->verb == TRAIN;
	const seat_t *first = turn->priority.seats;

	while (!lj_order_of(turn, *first, order->verb))
		first++;
	if (*first == seat)
		TELL_ALL(turn, trains ? "lastjump.event.trained" : "lastjump.event.analysed",
			 ARG_SET("seats", lj_seats_ordering(turn, order->verb)));
	record_deed(turn, seat, trains ? TRAINED : ANALYSED, 0);
	lj_gain(turn, seat, (const enum colour[]){trains ? GREEN : YELLOW, WHITE}, 2);
}

/* L21 */
static void defend(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	pay_for(turn, seat, order);
	turn->board->defence = order->defence;
	record_deed(turn, seat, DEFENDED, 0);
	TELL_ALL(turn, "lastjump.event.defended", ARG_SEAT("seat", seat),
		 lj_rooms_argument(turn->arena, &order->defence));
}

/* L23 */
static void order_guard(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	pay_for(turn, seat, order);
	turn->board->next_guard = order->place;
	turn->board->next_guard_by = seat;
	record_deed(turn, seat, ORDERED_GUARD, 0);
	TELL_ALL(turn, "lastjump.event.guard-ordered", ARG_SEAT("seat", seat),
		 lj_place_argument(turn->arena, order->place));
}

static void announce_ban(struct lj_turn *turn, const char *id, seat_t seat, const struct ban *ban)
{
	TELL_ALL(turn, id, ARG_SEAT("seat", seat), lj_group_argument(turn->arena, turn->board, ban),
		 lj_rooms_argument(turn->arena, &ban->rooms));
}

/* L24: all the sheet's lines are one action. */
static void change_bans(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	struct lj_board *board = turn->board;
	struct lj_sheet sheet = turn->state->holdings[seat].sheet;
	struct bans *next = &board->next_bans;

	pay_for(turn, seat, order);
	record_deed(turn, seat, CHANGED_BANS, 0);
	board->bans_change = true;
	next->count = 0;
	for (int i = 0; i < board->bans.count; i++) {
		if (lj_sheet_lifts(sheet, i + 1))
			announce_ban(turn, "lastjump.event.lifted", seat, &board->bans.items[i]);
		else
			next->items[next->count++] = board->bans.items[i];
	}
	FOR_EACH (line, sheet) {
		if (line->verb == BAN) {
			next->items[next->count++] = line->ban;
			announce_ban(turn, "lastjump.event.banned", seat, &line->ban);
		}
	}
}

/* L25: a second repairer pays nothing. */
static void repair(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	enum place room = turn->board->at[seat];
	bool first = turn->board->destroyed[room];

	if (first)
		pay_for(turn, seat, order);
	turn->board->destroyed[room] = false;
	record_deed(turn, seat, REPAIRED, 0);
	TELL_ALL(turn, first ? "lastjump.event.repaired" : "lastjump.event.repaired-too",
		 ARG_SEAT("seat", seat), lj_place_argument(turn->arena, room));
}

/* L25: nothing shows whose bombs they were, how many or how old. */
static void sweep(struct lj_turn *turn, seat_t seat, const struct lj_order *order)
{
	enum place room = turn->board->at[seat];
	int *bombs = turn->state->plot.bombs[room];
	bool found = false;

	pay_for(turn, seat, order);
	for (int fuse = 0; fuse <= MAX_FUSE; fuse++) {
		found |= bombs[fuse] > 0;
		bombs[fuse] = 0;
	}
	if (turn->board->swept[room] != SWEEP_FOUND)
		turn->board->swept[room] = found ? SWEEP_FOUND : SWEEP_CLEAR;
	record_deed(turn, seat, found ? SWEPT_BOMBS : SWEPT_CLEAR, 0);
	TELL_ALL(turn, found ? "lastjump.event.swept-found" : "lastjump.event.swept-clear",
		 ARG_SEAT("seat", seat), lj_place_argument(turn->arena, room));
}

/* `give` and `jump` have steps of their own. */
static void (*const actions[ACTIONS])(struct lj_turn *, seat_t, const struct lj_order *) = {
	[ACCUSE] = open_vote, [RUN] = open_vote,       [LOAD] = load,       [SHOOT] = shoot,
	[VOLLEY] = volley,    [CALIBRATE] = calibrate, [TRAIN] = study,     [ANALYSE] = study,
	[DEFEND] = defend,    [GUARD] = order_guard,   [BAN] = change_bans, [LIFT] = change_bans,
	[REPAIR] = repair,    [SWEEP] = sweep,
};

void lj_take_actions(struct lj_turn *turn)
{
	for (const seat_t *seat = turn->priority.seats; *seat; seat++) {
		const struct lj_order *order = lj_sheet_action(turn->state->holdings[*seat].sheet);

		if (order && !lj_among(turn->stunned, *seat) && actions[order->verb])
			actions[order->verb](turn, *seat, order);
	}
}

static void deliver_gift(struct lj_turn *turn, seat_t giver, const struct lj_order *gift)
{
	enum colour cards[HAND_LIMIT];

	for (int i = 0; i < HAND_LIMIT; i++)
		cards[i] = gift->colours[0];
	record_deed(turn, giver, GAVE, gift->seat);
	TELL_ALL(turn, "lastjump.event.gave", ARG_SEAT("seat", giver),
		 ARG_SEAT("target", gift->seat));
	TELL(turn, audience_with(AUDIENCE_OF(giver), gift->seat), "lastjump.event.gift",
	     ARG_SEAT("seat", giver), ARG_SEAT("target", gift->seat),
	     lj_cards_argument(turn->arena, lj_cards(gift->colours[0], gift->number)));
	lj_gain(turn, gift->seat, cards, gift->number);
}

/* L13, L20: every giver pays before anyone receives. */
void lj_hand_over_gifts(struct lj_turn *turn)
{
	const struct lj_order *gift;

	FOR_EACH_SEAT (seat, turn->seats)
		if ((gift = lj_order_of(turn, seat, GIVE)))
			pay_for(turn, seat, gift);
	for (const seat_t *seat = turn->priority.seats; *seat; seat++)
		if ((gift = lj_order_of(turn, *seat, GIVE)))
			deliver_gift(turn, *seat, gift);
}
