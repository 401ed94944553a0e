/* Collective Conflict's entry in the registry, and its table of rules. */
#include "games/api/outline.h"
#include "games/collective/collective.h"
#include "games/collective/model/actions.h"
#include "games/collective/model/turn.h"
#include "games/collective/rules/state.h"

static const struct option_spec options[] = {
	{"first", OPTION_NUMBER, NULL, 1, MAX_NETWORKS, .help = "collective.option.first"},
	{"powerups", OPTION_WORD, "on", .words = "on off", .help = "collective.option.powerups"},
	{"powerup-every", OPTION_NUMBER, "3", 1, MAX_ROUNDS,
	 .help = "collective.option.powerup-every"},
	{"rounds", OPTION_NUMBER, "200", 1, MAX_ROUNDS, .help = "collective.option.rounds"},
	{"clock", OPTION_WORD, "move", .words = "none move game",
	 .help = "collective.option.clock"},
	{0},
};

static const struct message *check_setup(struct arena *arena, const struct game_setup *setup)
{
	if (option_number(&setup->options, "first", 1) <= setup->seats)
		return NULL;
	return MESSAGE(arena, "collective.no-such-first", ARG_NUMBER("seats", setup->seats));
}

static void outline(struct arena *arena, const struct game_setup *setup, struct outline *outline)
{
	(void)arena;
	outline->timing = cc_settings(setup).timing;
}

/* C2 */
static void lay_wrecks(struct cc_board *board)
{
	static const struct {
		int most_seats, count;
		struct hex cells[HEX_SIDES];
	} layouts[] = {
		{2, 0},
		{4, 1, {{0, 0}}},
		{7, 3, {{0, 0}, {1, 0}, {1, 1}}},
		{MAX_NETWORKS, 6, {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}},
	};
	size_t layout = 0;

	while (layout + 1 < COUNT_OF(layouts) && board->settings.seats > layouts[layout].most_seats)
		layout++;
	for (int i = 0; i < layouts[layout].count; i++)
		cc_put(board, (struct unit){layouts[layout].cells[i], .kind = WRECK});
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	struct cc_state *state = NEW(arena, struct cc_state);
	struct cc_board *board = &state->board;
	struct cc_turn turn = {board, arena, events};
	struct stream stream = chance_stream(chance, "first");

	board->settings = cc_settings(setup);
	board->first = board->turn =
		option_number(&setup->options, "first", 1 + stream_below(&stream, setup->seats));
	board->round = 1;
	FOR_EACH_SEAT (seat, setup->seats)
		for (enum kind kind = 0; kind < RESERVE_KINDS; kind++)
			board->networks[seat].reserve[kind] = cc_kinds[kind].supply;
	lay_wrecks(board);
	TELL(&turn, AUDIENCE_ALL, "collective.event.start", ARG_SEAT("seat", board->first));
	return (struct game_state *)state;
}

/* C22. Returns whether the open turn has ended. */
static bool resign(const struct cc_turn *turn, seat_t seat)
{
	struct cc_board *board = turn->board;

	cc_fall(board, seat);
	TELL(turn, AUDIENCE_ALL, "collective.event.resigned", ARG_SEAT("seat", seat));
	if (seat != board->turn) {
		cc_settle(turn);
		if (cc_is_over(board))
			return true;
		if (cc_can_act(board, board->turn))
			return false;
		TELL(turn, AUDIENCE_ALL, "collective.event.skipped", ARG_SEAT("seat", board->turn));
	}
	cc_end_turn(turn);
	return true;
}

static enum outcome apply(struct arena *arena, struct game_state *state, seat_t seat,
			  struct strings orders, const struct chance *chance, struct events *events,
			  struct refusal *refusal)
{
	struct cc_turn turn = {cc_truth_to_change(state), arena, events};
	/* The view is large, and need not live as long as the state. */
	struct arena *scratch = arena_new();
	struct cc_action action;
	bool taken = cc_check(arena, cc_view_of(cc_view_for(scratch, state, seat)), orders, &action,
			      refusal);

	arena_free(scratch);
	if (!taken)
		return ORDERS_REFUSED;
	if (action.verb) {
		cc_perform(&turn, &action);
		cc_end_turn(&turn);
	} else if (!resign(&turn, seat)) {
		return ORDERS_TAKEN;
	}
	cc_pass_on(&turn, chance);
	return ORDERS_ENDED_PHASE;
}

/* C27 */
static void resolve(struct arena *arena, struct game_state *state, const struct chance *chance,
		    struct events *events)
{
	struct cc_board *board = cc_truth_to_change(state);
	struct cc_turn turn = {board, arena, events};
	bool fatal = board->settings.timing == TIMED_BY_POOL;

	TELL(&turn, AUDIENCE_ALL, fatal ? "collective.event.out-of-time" : "collective.event.late",
	     ARG_SEAT("seat", board->turn));
	if (fatal)
		cc_fall(board, board->turn);
	cc_end_turn(&turn);
	cc_pass_on(&turn, chance);
}

static bool is_over(const struct game_state *state)
{
	return cc_is_over(cc_truth(state));
}

static audience_t winners(const struct game_state *state)
{
	return cc_truth(state)->winner ? AUDIENCE_OF(cc_truth(state)->winner) : AUDIENCE_NONE;
}

static const char *side(const struct game_state *state, seat_t seat)
{
	return seat == cc_truth(state)->first ? "first" : "later";
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	return cc_write_facts(arena, cc_truth(state), VIEWER_GM);
}

static const struct game_rules rules = {
	.check_setup = check_setup,
	.outline = outline,
	.start = start,
	.apply = apply,
	.resolve = resolve,
	.is_over = is_over,
	.winners = winners,
	.side = side,
	.write = write_state,
	.read = cc_state_read,
	.view = cc_view_for,
	.redeal = cc_redeal,
};

const struct game collective = {
	.id = "collective",
	.title = "collective.title",
	.summary = "collective.summary",
	.rules_version = 1,
	.min_seats = 2,
	.max_seats = MAX_NETWORKS,
	.demo_seats = 3,
	.options = options,
	.rules = &rules,
	.views = &cc_views,
};
