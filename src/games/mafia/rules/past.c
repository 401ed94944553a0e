/*
 * The state keeps the counts and reports of its last few rounds, and older ones are recalled from
 * earlier states. They go by rounds, as a limit on their number would let players count secret
 * ones.
 */
#include "games/mafia/rules/state.h"

void mf_drop_old_rounds(struct mf_state *state)
{
	size_t polls = 0, rows = 0;

	if (mf_has_first_rules(state))
		return;
	FOR_EACH (poll, state->counted) {
		if (poll->round >= mf_first_recent_round(state->round))
			state->counted.items[polls++] = *poll;
		else
			state->had_secret_ballot |= poll->secret;
	}
	FOR_EACH (row, state->report)
		if (row->round >= mf_first_recent_round(state->round))
			state->report.items[rows++] = *row;
	state->counted.count = polls;
	state->report.count = rows;
}

/* After a correction of the round, a state may have older ones than is usual. */
static int first_round_kept(const struct mf_state *state)
{
	int first =
		state->recalled_from ? state->recalled_from : mf_first_recent_round(state->round);

	if (state->counted.count)
		first = MIN(first, state->counted.items->round);
	if (state->report.count)
		first = MIN(first, state->report.items->round);
	return first;
}

bool mf_lacks_past(const struct mf_state *state)
{
	return !mf_has_first_rules(state) && first_round_kept(state) > 1;
}

void mf_recall(struct arena *arena, struct mf_state *state, const struct facts *earlier)
{
	int first = first_round_kept(state);
	const char *text = facts_get(earlier, "round");
	const struct message *wrong = NULL;
	int64_t round;

	/* A state of a later round has nothing that the next to be read will not have too. */
	if (!text || !text_number(text, 1, first, &round))
		return;

	const struct mf_state *then =
		mf_state_read(arena, state->setup, state->seats, earlier, &wrong);
	struct polls counted = {0};
	struct outcome_rows report = {0};

	if (!then)
		return;
	FOR_EACH (poll, then->counted)
		if (poll->round < first)
			PUSH(arena, counted, *poll);
	FOR_EACH (poll, state->counted)
		PUSH(arena, counted, *poll);
	FOR_EACH (row, then->report)
		if (row->round < first)
			PUSH(arena, report, *row);
	FOR_EACH (row, state->report)
		PUSH(arena, report, *row);
	state->counted = counted;
	state->report = report;
	state->recalled_from = mf_first_recent_round(then->round);
}
