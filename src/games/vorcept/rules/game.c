/* The two entries in the registry, and their one table of rules. */
#include "games/vorcept/view.h"
#include "games/vorcept/vorcept.h"

/* Room to name every cell of the largest board. */
#define HOLES_LENGTH (4 * (int64_t)MAX_CELLS)
/* Longer than a cell, so that a wrong word gets the explanation that fits. */
#define PYLON_LENGTH 20

static const struct option_spec vorcept_options[] = {
	{"size", OPTION_NUMBER, "5", MIN_SIZE, MAX_SIZE, .help = "vorcept.option.size"},
	{"holes", OPTION_TEXT, NULL, .max = HOLES_LENGTH, .help = "vorcept.option.holes"},
	{"pylon", OPTION_TEXT, NULL, .max = PYLON_LENGTH, .help = "vorcept.option.pylon"},
	{"drones", OPTION_NUMBER, "6", 0, MAX_RESERVE, .help = "vorcept.option.drones"},
	{"scouts", OPTION_NUMBER, "3", 0, MAX_RESERVE, .help = "vorcept.option.scouts"},
	{"vectors", OPTION_NUMBER, "2", 0, MAX_RESERVE, .help = "vorcept.option.vectors"},
	{"blocks", OPTION_NUMBER, "4", 0, MAX_RESERVE, .help = "vorcept.option.blocks"},
	{"quiet", OPTION_NUMBER, "200", 1, MAX_QUIET, .help = "vorcept.option.quiet"},
	{0},
};

static const struct option_spec pit_options[] = {
	{"size", OPTION_NUMBER, "5", MIN_SIZE, MAX_SIZE, .help = "vorcept.option.size"},
	{"holes", OPTION_TEXT, NULL, .max = HOLES_LENGTH, .help = "vorcept.option.holes"},
	{"pylon", OPTION_TEXT, "off", .max = PYLON_LENGTH, .help = "pit.option.pylon"},
	{"imps", OPTION_NUMBER, "5", 0, MAX_RESERVE, .help = "pit.option.imps"},
	{"gargoyles", OPTION_NUMBER, "3", 0, MAX_RESERVE, .help = "pit.option.gargoyles"},
	{"balors", OPTION_NUMBER, "2", 0, MAX_RESERVE, .help = "pit.option.balors"},
	{"lava", OPTION_NUMBER, "4", 0, MAX_RESERVE, .help = "pit.option.lava"},
	{"quiet", OPTION_NUMBER, "200", 1, MAX_QUIET, .help = "vorcept.option.quiet"},
	{0},
};

static const struct duel *duel_of(const struct game_state *state)
{
	return (const struct duel *)state;
}

static void publish(struct arena *arena, struct messages news, struct events *events)
{
	FOR_EACH (message, news)
		PUSH(arena, *events, (struct event){AUDIENCE_ALL, *message});
}

static const struct message *check_setup(struct arena *arena, const struct game_setup *setup)
{
	struct duel duel;

	return vc_new_duel(arena, setup, &duel);
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	struct duel *duel = NEW(arena, struct duel);
	struct messages news = {0};

	(void)chance;
	if (vc_new_duel(arena, setup, duel) || !vc_can_act(&duel->position))
		vc_finish(arena, duel, 0, DRAWN_BY_NO_ROOM, &news);
	publish(arena, news, events);
	return (struct game_state *)duel;
}

static enum outcome apply(struct arena *arena, struct game_state *state, seat_t seat,
			  struct strings orders, const struct chance *chance, struct events *events,
			  struct refusal *refusal)
{
	struct verdict verdict;

	(void)chance;
	if (!vc_judge(arena, duel_of(state), seat, orders, &verdict, refusal))
		return ORDERS_REFUSED;
	*(struct duel *)state = verdict.after;
	publish(arena, verdict.news, events);
	return verdict.ended_phase ? ORDERS_ENDED_PHASE : ORDERS_TAKEN;
}

static void resolve(struct arena *arena, struct game_state *state, const struct chance *chance,
		    struct events *events)
{
	struct duel *duel = (struct duel *)state;
	struct messages news = {0};

	(void)chance;
	vc_finish(arena, duel, vc_opponent(duel->position.turn), WON_BY_DEADLINE, &news);
	publish(arena, news, events);
}

static bool is_over(const struct game_state *state)
{
	return duel_of(state)->position.stage == OVER;
}

static audience_t winners(const struct game_state *state)
{
	seat_t winner = duel_of(state)->position.winner;

	return winner ? AUDIENCE_OF(winner) : AUDIENCE_NONE;
}

static const char *side(const struct game_state *state, seat_t seat)
{
	(void)state;
	return seat == 1 ? "first" : "second";
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	return vc_write_duel(arena, duel_of(state));
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *setup,
				     const struct facts *facts, const struct message **wrong)
{
	struct duel *duel = NEW(arena, struct duel);

	*wrong = vc_read_duel(arena, setup, facts, duel);
	return *wrong ? NULL : (struct game_state *)duel;
}

static const struct game_view *view(struct arena *arena, const struct game_state *state,
				    viewer_t viewer)
{
	return arena_copy(arena, &(struct vc_view){*duel_of(state), viewer},
			  sizeof(struct vc_view));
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
};

const struct game vorcept = {
	.id = "vorcept",
	.title = "vorcept.title",
	.summary = "vorcept.summary",
	.rules_version = 1,
	.min_seats = DUELLISTS,
	.max_seats = DUELLISTS,
	.demo_seats = DUELLISTS,
	.options = vorcept_options,
	.rules = &rules,
	.views = &vc_vorcept_views,
};

const struct game pit = {
	.id = "pit",
	.title = "pit.title",
	.summary = "pit.summary",
	.rules_version = 1,
	.min_seats = DUELLISTS,
	.max_seats = DUELLISTS,
	.demo_seats = DUELLISTS,
	.options = pit_options,
	.rules = &rules,
	.views = &vc_pit_views,
};
