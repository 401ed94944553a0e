#include "games/lua/redeal.h"

#include <inttypes.h>
#include <string.h>

#include "games/lua/orders.h"
#include "games/lua/state.h"

#define CHANGES 8

static bool is_hidden(const struct script_state *state, size_t fact, viewer_t viewer)
{
	return !audience_reaches(*state->audiences[fact], viewer);
}

static bool share_part(const char *key, const char *other)
{
	return !strncmp(key, other, strcspn(key, " ") + 1);
}

/* A neighbouring number, the opposite boolean, or else the value itself. */
static const char *nudged(struct arena *arena, const char *value, struct stream *stream)
{
	int64_t number;

	if (text_number(value, INT32_MIN, INT32_MAX, &number))
		return text_format(arena, "%" PRId64,
				   number + (number > 0 && stream_below(stream, 2) ? -1 : 1));
	return text_equal(value, "true") ? "false" : text_equal(value, "false") ? "true" : value;
}

/* Swaps one hidden fact's value with another's in the same part of the state, or else nudges it. */
static void change_a_fact(struct arena *arena, struct script_state *state, viewer_t viewer,
			  struct stream *stream)
{
	struct position position = state->position;
	LIST_OF(size_t) hidden = {0}, kin = {0};
	struct facts facts = {0};

	for (size_t i = 0; i < position.facts.count; i++) {
		PUSH(arena, facts, position.facts.items[i]);
		if (is_hidden(state, i, viewer))
			PUSH(arena, hidden, i);
	}
	if (!hidden.count)
		return;

	size_t one = hidden.items[stream_below(stream, (uint32_t)hidden.count)], other = one;
	const char *value = facts.items[one].value;

	FOR_EACH (each, hidden)
		if (share_part(facts.items[one].key, facts.items[*each].key) &&
		    !text_equal(facts.items[*each].value, value))
			PUSH(arena, kin, *each);
	if (kin.count && stream_below(stream, 4))
		other = kin.items[stream_below(stream, (uint32_t)kin.count)];
	facts.items[one].value = facts.items[other].value;
	facts.items[other].value = one == other ? nudged(arena, value, stream) : value;
	position.facts = facts;

	struct script_state twin;
	struct game_failure failure;

	if (!state_settle(arena, position, &twin, &failure) && is_hidden(&twin, one, viewer) &&
	    is_hidden(&twin, other, viewer))
		*state = twin;
}

static void change_sheet(struct arena *arena, struct script_state *state, seat_t seat,
			 struct stream *stream)
{
	struct verdict verdict;

	state->position.sheets[seat] = (struct sheet){0};

	const struct script_view *view = state_view(arena, state, seat);

	if (stream_below(stream, 4) &&
	    script_judge(arena, view, script_random_orders(arena, view, stream), &verdict))
		state->position.sheets[seat] = verdict.sheet;
}

void script_redeal(struct arena *arena, struct game_state *opaque, viewer_t viewer,
		   enum redeal what, struct stream *stream)
{
	struct script_state *state = (struct script_state *)opaque;

	if (what == REDEAL_QUIET || viewer == VIEWER_GM || state->position.is_over)
		return;
	for (int i = 0; i < CHANGES; i++)
		change_a_fact(arena, state, viewer, stream);

	audience_t others = audience_without(state->position.awaited, viewer);

	if (!state->position.turn)
		FOR_EACH_SEAT_IN (seat, others)
			change_sheet(arena, state, seat, stream);
}
