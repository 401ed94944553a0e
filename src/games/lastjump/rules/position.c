/* A state from facts. They are checked against each other, and never against a history. */
#include "games/lastjump/rules/state.h"

#include <string.h>

static const struct message *judge_loyalties(struct arena *arena, const struct lj_state *state,
					     const struct facts *facts)
{
	const struct settings *settings = &state->board.settings;
	set_t cyborgs = state->plot.cyborgs;

	if (lj_headcount(cyborgs) != settings->cyborgs)
		return MESSAGE(arena, "lastjump.position.cyborgs",
			       ARG_NUMBER("n", settings->cyborgs),
			       ARG_NUMBER("found", lj_headcount(cyborgs)));
	if (lj_hold_both_first_seats(cyborgs))
		return MESSAGE(arena, "lastjump.position.first-seats");
	FOR_EACH_SEAT (seat, settings->seats) {
		const char *key = text_format(arena, "bombs %d", seat);

		if (lj_among(cyborgs, seat) && !facts_get(facts, key))
			return MESSAGE(arena, "lastjump.fact.missing", ARG_TEXT("key", key));
		if (!lj_among(cyborgs, seat) &&
		    (facts_get(facts, key) || state->plot.bombs_left[seat]))
			return MESSAGE(arena, "lastjump.position.armed-human",
				       ARG_TEXT("key", key));
	}
	return NULL;
}

/* L6 */
static const struct message *judge_ending(struct arena *arena, const struct lj_state *state)
{
	const struct lj_board *board = &state->board;
	set_t cyborgs = state->plot.cyborgs;
	set_t humans = lj_whole_crew(board->settings.seats) & ~cyborgs;

	if (board->phase == PHASE_OVER)
		return board->winners == humans || board->winners == cyborgs
			       ? NULL
			       : MESSAGE(arena, "lastjump.position.winners");
	if (board->winners)
		return MESSAGE(arena, "lastjump.position.early-winners");
	if (board->population == 0 || lj_working_rooms(board) == 0 ||
	    board->distance >= board->settings.goal)
		return MESSAGE(arena, "lastjump.position.decided",
			       ARG_NUMBER("goal", board->settings.goal));
	return NULL;
}

static bool shows_cards(const struct count *count)
{
	FOR_EACH_SEAT (seat, MAX_CREW)
		if (count->played[seat])
			return true;
	return count->tallied;
}

static const struct message *judge_votes(struct arena *arena, const struct lj_board *board)
{
	if (board->phase == PHASE_CRISIS && !board->crisis)
		return MESSAGE(arena, "lastjump.fact.missing", ARG_TEXT("key", "crisis"));
	for (int vote = 0; vote <= board->settings.seats; vote++) {
		if (lj_vote_is_open(board, vote) && board->phase != PHASE_CRISIS)
			return MESSAGE(arena, "lastjump.position.stray-vote");
		if (shows_cards(&board->counts[vote]) && !board->counts[vote].held)
			return MESSAGE(arena, "lastjump.fact.missing",
				       ARG_TEXT("key", text_format(arena, "outcome %s",
								   lj_spell_vote(arena, vote))));
	}
	return NULL;
}

static const struct message *judge_rooms(struct arena *arena, const struct lj_state *state)
{
	if (state->board.routes && !state->routes[0].loader)
		return MESSAGE(arena, "lastjump.fact.missing", ARG_TEXT("key", "route 1"));
	for (enum place room = 0; room < ROOMS; room++)
		if (state->board.phase == PHASE_CRISIS && state->plot.bombs[room][0])
			return MESSAGE(arena, "lastjump.position.overdue",
				       ARG_TEXT("room", lj_places[room].word));
	return NULL;
}

/* The rules resolve only legal sheets, and a correction may have spoilt one. */
static void drop_illegal_sheets(struct arena *arena, struct lj_state *state)
{
	FOR_EACH_SEAT (seat, state->board.settings.seats) {
		struct lj_sheet *sheet = &state->holdings[seat].sheet;
		struct refusal refusal;

		if (sheet->count &&
		    !lj_check_sheet(arena, lj_view_for(arena, state, seat), *sheet, &refusal))
			*sheet = (struct lj_sheet){0};
	}
}

struct lj_state *lj_state_read(struct arena *arena, const struct game_setup *setup,
			       const struct facts *facts, const struct message **wrong)
{
	struct lj_view all;

	if ((*wrong = lj_view_read(arena, setup, VIEWER_GM, facts, &all)))
		return NULL;

	struct lj_state *state = NEW(arena, struct lj_state);

	*state = (struct lj_state){all.board, .plot = all.plot, .prefer = all.prefer,
				   .deck = all.deck, .timeline = all.timeline};
	memcpy(state->holdings, all.holdings, sizeof all.holdings);
	memcpy(state->routes, all.routes, sizeof all.routes);
	if ((*wrong = judge_loyalties(arena, state, facts)) ||
	    (*wrong = judge_ending(arena, state)) || (*wrong = judge_votes(arena, &state->board)) ||
	    (*wrong = judge_rooms(arena, state)))
		return NULL;
	drop_illegal_sheets(arena, state);
	return state;
}
