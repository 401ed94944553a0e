/* Neutronium's entry in the registry, and its table of rules. */
#include "games/neutronium/neutronium.h"
#include "games/neutronium/rules/state.h"

#include <string.h>

static const struct nt_state *state_of(const struct game_state *state)
{
	return (const struct nt_state *)state;
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	struct nt_state *state = NEW(arena, struct nt_state);
	int races[RACES] = {MITO, TERANO, IIT, ASTERS};
	struct stream stream = chance_stream(chance, "races");

	if (!nt_chosen_races(arena, setup, races))
		stream_shuffle(&stream, races, RACES);
	state->board.settings = nt_settings(arena, setup);
	FOR_EACH_SEAT (seat, nt_least(setup->seats, RACES))
		state->board.empires[seat].race = races[seat - 1];
	nt_open_campaign(&(struct round){arena, &state->board, .events = events}, chance);
	return (struct game_state *)state;
}

static enum outcome apply(struct arena *arena, struct game_state *opaque, seat_t seat,
			  struct strings orders, const struct chance *chance, struct events *events,
			  struct refusal *refusal)
{
	struct nt_state *state = (struct nt_state *)opaque;
	struct nt_sheet sheet;

	(void)chance;
	(void)events;
	if (!nt_sheet_read(arena, &state->board, seat, orders, &sheet, refusal))
		return ORDERS_REFUSED;
	state->sheets[seat] = sheet;
	return ORDERS_TAKEN;
}

static void resolve(struct arena *arena, struct game_state *opaque, const struct chance *chance,
		    struct events *events)
{
	struct nt_state *state = (struct nt_state *)opaque;
	struct dice dice = {state->dice, chance_stream(chance, "dice")};
	struct round round = {
		arena, &state->board, state->sheets, events, &state->chronicle.last_round, &dice};

	round.steps->count = 0;
	nt_play_actions(&round);
	nt_close_round(&round, &state->chronicle, chance);
	state->dice = dice.fixed;
	memset(state->sheets, 0, sizeof state->sheets);
}

static bool is_over(const struct game_state *state)
{
	return state_of(state)->board.over;
}

static audience_t winners(const struct game_state *state)
{
	return audience_of_set(state_of(state)->board.winners);
}

static const char *side(const struct game_state *state, seat_t seat)
{
	return nt_races[state_of(state)->board.empires[seat].race].word;
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	return nt_view_facts(arena, nt_view_of(nt_view_for(arena, state, VIEWER_GM)));
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *setup,
				     const struct facts *facts, const struct message **wrong)
{
	struct nt_view all = {VIEWER_GM};

	if ((*wrong = nt_view_read(arena, setup, facts, &all)))
		return NULL;

	struct nt_state state = {all.board, all.chronicle, .dice = all.dice};

	memcpy(state.sheets, all.sheets, sizeof state.sheets);
	return arena_copy(arena, &state, sizeof state);
}

static const struct game_rules rules = {
	.check_setup = nt_check_setup,
	.start = start,
	.apply = apply,
	.resolve = resolve,
	.is_over = is_over,
	.winners = winners,
	.side = side,
	.write = write_state,
	.read = read_state,
	.view = nt_view_for,
	.redeal = nt_redeal,
};

const struct game neutronium = {
	.id = "neutronium",
	.title = "neutronium.title",
	.summary = "neutronium.summary",
	.rules_version = 1,
	.min_seats = MIN_PLAYERS,
	.max_seats = MAX_PLAYERS,
	.demo_seats = MAX_PLAYERS,
	.options = nt_options,
	.rules = &rules,
	.views = &nt_views,
};
