#include "games/lua/state.h"

#include <string.h>

#include "games/lua/tables.h"

static const audience_t everyone = {{1}}, nobody = {{0}};

void push_sheets(lua_State *lua, const struct position *position)
{
	lua_createtable(lua, position->setup.seats, 0);
	FOR_EACH_SEAT (seat, position->setup.seats) {
		push_sheet(lua, position->sheets[seat]);
		lua_rawseti(lua, -2, seat);
	}
}

bool showing_covers(const struct showing *showing, const char *key)
{
	FOR_EACH (word, showing->key) {
		size_t length = strcspn(key, " ");

		if (!length ||
		    (!is_blank(*word) && (strncmp(*word, key, length) != 0 || (*word)[length])))
			return false;
		key += length + (key[length] == ' ');
	}
	return true;
}

/* The state is at index 2. */
static audience_t audience_by(struct results *results, const struct position *position,
			      const struct showing *showing, const char *key)
{
	struct strings words = text_words(results->arena, key);
	int blanks = 0;
	int64_t seat;

	if (showing->seat_word)
		return text_number(words.items[showing->seat_word], 1, position->setup.seats, &seat)
			       ? AUDIENCE_OF((seat_t)seat)
			       : AUDIENCE_NONE;
	push_entry(results, "audience");
	lua_pushinteger(results->lua, showing - position->script->shown.items + 1);
	lua_pushvalue(results->lua, 2);
	for (size_t i = 0; i < showing->key.count; i++) {
		if (is_blank(showing->key.items[i])) {
			push_spelt(results, words.items[i], strlen(words.items[i]));
			blanks++;
		}
	}
	machine_call(results->lua, 2 + blanks, 1);
	return take_audience(results, position->setup.seats);
}

static const audience_t *audience_of(struct results *results, const struct position *position,
				     const char *key)
{
	const audience_t *found = &nobody;

	if (position->is_over || text_equal(key, "phase") || text_equal(key, "turn"))
		return &everyone;
	FOR_EACH (showing, position->script->shown) {
		if (!showing_covers(showing, key))
			continue;

		audience_t audience = showing->is_function || showing->seat_word
					      ? audience_by(results, position, showing, key)
					      : showing->audience;

		if (audience_is_public(audience))
			return &everyone;
		audience = audience_union(*found, audience);
		found = arena_copy(results->arena, &audience, sizeof audience);
	}
	return found;
}

struct settling {
	struct script_state *state;
	const struct message *wrong;
};

static void judge_and_share(struct results *results, void *context)
{
	struct settling *settling = context;
	const struct position *position = &settling->state->position;

	push_position(results, position, position->facts.count);
	push_entry(results, "valid");
	lua_pushvalue(results->lua, 2);
	push_sheets(results->lua, position);
	machine_call(results->lua, 2, 1);
	settling->wrong = take_words(results);
	for (size_t i = 0; i < position->facts.count && !settling->wrong; i++)
		settling->state->audiences[i] =
			audience_of(results, position, position->facts.items[i].key);
}

static void take_awaited(struct results *results, void *into)
{
	struct position *position = into;
	audience_t given = take_nothing(results) ? AUDIENCE_ALL
						 : take_audience(results, position->setup.seats);

	if (!audience_is_public(given))
		position->awaited = audience_common(position->awaited, given);
}

static const struct message *host_fault(struct arena *arena, const struct position *position)
{
	const char *phase = facts_get(&position->facts, "phase");
	bool lacks_turn = position->script->views.in_turns && !position->is_over && !position->turn;

	if (!phase || lacks_turn || (text_equal(phase, "over") && !position->is_over))
		return MESSAGE(arena, "script.missing-fact",
			       ARG_TEXT("key", !phase       ? "phase"
					       : lacks_turn ? "turn"
							    : "winners"));
	if (position->is_over ? !text_equal(phase, "over")
			      : position->turn && audience_has(position->out, position->turn))
		return MESSAGE(arena, "script.bad-fact",
			       ARG_TEXT("fact", position->is_over ? "winners" : "turn"));
	return NULL;
}

const struct message *state_settle(struct arena *arena, struct position position,
				   struct script_state *state, struct game_failure *failure)
{
	struct settling settling = {state, host_fault(arena, &position)};
	/* A move that makes these loop must not cut short the reading of the game as it stands. */
	struct task task = {position.setup.uid, position.is_stored ? "read" : "settle"};

	position.awaited = position.is_over ? AUDIENCE_NONE
			   : position.turn  ? AUDIENCE_OF(position.turn)
					    : audience_minus(audience_up_to(position.setup.seats),
							     position.out);
	*state = (struct script_state){position,
				       NEW_ARRAY(arena, const audience_t *, position.facts.count)};
	*failure = (struct game_failure){0};
	if (settling.wrong)
		return settling.wrong;
	if (!script_run(arena, position.script,
			(struct script_job){judge_and_share, &settling, NULL, task}, failure))
		return game_failure_words(arena, *failure);
	if (settling.wrong || !position.script->has_awaited || position.is_over || position.turn)
		return settling.wrong;
	return view_call(arena, state_view(arena, state, VIEWER_PUBLIC),
			 (struct view_call){"awaited", take_awaited, &state->position,
					    .failure = failure, .task = task.name})
		       ? NULL
		       : game_failure_words(arena, *failure);
}

bool state_has_secrets(const struct script_state *state, viewer_t viewer)
{
	for (size_t i = 0; i < state->position.facts.count; i++)
		if (state_hides(state, i, viewer))
			return true;
	return false;
}

struct script_state *state_copy(struct arena *arena, const struct script_state *state)
{
	struct script_state *copy = arena_copy(arena, state, sizeof *copy);

	copy->position.sheets =
		arena_copy(arena, state->position.sheets,
			   (state->position.setup.seats + 1) * sizeof(struct sheet));
	return copy;
}

struct script_view *state_view(struct arena *arena, const struct script_state *state,
			       viewer_t viewer)
{
	const struct position *whole = &state->position;
	struct script_view *view = NEW(arena, struct script_view);
	struct position *seen = &view->position;

	view->viewer = viewer;
	*seen = position_new(arena, whole->script, &whole->setup);
	seen->out = whole->out;
	seen->winners = whole->winners;
	seen->awaited = whole->awaited;
	seen->turn = whole->turn;
	seen->is_over = whole->is_over;
	for (size_t i = 0; i < whole->facts.count; i++)
		if (state->audiences[i] == &everyone)
			PUSH(arena, seen->facts, whole->facts.items[i]);
	view->public_count = seen->facts.count;
	for (size_t i = 0; i < whole->facts.count; i++)
		if (state->audiences[i] != &everyone &&
		    (viewer == VIEWER_GM || audience_has(*state->audiences[i], viewer)))
			PUSH(arena, seen->facts, whole->facts.items[i]);
	FOR_EACH_SEAT (seat, whole->setup.seats)
		if (viewer == seat || viewer == VIEWER_GM)
			seen->sheets[seat] = whole->sheets[seat];
	return view;
}
