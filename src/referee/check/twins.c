#include "referee/check/twins.h"

#include <string.h>

#include "games/lua/redeal.h"

NAMED_LIST(indexes, size_t);

bool secret_pick(struct trial *trial, const struct script_state *state, viewer_t viewer,
		 const char *heard, size_t *secret)
{
	struct arena *arena = trial->match.arena;
	struct indexes hidden = {0}, quoted = {0}, firsts = {0};
	const char *last_part = NULL;

	for (size_t i = 0; i < state->position.facts.count; i++) {
		const struct fact *fact = &state->position.facts.items[i];

		if (!state_hides(state, i, viewer))
			continue;

		const char *part = part_of_key(arena, fact->key);

		PUSH(arena, hidden, i);
		if (strstr(heard, fact->value))
			PUSH(arena, quoted, i);
		/* Or a lone secret would seldom be picked beside a deck of cards. */
		if (!text_equal(part, last_part))
			PUSH(arena, firsts, i);
		last_part = part;
	}

	struct indexes from = quoted.count && trial_draw(trial, 2) ? quoted
			      : trial_draw(trial, 2)               ? hidden
								   : firsts;

	if (from.count)
		*secret = from.items[trial_draw(trial, from.count)];
	return from.count;
}

struct facts secret_alternatives(struct trial *trial, const struct script_state *state,
				 size_t secret)
{
	if (!trial->other_starts.count)
		trial->other_starts =
			redeal_other_starts(trial->history.arena, state, &trial->random);
	return redeal_alternatives(trial->match.arena, state, secret, trial->other_starts,
				   &trial->random);
}

static struct facts facts_seen(struct arena *arena, const struct script_state *state,
			       viewer_t viewer)
{
	return script_view_facts(arena, (const struct game_view *)state_view(arena, state, viewer));
}

const char *seen_difference(struct arena *arena, const struct script_state *real,
			    const struct script_state *twin, viewer_t viewer)
{
	struct facts both[] = {facts_seen(arena, real, viewer), facts_seen(arena, twin, viewer)};

	if (text_equal(facts_write(arena, &both[0]), facts_write(arena, &both[1])))
		return NULL;
	for (int side = 0; side < 2; side++)
		FOR_EACH (fact, both[side])
			if (!text_equal(facts_get(&both[!side], fact->key), fact->value))
				return fact->key;
	/* The order of a view's facts says which of them everyone sees. */
	for (size_t i = 0; i < both[0].count; i++)
		if (!text_equal(both[0].items[i].key, both[1].items[i].key))
			return both[text_equal(both[0].items[i].key, AWAITED_FACT) ||
				    state_view(arena, twin, viewer)->public_count >
					    state_view(arena, real, viewer)->public_count]
				.items[i]
				.key;
	return NULL;
}
