#include "games/lua/redeal.h"

#include <inttypes.h>
#include <string.h>

#include "games/lua/orders.h"

#define CHANGES 8
#define QUIET_CHANGES 4
#define OTHER_STARTS 3
#define MOST_ALTERNATIVES 6
#define FARTHEST_NUDGE 2
/* The phase's own chance is not known here, so a change must be quiet under several. */
#define CHANCES_TRIED 3

static bool share_part(const char *key, const char *other)
{
	size_t length = strcspn(key, " ");

	return !strncmp(key, other, length) && (!other[length] || other[length] == ' ');
}

static struct chance any_chance(struct stream *stream)
{
	return (struct chance){seed_of_number(stream_below(stream, UINT32_MAX))};
}

/* A twin may be a position that the rules never reach, so a failure in one means nothing. */
static bool drop_failure(struct arena *arena)
{
	return game_failure_take(arena, &(struct game_failure){0});
}

struct facts redeal_other_starts(struct arena *arena, const struct script_state *state,
				 struct stream *stream)
{
	const struct position *position = &state->position;
	struct facts facts = {0};

	for (int i = 0; i < OTHER_STARTS; i++) {
		struct chance chance = any_chance(stream);
		const struct script_state *other =
			script_state_of(position->script->game.rules->start(
				arena, &position->setup, &chance, &(struct events){0}));

		if (!drop_failure(arena))
			FOR_EACH (fact, other->position.facts)
				PUSH(arena, facts, *fact);
	}
	return facts;
}

struct fellows {
	const char *word;
	struct strings found;
};

static void ask_for_fellows(struct results *results, void *context)
{
	struct fellows *fellows = context;

	push_entry(results, "fellow_values");
	lua_pushstring(results->lua, fellows->word);
	machine_call(results->lua, 1, 1);
	fellows->found = take_texts(results, "a value");
}

/* The words of each blank that can take this one. */
static struct strings fellow_values(struct arena *arena, const struct script *script,
				    const char *word)
{
	struct fellows fellows = {word};

	script_run(arena, script, (struct script_job){ask_for_fellows, &fellows},
		   &(struct game_failure){0});
	return fellows.found;
}

static struct strings other_values(struct arena *arena, const struct position *position,
				   struct fact fact, struct facts other_starts)
{
	struct strings values = fellow_values(arena, position->script, fact.value);
	int64_t number;

	FOR_EACH (kin, position->facts)
		if (share_part(fact.key, kin->key))
			PUSH(arena, values, kin->value);
	FOR_EACH (kin, other_starts)
		if (share_part(fact.key, kin->key))
			PUSH(arena, values, kin->value);
	if (text_equal(fact.value, "true") || text_equal(fact.value, "false"))
		PUSH(arena, values, *fact.value == 't' ? "false" : "true");
	if (text_number(fact.value, INT32_MIN, INT32_MAX, &number))
		for (int64_t near = number - FARTHEST_NUDGE; near <= number + FARTHEST_NUDGE;
		     near++)
			if (near >= 0 || number < 0)
				PUSH(arena, values, text_format(arena, "%" PRId64, near));
	return values;
}

/* The secret may be the key itself, as in "mine c3 = true". */
static struct strings other_keys(struct arena *arena, const struct position *position,
				 struct fact fact, struct facts other_starts)
{
	const char *last = strrchr(fact.key, ' ');
	struct strings keys = {0};

	if (!last || (facts_get(&other_starts, fact.key) && !text_equal(fact.value, "true")))
		return keys;

	const char *opening = text_slice(arena, fact.key, ++last - fact.key);
	struct strings words = fellow_values(arena, position->script, last);

	FOR_EACH (word, words)
		PUSH(arena, keys, text_format(arena, "%s%s", opening, *word));
	FOR_EACH (kin, other_starts)
		if (text_starts(kin->key, opening) && !strchr(kin->key + strlen(opening), ' '))
			PUSH(arena, keys, kin->key);
	return keys;
}

/* Takes one of the strings out at random. */
static const char *draw_one(struct strings *strings, struct stream *stream)
{
	const char **place = &strings->items[stream_below(stream, (uint32_t)strings->count)];
	const char *drawn = *place;

	*place = strings->items[--strings->count];
	return drawn;
}

struct facts redeal_alternatives(struct arena *arena, const struct script_state *state, size_t fact,
				 struct facts other_starts, struct stream *stream)
{
	const struct position *position = &state->position;
	struct fact real = position->facts.items[fact];
	struct strings keys = other_keys(arena, position, real, other_starts);
	struct strings values = other_values(arena, position, real, other_starts), taken = {0};
	struct facts found = {0};

	if (text_equal(real.value, "true") || stream_below(stream, 2)) {
		while (keys.count && found.count < MOST_ALTERNATIVES) {
			const char *key = draw_one(&keys, stream);

			if (!facts_get(&position->facts, key) && !facts_get(&found, key))
				PUSH(arena, found, (struct fact){key, real.value});
		}
		if (found.count)
			return found;
	}
	PUSH(arena, taken, real.value);
	while (values.count && found.count < MOST_ALTERNATIVES) {
		const char *value = draw_one(&values, stream);

		if (!strings_contain(taken, value)) {
			PUSH(arena, taken, value);
			PUSH(arena, found, (struct fact){real.key, value});
		}
	}
	return found;
}

bool redeal_replace(struct arena *arena, const struct script_state *state, size_t fact,
		    struct fact alternative, viewer_t viewer, struct script_state *twin)
{
	struct position position = state_copy(arena, state)->position;
	struct fact *facts =
		arena_copy(arena, position.facts.items, position.facts.count * sizeof *facts);
	size_t partner = fact;

	for (size_t i = 0; i < position.facts.count; i++)
		if (state_hides(state, i, viewer) && share_part(alternative.key, facts[i].key) &&
		    text_equal(facts[i].value, alternative.value))
			partner = i;
	facts[partner].value = facts[fact].value;
	facts[fact] = alternative;
	position.facts.items = facts;
	return !state_settle(arena, position, twin, &(struct game_failure){0}) &&
	       state_hides(twin, fact, viewer) && state_hides(twin, partner, viewer);
}

static void change_a_fact(struct arena *arena, struct script_state *state, viewer_t viewer,
			  struct facts other_starts, struct stream *stream)
{
	LIST_OF(size_t) hidden = {0};
	struct script_state twin;

	for (size_t i = 0; i < state->position.facts.count; i++)
		if (state_hides(state, i, viewer))
			PUSH(arena, hidden, i);
	if (!hidden.count)
		return;

	size_t fact = hidden.items[stream_below(stream, (uint32_t)hidden.count)];
	struct facts others = redeal_alternatives(arena, state, fact, other_starts, stream);

	if (others.count && redeal_replace(arena, state, fact, others.items[0], viewer, &twin))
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

/* What the viewer hears and then sees if the phase is resolved. NULL if the script fails. */
static const char *noticed(struct arena *arena, const struct script_state *state, viewer_t viewer,
			   const struct chance *chance)
{
	const struct game_rules *rules = state->position.script->game.rules;
	struct game_state *after = (struct game_state *)state_copy(arena, state);
	struct events events = {0};
	struct buffer text = {arena};

	rules->resolve(arena, after, chance, &events);
	if (drop_failure(arena))
		return NULL;

	struct facts seen = script_view_facts(arena, rules->view(arena, after, viewer));

	buffer_add(&text, facts_write(arena, &seen));
	FOR_EACH (event, events)
		if (audience_reaches(event->audience, viewer))
			buffer_add(&text, message_write(arena, event->message));
	return buffer_text(&text);
}

static bool is_quiet(struct arena *arena, const struct script_state *real,
		     const struct script_state *twin, viewer_t viewer, struct stream *stream)
{
	for (int i = 0; i < CHANCES_TRIED; i++) {
		struct chance chance = any_chance(stream);
		const char *usual = noticed(arena, real, viewer, &chance);

		if (!usual || !text_equal(usual, noticed(arena, twin, viewer, &chance)))
			return false;
	}
	return true;
}

static void redeal_quietly(struct arena *arena, struct script_state *state, viewer_t viewer,
			   struct facts other_starts, struct stream *stream)
{
	for (int i = 0; i < QUIET_CHANGES; i++) {
		struct script_state *twin = state_copy(arena, state);
		seat_t seat = 1 + (seat_t)stream_below(stream, state->position.setup.seats);

		change_a_fact(arena, twin, viewer, other_starts, stream);
		if (twin->audiences == state->audiences) {
			if (state->position.turn || seat == viewer ||
			    !audience_has(state->position.awaited, seat))
				continue;
			change_sheet(arena, twin, seat, stream);
		}
		if (is_quiet(arena, state, twin, viewer, stream)) {
			*state = *twin;
			return;
		}
	}
}

void script_redeal(struct arena *arena, struct game_state *opaque, viewer_t viewer,
		   enum redeal what, struct stream *stream)
{
	struct script_state *state = (struct script_state *)opaque;
	struct game_failure earlier;

	if (viewer == VIEWER_GM || state->position.is_over)
		return;

	bool had_failed = game_failure_take(arena, &earlier);
	struct facts other_starts = state_has_secrets(state, viewer)
					    ? redeal_other_starts(arena, state, stream)
					    : (struct facts){0};
	audience_t others = audience_without(state->position.awaited, viewer);

	if (what == REDEAL_QUIET) {
		redeal_quietly(arena, state, viewer, other_starts, stream);
	} else {
		for (int i = 0; i < CHANGES; i++)
			change_a_fact(arena, state, viewer, other_starts, stream);
		if (!state->position.turn)
			FOR_EACH_SEAT_IN (seat, others)
				change_sheet(arena, state, seat, stream);
	}
	drop_failure(arena);
	if (had_failed)
		game_failure_note(arena, earlier);
}
