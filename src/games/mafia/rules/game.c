/* Mafia's entry in the registry, and its table of rules. */
#include "games/mafia/mafia.h"
#include "games/mafia/rules/state.h"

#define MAX_SETUP_BYTES 50000

static const struct message *judge_setup(struct arena *arena, const char *text)
{
	return mf_plan_read(arena, text, NEW(arena, struct plan));
}

static const struct option_spec options[] = {
	{"setup", OPTION_DOCUMENT, "classic", .max = MAX_SETUP_BYTES,
	 .words = "classic werewolf ballot", .help = "mafia.option.setup",
	 .folder = "src/games/mafia/setups", .judge = judge_setup},
	{0},
};

static const struct message *read_plan(struct arena *arena, const struct game_setup *setup,
				       struct plan **plan)
{
	const char *value = facts_get(&setup->options, options->name);

	*plan = NEW(arena, struct plan);

	const struct message *wrong =
		mf_plan_read(arena, option_document(arena, options, value), *plan);

	(*plan)->shipped = option_is_shipped(arena, options, value);
	return wrong;
}

static const struct mf_state *state_of(const struct game_state *state)
{
	return (const struct mf_state *)state;
}

/* Returns NULL, or why the set-up does not fit these seats. */
static const struct message *deal(struct arena *arena, const struct game_setup *setup,
				  struct stream *stream, struct mf_state *state)
{
	int counts[MAX_PARTS], deck[MAX_SEATS] = {0}, cards = 0;
	struct plan *plan;
	const struct message *wrong = read_plan(arena, setup, &plan);

	*state = (struct mf_state){plan, setup->seats, .round = 1};
	if (wrong || (wrong = mf_plan_counts(arena, plan, setup->seats, counts)))
		return wrong;
	for (int role = 0; role < plan->role_count; role++)
		for (int copy = 0; copy < counts[role]; copy++)
			deck[cards++] = role;
	if (stream)
		stream_shuffle(stream, deck, cards);
	FOR_EACH_SEAT (seat, setup->seats)
		state->hands[seat].role = deck[seat - 1];
	return NULL;
}

static const struct message *check_setup(struct arena *arena, const struct game_setup *setup)
{
	struct turn turn = {arena, NEW(arena, struct mf_state)};
	const struct message *wrong = deal(arena, setup, NULL, turn.state);

	if (wrong || !mf_judge_victory(&turn, 0))
		return wrong;
	return MESSAGE(arena, "mafia.setup.won-already", ARG_NUMBER("seats", setup->seats));
}

static bool needs_master(struct arena *arena, const struct game_setup *setup)
{
	struct plan *plan;

	return !read_plan(arena, setup, &plan) && plan->needs_moderator;
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	struct mf_state *state = NEW(arena, struct mf_state);
	struct stream stream = chance_stream(chance, "deal");

	(void)events;
	deal(arena, setup, &stream, state);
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
	struct turn turn = {arena, (struct mf_state *)state, chance, events};
	/* The view is large, and only a refusal keeps anything of it. */
	struct arena *scratch = arena_new();
	struct orders orders;
	enum outcome outcome = ORDERS_REFUSED;

	if (mf_check(scratch, mf_view_for(scratch, turn.state, giver), typed, &orders, refusal))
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
	mf_close_phase(&(struct turn){arena, (struct mf_state *)state, chance, events});
}

static bool is_over(const struct game_state *state)
{
	return state_of(state)->is_over;
}

static audience_t winners(const struct game_state *state)
{
	return state_of(state)->winners;
}

static const char *side(const struct game_state *state, seat_t seat)
{
	return mf_team(state_of(state), seat)->name;
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	return mf_state_write(arena, state_of(state));
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *setup,
				     const struct facts *facts, const struct message **wrong)
{
	struct plan *plan;

	*wrong = read_plan(arena, setup, &plan);
	if (*wrong)
		return NULL;
	return (struct game_state *)mf_state_read(arena, plan, setup->seats, facts, wrong);
}

static const struct game_view *view(struct arena *arena, const struct game_state *state,
				    viewer_t viewer)
{
	return (const struct game_view *)mf_view_for(arena, state_of(state), viewer);
}

static void redeal(struct arena *arena, struct game_state *state, viewer_t viewer, enum redeal what,
		   struct stream *stream)
{
	(void)arena;
	mf_redeal((struct mf_state *)state, viewer, what, stream);
}

static const struct game_rules rules = {
	.check_setup = check_setup,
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
	.redeal = redeal,
};

const struct game mafia = {
	.id = "mafia",
	.title = "mafia.title",
	.summary = "mafia.summary",
	.rules_version = 1,
	.min_seats = MIN_PLAYERS,
	.max_seats = MAX_SEATS,
	.demo_seats = 7,
	.options = options,
	.rules = &rules,
	.views = &mf_views,
};
