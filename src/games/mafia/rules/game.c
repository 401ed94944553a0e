/* Mafia's entry in the registry, and its table of rules. */
#include "games/mafia/mafia.h"
#include "games/mafia/rules/builder/builder.h"
#include "games/mafia/rules/builder/outline.h"
#include "games/mafia/rules/setup/options.h"
#include "games/mafia/rules/state.h"

static const struct mf_state *state_of(const struct game_state *state)
{
	return (const struct mf_state *)state;
}

static const struct message *check_setup(struct arena *arena, const struct game_setup *game_setup)
{
	struct mf_setup *setup;
	const struct message *wrong = mf_read_options(arena, game_setup, &setup);

	return wrong ? wrong : mf_misfit(arena, setup, game_setup->seats);
}

static bool needs_master(struct arena *arena, const struct game_setup *game_setup)
{
	struct mf_setup *setup;

	return !mf_read_options(arena, game_setup, &setup) && setup->needs_moderator;
}

static struct game_state *start(struct arena *arena, const struct game_setup *game_setup,
				const struct chance *chance, struct events *events)
{
	struct stream shuffling = chance_stream(chance, "deal"),
		      choosing = chance_stream(chance, "variant");
	struct mf_setup *setup;

	mf_read_options(arena, game_setup, &setup);

	struct mf_state *state =
		mf_deal(arena, setup,
			&setup->variants.items[stream_below(&choosing, setup->variants.count)],
			game_setup->seats, setup->deals_as_listed ? NULL : &shuffling);

	mf_draw_marks(state, chance);
	if (setup->deals_as_listed)
		EVENTS_TELL(arena, events, AUDIENCE_ALL, "mafia.event.dealt-as-listed");
	return (struct game_state *)state;
}

static void free_scratch(void *scratch)
{
	arena_free(scratch);
}

static enum outcome apply(struct arena *arena, struct game_state *state, viewer_t giver,
			  struct strings typed, const struct chance *chance, struct events *events,
			  struct refusal *refusal)
{
	struct mf_turn turn = {arena, (struct mf_state *)state, chance, events};
	/* The view is large, and only a refusal keeps anything of it. */
	struct arena *scratch = arena_new();
	struct orders orders;
	enum outcome outcome = ORDERS_REFUSED;
	/* No order is judged by the past, which is most of a view. */
	struct mf_state present = *turn.state;

	present.counted.count = present.report.count = 0;
	if (mf_check(scratch, mf_view_for(scratch, &present, giver), typed, &orders, refusal))
		outcome = mf_apply(&turn, giver, orders);
	if (outcome == ORDERS_REFUSED)
		arena_adopt(arena, scratch, free_scratch);
	else
		arena_free(scratch);
	return outcome;
}

static void resolve(struct arena *arena, struct game_state *state, const struct chance *chance,
		    struct events *events)
{
	mf_close_phase(&(struct mf_turn){arena, (struct mf_state *)state, chance, events});
}

static bool is_over(const struct game_state *state)
{
	return state_of(state)->is_over;
}

static audience_t winners(const struct game_state *state)
{
	return audience_of_set(state_of(state)->winners);
}

static const char *side(const struct game_state *state, seat_t seat)
{
	return mf_team(state_of(state), seat)->name;
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	return mf_state_write(arena, state_of(state));
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *game_setup,
				     const struct facts *facts, const struct message **wrong)
{
	struct mf_setup *setup;

	*wrong = mf_read_options(arena, game_setup, &setup);
	if (*wrong)
		return NULL;
	return (struct game_state *)mf_state_read(arena, setup, game_setup->seats, facts, wrong);
}

static const struct game_view *view(struct arena *arena, const struct game_state *state,
				    viewer_t viewer)
{
	return (const struct game_view *)mf_view_for(arena, state_of(state), viewer);
}

static bool lacks_past(const struct game_state *state)
{
	return mf_lacks_past(state_of(state));
}

static void recall(struct arena *arena, struct game_state *state, const struct facts *earlier)
{
	mf_recall(arena, (struct mf_state *)state, earlier);
}

static void redeal(struct arena *arena, struct game_state *state, viewer_t viewer, enum redeal what,
		   struct stream *stream)
{
	(void)arena;
	mf_redeal((struct mf_state *)state, viewer, what, stream);
}

static const struct game_rules rules = {
	.check_setup = check_setup,
	.outline = mf_outline,
	.needs_master = needs_master,
	.start = start,
	.apply = apply,
	.resolve = resolve,
	.is_over = is_over,
	.winners = winners,
	.side = side,
	.write = write_state,
	.read = read_state,
	.view = view,
	.lacks_past = lacks_past,
	.recall = recall,
	.redeal = redeal,
};

const struct game mafia = {
	.id = "mafia",
	.title = "mafia.title",
	.summary = "mafia.summary",
	.rules_version = 2,
	.min_seats = MIN_PLAYERS,
	.max_seats = MAX_SEATS,
	.demo_seats = 7,
	.options = mf_options,
	.rules = &rules,
	.views = &mf_views,
	.builder = &mf_builder,
};
