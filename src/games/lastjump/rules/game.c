/* Last Jump's entry in the registry, and its table of rules. */
#include "games/lastjump/lastjump.h"
#include "games/lastjump/rules/turn.h"

#include <string.h>

static const struct option_spec options[] = {
	{"population", OPTION_NUMBER, "18", 1, MAX_TRACK, .help = "lastjump.option.population"},
	{"goal", OPTION_NUMBER, "6", 1, MAX_TRACK, .help = "lastjump.option.goal"},
	{"days", OPTION_NUMBER, "30", 1, MAX_TRACK, .help = "lastjump.option.days"},
	{"difficulty", OPTION_NUMBER, NULL, 0, MAX_DIFFICULTY,
	 .help = "lastjump.option.difficulty"},
	{"destiny", OPTION_NUMBER, "2", 0, MAX_DESTINY, .help = "lastjump.option.destiny"},
	{"bombs", OPTION_NUMBER, "2", 0, MAX_BOMBS, .help = "lastjump.option.bombs"},
	{"cyborgs", OPTION_NUMBER, NULL, 1, MAX_CREW - 1, .help = "lastjump.option.cyborgs"},
	{0},
};

static const struct lj_state *state_of(const struct game_state *state)
{
	return (const struct lj_state *)state;
}

static struct lj_turn turn_of(struct arena *arena, struct lj_state *state,
			      const struct chance *chance, struct events *events)
{
	int seats = state->board.settings.seats;

	return (struct lj_turn){
		arena, state, &state->board, chance, events, seats, lj_lineup(seats, POLITICIAN)};
}

static const struct message *check_setup(struct arena *arena, const struct game_setup *setup)
{
	if (lj_settings(setup).cyborgs < setup->seats)
		return NULL;
	return MESSAGE(arena, "lastjump.too-many-cyborgs", ARG_NUMBER("seats", setup->seats),
		       ARG_NUMBER("most", setup->seats - 1));
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	struct lj_state *state = NEW(arena, struct lj_state);

	state->board = lj_blank_board(setup);

	struct lj_turn turn = turn_of(arena, state, chance, events);

	lj_deal(&turn);
	lj_dawn(&turn);
	return (struct game_state *)state;
}

static enum outcome apply(struct arena *arena, struct game_state *opaque, seat_t seat,
			  struct strings orders, const struct chance *chance, struct events *events,
			  struct refusal *refusal)
{
	struct lj_state *state = (struct lj_state *)opaque;
	/* The view is large, and need not live as long as the state. */
	struct arena *scratch = arena_new();
	struct lj_sheet sheet;
	bool taken = lj_check(arena, lj_view_for(scratch, state, seat), orders, &sheet, refusal);

	(void)chance;
	(void)events;
	arena_free(scratch);
	if (taken)
		state->holdings[seat].sheet = sheet;
	return taken ? ORDERS_TAKEN : ORDERS_REFUSED;
}

/* L35: it is noted before any step, so it counts for a jump in this phase and survives a bomb. */
static void note_preference(struct lj_turn *turn)
{
	seat_t admiral = turn->board->admiral;
	const struct lj_order *prefer = lj_order_of(turn, admiral, PREFER);

	if (!prefer)
		return;
	turn->state->prefer = prefer->number;
	TELL(turn, AUDIENCE_OF(admiral), "lastjump.event.preferred", ARG_SEAT("seat", admiral),
	     ARG_NUMBER("number", prefer->number));
}

static void resolve(struct arena *arena, struct game_state *opaque, const struct chance *chance,
		    struct events *events)
{
	struct lj_turn turn = turn_of(arena, (struct lj_state *)opaque, chance, events);
	struct lj_board *board = turn.board;

	memset(board->swept, 0, sizeof board->swept);
	memset(board->shown, 0, sizeof board->shown);
	note_preference(&turn);
	if (board->phase == PHASE_ACTION)
		lj_resolve_action_phase(&turn);
	else
		lj_resolve_crisis_phase(&turn);

	if (board->phase != PHASE_CRISIS) {
		board->crisis = NULL;
		memset(board->motions, 0, sizeof board->motions);
	}
	FOR_EACH_SEAT (seat, turn.seats)
		turn.state->holdings[seat].sheet = (struct lj_sheet){0};
}

static bool is_over(const struct game_state *state)
{
	return state_of(state)->board.phase == PHASE_OVER;
}

static audience_t winners(const struct game_state *state)
{
	return audience_of_set(state_of(state)->board.winners);
}

static const char *side(const struct game_state *state, seat_t seat)
{
	return lj_among(state_of(state)->plot.cyborgs, seat) ? "cyborg" : "human";
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	return lj_view_facts(arena, lj_view_for(arena, state_of(state), VIEWER_GM));
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *setup,
				     const struct facts *facts, const struct message **wrong)
{
	return (struct game_state *)lj_state_read(arena, setup, facts, wrong);
}

static const struct game_view *view(struct arena *arena, const struct game_state *state,
				    viewer_t viewer)
{
	return (const struct game_view *)lj_view_for(arena, state_of(state), viewer);
}

static void redeal(struct arena *arena, struct game_state *state, viewer_t viewer, enum redeal what,
		   struct stream *stream)
{
	lj_redeal(arena, (struct lj_state *)state, viewer, what, stream);
}

static const struct game_rules rules = {
	.check_setup = check_setup,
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

const struct game lastjump = {
	.id = "lastjump",
	.title = "lastjump.title",
	.summary = "lastjump.summary",
	.rules_version = 1,
	.min_seats = MIN_CREW,
	.max_seats = MAX_CREW,
	.demo_seats = 7,
	.options = options,
	.rules = &rules,
	.views = &lj_views,
};
