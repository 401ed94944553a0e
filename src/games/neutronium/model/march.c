/* N7, N10 to N14, N20: what becomes of armies that move. */
#include "games/neutronium/model/round.h"

/* Armies about to cross one border. They still stand in `from`. */
struct march {
	seat_t seat;
	const struct nt_order *order; /* a move, or a counter, whose armies are spent */
	segment_t from, to;
	int armies;
	const char *heading; /* of the combat's report */
	int defenders;       /* is set to those that a combat committed */
};

static const struct nt_order *stance(const struct round *round, seat_t seat, enum verb verb,
				     int subject)
{
	return round->sheets ? nt_sheet_find(round->sheets[seat], verb, subject) : NULL;
}

/* Adds armies to a segment, or with a negative count takes them away. */
static void station(struct round *round, segment_t segment, int armies, bool spent)
{
	round->board->ground[segment].armies += armies;
	round->board->ground[segment].spent += spent ? armies : 0;
}

static void arrive(struct round *round, const struct march *march)
{
	bool spent = march->order->verb == COUNTER;

	if (round->board->ground[march->to].holder != march->seat)
		nt_occupy(round, march->seat, march->to);
	station(round, march->from, -march->armies, spent);
	station(round, march->to, march->armies, spent);
}

static void walk(struct round *round, const struct march *march)
{
	seat_t holder = round->board->ground[march->to].holder;

	TELL(round, AUDIENCE_ALL,
	     holder == march->seat ? "neutronium.event.moved"
	     : holder              ? "neutronium.event.overran"
				   : "neutronium.event.occupied",
	     ARG_SEAT("seat", march->seat), ARG_NUMBER("n", march->armies),
	     ARG_SEGMENT("from", march->from), ARG_SEGMENT("segment", march->to),
	     ARG_SET("loser", holder ? ONLY(holder) : 0));
	arrive(round, march);
}

static void retreat(struct round *round, seat_t seat, segment_t from, int armies)
{
	FOR_EACH_SEGMENT (refuge, nt_neighbours(from)) {
		const struct ground *ground = &round->board->ground[refuge];
		int taken = nt_least(armies, SEGMENT_ROOM - ground->armies);

		if (ground->holder != seat || !taken)
			continue;
		station(round, refuge, taken, true);
		armies -= taken;
		TELL(round, AUDIENCE_ALL, "neutronium.event.retreated", ARG_SEAT("seat", seat),
		     ARG_NUMBER("n", taken), ARG_SEGMENT("segment", refuge));
	}
	if (armies)
		TELL(round, AUDIENCE_ALL, "neutronium.event.cornered", ARG_SEAT("seat", seat),
		     ARG_NUMBER("n", armies));
}

static enum step_kind fight(struct round *round, struct march *march)
{
	struct ground *ground = &round->board->ground[march->to];
	const struct nt_order *defence = stance(round, ground->holder, DEFEND, march->to);
	bool saved;

	march->defenders = defence ? nt_least(defence->number, ground->armies) : ground->armies;

	struct combat combat =
		nt_combat(round->board, march->to, march->seat, march->armies, march->defenders);

	if (nt_roll_combat(round, &combat, march->from, march->heading, &saved) == ATTACKER) {
		retreat(round, ground->holder, march->to,
			ground->armies - march->defenders + saved);
		arrive(round, march);
		return STEP_WON;
	}
	station(round, march->from, saved - march->armies, march->order->verb == COUNTER);
	/* N14: those already spent were the first to be committed. */
	if (ground->spent < march->defenders)
		ground->spent = march->defenders;
	return STEP_LOST;
}

static bool takes_offer(const struct round *round, seat_t seat, seat_t offerer)
{
	return stance(round, offerer, OFFER, seat) && stance(round, seat, ACCEPT, 0);
}

static enum step_kind cross(struct round *round, struct march *march)
{
	struct ground *ground = &round->board->ground[march->to];

	if (!ground->armies || ground->holder == march->seat) {
		walk(round, march);
		return STEP_MOVED;
	}
	if (ground->partner || !(takes_offer(round, march->seat, ground->holder) ||
				 takes_offer(round, ground->holder, march->seat)))
		return fight(round, march);
	ground->partner = march->seat;
	TELL(round, AUDIENCE_ALL, "neutronium.event.shared", ARG_SEAT("seat", march->seat),
	     ARG_SEAT("holder", ground->holder), ARG_SEGMENT("segment", march->to));
	return STEP_SHARED;
}

static enum step_kind advance(struct round *round, struct march *march)
{
	enum step_kind kind = cross(round, march);

	if (round->steps)
		round->steps->items[round->steps->count++] =
			(struct nt_step){march->seat, march->from, march->to, kind};
	return kind;
}

/* N13: whether a winner's armies go on to the target. */
static bool may_press_on(struct round *round, const struct march *march)
{
	if (!march->armies)
		return nt_skip(round, march->seat, march->order, march->from,
			       "neutronium.skip.lone-army");
	if (round->board->ground[march->to].holder == march->seat)
		return nt_skip(round, march->seat, march->order, march->to, "neutronium.skip.own");
	return nt_gain_entry(round, march->seat, march->order, march->to);
}

static void counter(struct round *round, const struct march *beaten)
{
	seat_t seat = round->board->ground[beaten->to].holder;
	const struct nt_order *order = stance(round, seat, COUNTER, beaten->to);

	if (!order)
		return;

	struct march march = {seat,
			      order,
			      beaten->to,
			      order->path[1],
			      beaten->defenders - 1,
			      "neutronium.combat.counter"};

	if (may_press_on(round, &march))
		advance(round, &march);
}

bool nt_move(struct round *round, seat_t seat, const struct nt_order *order)
{
	struct march march = {seat, order, order->path[0], order->path[1],
			      .heading = "neutronium.combat.attack"};
	const struct ground *from = &round->board->ground[march.from];
	int room = SEGMENT_ROOM - nt_armies(round->board, seat, march.to);

	if (from->holder != seat || !from->armies)
		return nt_skip(round, seat, order, march.from, "neutronium.skip.no-army");
	if (from->armies == from->spent)
		return nt_skip(round, seat, order, march.from, "neutronium.skip.spent");
	if (!room)
		return nt_skip(round, seat, order, march.to, "neutronium.skip.full");
	if (!nt_gain_entry(round, seat, order, march.to))
		return false;
	march.armies = nt_least(order->number, nt_least(from->armies - from->spent, room));

	enum step_kind kind = advance(round, &march);

	for (int next = 2; next < order->length && kind == STEP_WON; next++) {
		march = (struct march){seat,
				       order,
				       march.to,
				       order->path[next],
				       march.armies - 1,
				       "neutronium.combat.follow-up"};
		if (!may_press_on(round, &march))
			return true;
		kind = advance(round, &march);
	}
	if (kind == STEP_LOST)
		counter(round, &march);
	return true;
}
