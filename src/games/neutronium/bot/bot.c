/*
 * The bot keeps the best few sheets of one action, then of two, then of three. It weighs each
 * combat by its odds, and supposes that the other seats stand still.
 */
#include "games/neutronium/bot/appraisal.h"
#include "games/neutronium/model/prospects.h"
#include "games/neutronium/view.h"

#define BEAM 5
/* Up to this many hundredths of an Nn are added to each action, so that it is hard to foresee. */
#define BOT_RANDOM 80

/* Some actions, and the board if their attacks all win. */
struct line {
	struct nt_order actions[MAX_ACTIONS];
	int count;
	struct nt_board board;
	double appraisal; /* of the board */
	double gain;      /* expected, over standing still */
	/* The chance that each segment is not as the board has it. */
	double doubt[SEGMENTS];
};

struct beam {
	struct line lines[BEAM];
	int count;
};

struct search {
	seat_t seat;
	struct stream *bot_random;
	struct beam next;
};

static void keep_if_good(struct beam *beam, const struct line *line)
{
	int place = beam->count;

	while (place > 0 && beam->lines[place - 1].gain < line->gain)
		place--;
	if (place == BEAM)
		return;
	beam->count = nt_least(beam->count + 1, BEAM);
	for (int i = beam->count - 1; i > place; i--)
		beam->lines[i] = beam->lines[i - 1];
	beam->lines[place] = *line;
}

static struct supposition suppose(struct nt_board *board, seat_t seat, const struct nt_order *order,
				  int wins)
{
	struct round round = {.board = board, .supposed = {wins}};

	nt_act(&round, seat, order);
	return round.supposed;
}

/* Weighs the line with one more action, and then with each follow-up to that. */
static void extend(struct search *search, const struct line *line, struct nt_order order)
{
	struct line longer = *line;
	struct supposition won = suppose(&longer.board, search->seat, &order, WINS_ALL);
	double relevance = order.length ? 1 - line->doubt[order.path[0]] : 1;
	double chance = 1, expected = 0;

	for (int i = 0; i < won.fought; i++) {
		struct nt_board lost = line->board;
		double odds = (double)nt_attack_odds(&won.combats[i]) / ROLLS;

		suppose(&lost, search->seat, &order, i);
		expected += chance * (1 - odds) * nt_appraise(&lost, search->seat);
		chance *= odds;
	}
	longer.appraisal = nt_appraise(&longer.board, search->seat);
	expected += chance * longer.appraisal;
	for (int i = 1; i < order.length; i++) {
		double *doubt = &longer.doubt[order.path[i]];

		if (*doubt < 1 - relevance * chance)
			*doubt = 1 - relevance * chance;
	}
	longer.gain += relevance * (expected - line->appraisal) +
		       stream_below(search->bot_random, BOT_RANDOM) / 100.0 - BOT_RANDOM / 100.0;
	longer.actions[longer.count++] = order;
	keep_if_good(&search->next, &longer);

	if (!won.fought || won.fought != order.length - 1 || order.number == won.fought)
		return;

	region_t onward = nt_neighbours(order.path[order.length - 1]) &
			  ~nt_closed_to(&longer.board, search->seat) &
			  ~nt_estate(&longer.board, search->seat).held;

	order.length++;
	FOR_EACH_SEGMENT (target, onward) {
		order.path[order.length - 1] = target;
		if (nt_toll(&longer.board, search->seat, target) <=
		    longer.board.empires[search->seat].nn)
			extend(search, line, order);
	}
}

static struct line best_line(const struct nt_board *board, seat_t seat, struct stream *bot_random)
{
	struct line best = {.board = *board, .appraisal = nt_appraise(board, seat)};
	struct search search = {seat, bot_random, {{best}, 1}};
	struct prospects actions;

	for (int turn = 0; turn < MAX_ACTIONS; turn++) {
		struct beam beam = search.next;

		search.next.count = 0;
		for (const struct line *line = beam.lines; line < beam.lines + beam.count; line++) {
			nt_list_actions(&line->board, seat, &actions);
			for (size_t i = 0; i < actions.count; i++)
				extend(&search, line, actions.items[i]);
		}
		if (search.next.count && search.next.lines[0].gain > best.gain)
			best = search.next.lines[0];
	}
	return best;
}

/* Sets the order's last segment to the one where it does most good, if it does any. */
static bool aim(const struct nt_board *board, seat_t seat, struct nt_order *order, region_t targets)
{
	struct nt_order trial = *order;
	double best = nt_appraise(board, seat);
	bool found = false;

	FOR_EACH_SEGMENT (target, targets) {
		struct nt_board after = *board;

		trial.path[trial.length - 1] = target;
		suppose(&after, seat, &trial, 0);

		double appraisal = nt_appraise(&after, seat);

		if (appraisal > best) {
			best = appraisal;
			*order = trial;
			found = true;
		}
	}
	return found;
}

/* With nowhere safe to counter, one defender rolls as well as three and risks less. */
static void add_stances(struct arena *arena, const struct nt_board *board, seat_t seat,
			struct nt_sheet *sheet)
{
	struct estate own = nt_estate(board, seat);
	region_t open = ~own.held & ~nt_closed_to(board, seat);

	FOR_EACH_SEGMENT (segment, own.manned & ~REGION_OF(nt_base(board, seat))) {
		int armies = board->ground[segment].armies;
		struct nt_order sally = {MOVE, armies - 1, {segment}, 2};

		if (armies == 1)
			continue;
		if (aim(board, seat, &sally, nt_neighbours(segment) & open))
			PUSH(arena, *sheet,
			     (struct nt_order){COUNTER, 0, {segment, sally.path[1]}, 2});
		else if (board->variant != STACK || armies < SEGMENT_ROOM)
			PUSH(arena, *sheet, (struct nt_order){DEFEND, 1, {segment}, 1});
	}
}

/* Sharing suits a defender, so the bot proposes it to those that it does not attack. */
static void add_diplomacy(struct arena *arena, const struct nt_board *board, seat_t seat,
			  struct nt_sheet *sheet)
{
	bool attacked[MAX_PLAYERS + 1] = {0};

	FOR_EACH (order, *sheet)
		for (int i = 1; order->verb == MOVE && i < order->length; i++)
			attacked[board->ground[order->path[i]].holder] |=
				board->ground[order->path[i]].armies > 0;
	FOR_EACH_SEAT (other, board->settings.seats) {
		if (other == seat || attacked[other])
			continue;
		if (nt_may_order(board, seat, OFFER))
			PUSH(arena, *sheet, (struct nt_order){OFFER, other});
		else if (nt_may_order(board, seat, ACCEPT) && board->empires[other].race == TERANO)
			PUSH(arena, *sheet, (struct nt_order){ACCEPT});
	}
}

struct strings nt_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random)
{
	const struct nt_view *view = nt_view_of(opaque);
	struct nt_board board = view->board;
	seat_t seat = view->viewer;
	struct nt_order capture = {CAPTURE, .length = 1};
	struct nt_sheet sheet = {0};

	if (aim(&board, seat, &capture, nt_sites(&board, seat, CAPTURE))) {
		PUSH(arena, sheet, capture);
		suppose(&board, seat, &capture, 0);
	}

	struct line line = best_line(&board, seat, bot_random);

	for (int i = 0; i < line.count; i++)
		PUSH(arena, sheet, line.actions[i]);
	add_stances(arena, &line.board, seat, &sheet);
	add_diplomacy(arena, &board, seat, &sheet);
	if (!sheet.count)
		PUSH(arena, sheet, (struct nt_order){PASS});
	return nt_sheet_spell(arena, sheet);
}
