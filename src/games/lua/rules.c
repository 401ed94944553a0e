#include "games/lua/rules.h"

#include <string.h>

#include "games/lua/editions.h"
#include "games/lua/orders.h"
#include "games/lua/redeal.h"
#include "games/lua/state.h"
#include "games/lua/tables.h"

#define MOST_EVENTS 1000

static const struct position *position_of(const struct game_state *state)
{
	return &((const struct script_state *)state)->position;
}

/* A run of the script's `start` or `resolve`. */
struct step {
	const char *entry;
	struct position before, after;
	struct events events;
	struct tellings told;
};

static void drop_field(lua_State *lua, const char *name)
{
	lua_pushstring(lua, name);
	lua_pushnil(lua);
	lua_rawset(lua, -3);
}

static void take_events(struct results *results, struct step *step)
{
	if (results_length(results, "events") > MOST_EVENTS)
		results_fail(results, "a phase may tell of up to %d events", MOST_EVENTS);
	TAKE_EACH (results, "events") {
		struct event event = {
			take_audience(at_field(results, "audience"), step->before.setup.seats)};

		event.message = take_words(at_field(results, "words"));
		if (!event.message)
			results_fail(results, "tell needs an audience and words");

		const char *place = take_text(at_field(results, "place"), "a place");
		bool is_reveal = take_flag(at_field(results, "is_reveal"));

		if (!audience_is_empty(event.audience)) {
			PUSH(results->arena, step->events, event);
			PUSH(results->arena, step->told, (struct telling){event, place, is_reveal});
		}
		results_pop(results);
	}
}

static bool is_always_a_table(const struct script *script, const char *key)
{
	FOR_EACH (showing, script->shown)
		if (showing->key.count > 1 && text_equal(showing->key.items[0], key))
			return true;
	return false;
}

static void take_position(struct results *results, struct position *after)
{
	static const char *const not_facts[] = {"seats", "options", "out", "winners"};
	int seats = after->setup.seats;

	after->out = audience_seats(take_audience(at_field(results, "out"), seats));
	after->is_over = take_flag(at_field(results, "winners"));
	after->winners = take_audience(at_field(results, "winners"), seats);
	if (audience_is_public(after->winners))
		after->winners = audience_up_to(seats);
	for (size_t i = 0; i < COUNT_OF(not_facts); i++)
		drop_field(results->lua, not_facts[i]);

	struct facts facts = take_facts(results);

	if (after->is_over) {
		facts_set(results->arena, &facts, "phase", "over");
		facts_unset(&facts, "turn");
	}
	FOR_EACH (fact, facts) {
		if (text_equal(fact->value, EMPTY_TABLE) &&
		    is_always_a_table(after->script, fact->key))
			continue;
		if (text_starts(fact->key, ORDER_FACT " ") ||
		    !position_add_fact(results->arena, after, fact))
			results_fail(
				results,
				"the state cannot have %s = %s: the host has a use for that name",
				fact->key, fact->value);
	}
}

static void run_step(struct results *results, void *context)
{
	struct step *step = context;

	push_entry(results, step->entry);
	push_position(results, &step->before, step->before.facts.count);
	push_sheets(results->lua, &step->before);
	machine_call(results->lua, 2, 2);
	take_events(results, step);
	take_position(results, &step->after);
}

/* Gives the turn to the first seat from this one on that is not out. */
static void give_turn(struct arena *arena, struct position *position, seat_t from)
{
	int seats = position->setup.seats;
	struct facts facts = {0};

	for (int i = 0; i < seats; i++) {
		position->turn = (from - 1 + i) % seats + 1;
		if (!audience_has(position->out, position->turn))
			break;
	}
	FOR_EACH (fact, position->facts)
		PUSH(arena, facts, *fact);
	facts_set(arena, &facts, "turn", text_format(arena, "%d", position->turn));
	position->facts = facts;
}

static bool settle(struct arena *arena, struct script_state *state, struct position position)
{
	struct script_state settled;
	struct game_failure failure;

	if (position.turn && !position.is_over)
		give_turn(arena, &position, position.turn);

	const struct message *wrong = state_settle(arena, position, &settled, &failure);

	if (!wrong) {
		*state = settled;
		return true;
	}
	if (!failure.place)
		failure = (struct game_failure){
			MESSAGE(arena, "script.as-is", ARG_TEXT("it", position.script->game.id)),
			MESSAGE(arena, "script.invalid", ARG_MESSAGE("reason", wrong)),
			position.setup.uid, position.script->hash, "valid"};
	game_failure_note(arena, failure);
	return false;
}

/* Changes the state and adds the events only if all goes well. */
static bool take_step(struct arena *arena, struct script_state *state, struct step step,
		      const struct chance *chance, struct events *events)
{
	struct stream stream = chance_stream(chance, step.entry);

	step.after = position_new(arena, step.before.script, &step.before.setup);
	if (!script_run(arena, step.before.script,
			(struct script_job){
				run_step, &step, &stream, {step.before.setup.uid, step.entry}},
			NULL) ||
	    !settle(arena, state, step.after))
		return false;
	state->told = step.told;
	FOR_EACH (event, step.events)
		PUSH(arena, *events, *event);
	return true;
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	struct script_state *state = NEW(arena, struct script_state);
	struct step step = {"start", position_new(arena, edition_of(setup), setup)};

	state->position = step.before;
	facts_add(arena, &step.before.facts, "phase", FIRST_PHASE);
	if (step.before.script->views.in_turns)
		give_turn(arena, &step.before, 1);
	take_step(arena, state, step, chance, events);
	return (struct game_state *)state;
}

/* The position to be resolved, as yet with no sheets. */
static struct step step_from(struct arena *arena, const struct position *position)
{
	struct step step = {"resolve", *position};

	step.before.sheets = NEW_ARRAY(arena, struct sheet, position->setup.seats + 1);
	if (position->turn)
		give_turn(arena, &step.before, position->turn + 1);
	return step;
}

static enum outcome resign(struct arena *arena, struct script_state *state, seat_t seat,
			   struct events *events)
{
	struct position after = state->position;
	seat_t turn = after.turn;

	audience_add(&after.out, seat);
	after.winners = audience_minus(audience_up_to(after.setup.seats), after.out);
	after.is_over = audience_size(after.winners) < 2;
	give_turn(arena, &after, turn);
	if (after.is_over) {
		facts_set(arena, &after.facts, "phase", "over");
		facts_unset(&after.facts, "turn");
		after.turn = 0;
	} else {
		after.winners = AUDIENCE_NONE;
	}
	if (!settle(arena, state, after))
		return ORDERS_REFUSED;
	EVENTS_TELL(arena, events, AUDIENCE_ALL, "script.resigned", ARG_SEAT("seat", seat));
	return after.turn == turn ? ORDERS_TAKEN : ORDERS_ENDED_PHASE;
}

static enum outcome apply(struct arena *arena, struct game_state *opaque, viewer_t sender,
			  struct strings orders, const struct chance *chance, struct events *events,
			  struct refusal *refusal)
{
	struct script_state *state = (struct script_state *)opaque;
	struct verdict verdict;
	enum outcome outcome;

	if (!script_judge(arena, state_view(arena, state, sender), orders, &verdict)) {
		*refusal = verdict.refusal;
		return ORDERS_REFUSED;
	}
	if (!state->position.turn) {
		state->position.sheets[sender] = verdict.sheet;
		return ORDERS_TAKEN;
	}
	if (strings_contain(verdict.canonical, RESIGNATION)) {
		outcome = resign(arena, state, sender, events);
	} else {
		struct step step = step_from(arena, &state->position);

		step.before.sheets[sender] = verdict.sheet;
		outcome = take_step(arena, state, step, chance, events) ? ORDERS_ENDED_PHASE
									: ORDERS_REFUSED;
	}
	if (outcome == ORDERS_REFUSED)
		*refusal = (struct refusal){MESSAGE(arena, "script.refusal.failed"), WHOLE_SHEET};
	return outcome;
}

struct pruning {
	struct step *step;
	seat_t seat;
};

static void take_pruned(struct results *results, void *into)
{
	const struct pruning *pruning = into;
	struct messages dropped = take_words_list(at_field(results, "dropped"), "words");

	pruning->step->before.sheets[pruning->seat] =
		take_standing_orders(at_field(results, "sheet"));
	FOR_EACH (message, dropped)
		PUSH(results->arena, pruning->step->events,
		     (struct event){AUDIENCE_OF(pruning->seat), *message});
}

/* A position can be corrected under standing orders, and the script is promised legal ones. */
static void resolve(struct arena *arena, struct game_state *opaque, const struct chance *chance,
		    struct events *events)
{
	struct script_state *state = (struct script_state *)opaque;
	struct step step = step_from(arena, &state->position);

	FOR_EACH_SEAT (seat, state->position.setup.seats)
		if (state->position.sheets[seat].count &&
		    !view_call(arena, state_view(arena, state, seat),
			       (struct view_call){"prune", take_pruned,
						  &(struct pruning){&step, seat}}))
			return;
	take_step(arena, state, step, chance, events);
}

static bool is_over(const struct game_state *state)
{
	return position_of(state)->is_over;
}

static audience_t winners(const struct game_state *state)
{
	return position_of(state)->winners;
}

static const char *side(const struct game_state *state, seat_t seat)
{
	return position_of(state)->script->sides.items[seat - 1];
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	struct facts facts = {0};

	FOR_EACH (fact, position_of(state)->facts)
		PUSH(arena, facts, *fact);
	position_write_seats(arena, position_of(state), &facts);
	position_write_sheets(arena, position_of(state), &facts);
	return facts;
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *setup,
				     const struct facts *facts, const struct message **wrong)
{
	struct position position = position_new(arena, edition_of(setup), setup);
	struct script_state *state = NEW(arena, struct script_state);
	struct game_failure failure;

	FOR_EACH (fact, *facts) {
		if (!position_add_fact(arena, &position, fact)) {
			*wrong = MESSAGE(arena, "script.bad-fact",
					 ARG_TEXT("fact", text_format(arena, "%s = %s", fact->key,
								      fact->value)));
			return NULL;
		}
	}
	position.is_stored = true;
	*wrong = state_settle(arena, position, state, &failure);
	return *wrong ? NULL : (struct game_state *)state;
}

static const struct game_view *view(struct arena *arena, const struct game_state *state,
				    viewer_t viewer)
{
	return (const struct game_view *)state_view(arena, (const struct script_state *)state,
						    viewer);
}

const struct game_rules script_rules = {
	.start = start,
	.apply = apply,
	.resolve = resolve,
	.is_over = is_over,
	.winners = winners,
	.side = side,
	.write = write_state,
	.read = read_state,
	.view = view,
	.redeal = script_redeal,
};
