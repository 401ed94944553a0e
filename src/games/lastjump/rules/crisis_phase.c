/* L27: the steps of the crisis phase. */
#include "games/lastjump/rules/turn.h"

#include <string.h>

static struct cards collect_cards(struct lj_turn *turn, int vote)
{
	struct cards pile = {0};

	FOR_EACH_SEAT (seat, turn->seats) {
		FOR_EACH (order, turn->state->holdings[seat].sheet) {
			if (order->verb != PLAY || order->vote != vote)
				continue;
			lj_pay(turn, seat, order->cards);
			pile = lj_cards_plus(pile, order->cards);
			turn->board->counts[vote].played[seat] = lj_cards_count(order->cards);
		}
	}
	return pile;
}

static struct cards destiny_cards(const struct lj_turn *turn)
{
	struct stream stream = chance_stream(turn->chance, "destiny");
	struct cards cards = {0};

	for (int i = 0; i < turn->board->settings.destiny; i++)
		cards.of[stream_below(&stream, COLOURS)]++;
	return cards;
}

/* L29 */
static void announce_count(struct lj_turn *turn, int vote)
{
	struct arena *arena = turn->arena;
	const struct count *count = &turn->board->counts[vote];
	struct messages players = {0};
	const struct message *report =
		MESSAGE(arena, count->passed ? "lastjump.event.passed" : "lastjump.event.failed",
			lj_vote_argument(arena, turn->board, vote));

	if (count->tallied)
		report = lj_and_then(
			arena, report,
			MESSAGE(arena, "lastjump.event.tally",
				lj_cards_argument(arena, count->tally),
				ARG_NUMBER("score", turn->scores[vote]),
				ARG_NUMBER("difficulty", lj_vote_difficulty(turn->board, vote))));
	else
		report = lj_and_then(arena, report, MESSAGE(arena, "lastjump.event.no-tally"));
	FOR_EACH_SEAT (seat, turn->seats)
		if (count->played[seat])
			PUSH(arena, players,
			     MESSAGE(arena, "lastjump.event.player", ARG_SEAT("seat", seat),
				     ARG_NUMBER("n", count->played[seat])));
	lj_tell(turn, AUDIENCE_ALL,
		lj_and_then(arena, report,
			    players.count ? MESSAGE(arena, "lastjump.event.players",
						    ARG_LIST("players", players))
					  : MESSAGE(arena, "lastjump.event.no-players")));
}

/* L28, L29 */
static void count_votes(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;

	memset(board->counts, 0, sizeof board->counts);
	for (int vote = 0; vote <= turn->seats; vote++) {
		if (!lj_vote_is_open(board, vote))
			continue;

		struct count *count = &board->counts[vote];
		struct cards pile = collect_cards(turn, vote);

		if (vote == CRISIS_VOTE)
			pile = lj_cards_plus(pile, destiny_cards(turn));

		int in_favour = lj_cards_count(lj_cards_for(board, vote, pile));

		turn->scores[vote] = in_favour - (lj_cards_count(pile) - in_favour);
		count->held = true;
		count->passed = turn->scores[vote] >= lj_vote_difficulty(board, vote);
		count->tallied = lj_works(board, INFO);
		if (count->tallied)
			count->tally = pile;
		announce_count(turn, vote);
	}
}

/* L36 */
static void suffer_crisis(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;
	const struct crisis *crisis = board->crisis;

	if (board->counts[CRISIS_VOTE].passed)
		return;
	switch (crisis->penalty) {
	case PENALTY_POPULATION:
		lj_lose_population(turn, crisis->amount);
		TELL_ALL(turn, "lastjump.event.population", ARG_NUMBER("n", crisis->amount),
			 ARG_NUMBER("population", board->population));
		break;
	case PENALTY_WRECK:
		if (lj_works(board, crisis->amount))
			lj_destroy(turn, crisis->amount, WAS_WRECKED);
		break;
	case PENALTY_DRIFT:
		board->prep -= board->prep > 1;
		TELL_ALL(turn, "lastjump.event.drifted", ARG_NUMBER("n", board->prep));
		break;
	case PENALTY_FIGHTERS: /* they come with the others, in their own step */
		break;
	}
}

static void jail(struct lj_turn *turn, set_t seats, const char *id)
{
	if (!seats)
		return;
	FOR_EACH_SEAT (seat, turn->seats)
		if (lj_among(seats, seat))
			lj_record(turn, turn->board->at[seat], WERE_JAILED, ONLY(seat), 0);
	lj_move(turn, seats, BRIG);
	TELL_ALL(turn, id, ARG_SET("seats", seats), ARG_SEAT("president", turn->board->president));
}

/* L9, L14, L31. The arrests were judged when the sheet came, as the phase opened. */
static void fill_the_brig(struct lj_turn *turn)
{
	const struct lj_board *board = turn->board;
	set_t arrested = 0, convicted = 0;

	FOR_EACH (order, turn->state->holdings[board->president].sheet)
		if (order->verb == ARREST)
			arrested |= ONLY(order->seat);
	FOR_EACH_SEAT (seat, turn->seats)
		if (board->counts[seat].passed && board->motions[seat].accused)
			convicted |= ONLY(board->motions[seat].accused);
	jail(turn, arrested, "lastjump.event.arrested");
	jail(turn, convicted, "lastjump.event.convicted");
}

/* L30 */
static void elect_president(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;
	seat_t winner = 0;

	for (const seat_t *seat = turn->priority.seats; *seat; seat++)
		if (board->counts[*seat].passed && !board->motions[*seat].accused &&
		    (!winner || turn->scores[*seat] > turn->scores[winner]))
			winner = *seat;
	if (!winner)
		return;
	board->president = winner;
	TELL_ALL(turn, "lastjump.event.elected", ARG_SEAT("seat", winner));
}

/* L32, L35 */
static void replace_jailed_admiral(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;
	struct lineup succession = lj_lineup(turn->seats, MILITARY);
	const seat_t *heir = succession.seats;

	while (*heir && board->at[*heir] == BRIG)
		heir++;
	if (board->at[board->admiral] != BRIG || !*heir)
		return;
	TELL_ALL(turn, "lastjump.event.succeeded", ARG_SEAT("seat", *heir),
		 ARG_SEAT("former", board->admiral));
	board->admiral = *heir;
	turn->state->prefer = 0;
}

/* L33, L36 */
static void fly_fighters(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;
	const struct crisis *crisis = board->crisis;
	int *fighters = board->fighters, arriving = crisis->fighters;

	if (crisis->penalty == PENALTY_FIGHTERS && !board->counts[CRISIS_VOTE].passed)
		arriving = crisis->amount;
	for (int rung = ROOMS - 1; rung >= 0 && fighters[0] > 0; rung--) {
		if (lj_works(board, board->defence.items[rung])) {
			lj_destroy(turn, board->defence.items[rung], WAS_STRAFED);
			fighters[0]--;
		}
	}
	fighters[0] = fighters[1];
	fighters[1] = fighters[2];
	fighters[2] = arriving;
	if (fighters[0] + fighters[1])
		TELL_ALL(turn, "lastjump.event.closing",
			 ARG_NUMBER("n", fighters[0] + fighters[1]));
	if (arriving)
		TELL_ALL(turn, "lastjump.event.fighters", ARG_NUMBER("n", arriving));
}

/* L19, L34 */
static void prepare_to_jump(struct lj_turn *turn)
{
	struct lj_board *board = turn->board;

	if (board->prep < FULL_PREP) {
		board->prep += board->boost ? 2 : 1;
		if (board->prep > FULL_PREP)
			board->prep = FULL_PREP;
		TELL_ALL(turn, board->boost ? "lastjump.event.boosted" : "lastjump.event.prepared",
			 ARG_NUMBER("n", board->prep));
		board->boost = false;
	} else if (board->routes) {
		lj_jump(turn, 0);
	} else {
		TELL_ALL(turn, "lastjump.event.waiting");
	}
}

void lj_resolve_crisis_phase(struct lj_turn *turn)
{
	static step_t *const steps[] = {
		lj_release_prisoners, count_votes,     suffer_crisis,
		fill_the_brig,        elect_president, replace_jailed_admiral,
		fly_fighters,         prepare_to_jump, NULL,
	};

	if (!lj_run_steps(turn, steps))
		return;
	if (turn->board->day == turn->board->settings.days)
		lj_end_game(turn, false, MESSAGE(turn->arena, "lastjump.event.no-days"));
	else
		lj_dawn(turn);
}
