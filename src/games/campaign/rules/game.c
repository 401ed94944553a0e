/* The campaign's entry in the registry, and its rules. Its state is its progress. */
#include "games/api/adjudication.h"
#include "games/campaign/campaign.h"
#include "games/campaign/view.h"
#include "games/kit/orders.h"

#define MOST_PLAYERS 200
#define LONGEST_ENGINE_NAME 64

static const struct option_spec options[] = {
	{ENGINE_OPTION, OPTION_TEXT, NULL, .max = LONGEST_ENGINE_NAME,
	 .help = "campaign.option.engine"},
	{REVIEW_OPTION, OPTION_WORD, "off", .words = "on off", .help = "campaign.option.review"},
	{"prologue", OPTION_WORD, "off", .words = "on off", .help = "campaign.option.prologue"},
	{0},
};

static const struct cp_progress *progress_of(const struct game_state *state)
{
	return (const struct cp_progress *)state;
}

static bool needs_master(struct arena *arena, const struct game_setup *setup)
{
	(void)arena;
	return master_releases(setup);
}

static struct game_state *start(struct arena *arena, const struct game_setup *setup,
				const struct chance *chance, struct events *events)
{
	struct cp_progress *progress = NEW(arena, struct cp_progress);
	bool has_engine = facts_get(&setup->options, ENGINE_OPTION);
	bool has_prologue = has_engine || option_is(&setup->options, "prologue", "on");

	(void)chance;
	(void)events;
	*progress = (struct cp_progress){setup->seats,
					 has_prologue ? 0 : 1,
					 has_prologue ? CP_CLOSED : CP_OPEN,
					 .playing = setup->seats,
					 .included = has_engine ? setup->seats : 0,
					 .has_engine = has_engine};
	return (struct game_state *)progress;
}

static const struct game_view *view_for(struct arena *arena, const struct game_state *state,
					viewer_t viewer)
{
	struct cp_view view = {viewer, *progress_of(state)};

	return arena_copy(arena, &view, sizeof view);
}

static void release(struct cp_progress *progress, struct strings words)
{
	progress->unreported = audience_union(
		progress->excluded, audience_common(cp_new_seats(progress), progress->left));
	progress->excluded = AUDIENCE_NONE;
	progress->reported = progress->playing = cp_last_included(progress);
	progress->included = 0;
	if (words_take(&words, LAST_RELEASE_ORDER) &&
	    cp_seats_read(words, progress->seats, &progress->winners)) {
		progress->stage = CP_OVER;
	} else {
		progress->stage = CP_OPEN;
		progress->turn++;
	}
}

static enum outcome apply(struct arena *arena, struct game_state *state, viewer_t sender,
			  struct strings orders, const struct chance *chance, struct events *events,
			  struct refusal *refusal)
{
	(void)chance;
	(void)events;
	if (!cp_check(arena, view_for(arena, state, sender), orders, &orders, refusal))
		return ORDERS_REFUSED;
	if (sender != VIEWER_GM)
		return ORDERS_TAKEN;
	release((struct cp_progress *)state, text_words(arena, orders.items[0]));
	return ORDERS_ENDED_PHASE;
}

static void close_turn(struct arena *arena, struct game_state *state, const struct chance *chance,
		       struct events *events)
{
	struct cp_progress *progress = (struct cp_progress *)state;

	(void)arena;
	(void)chance;
	(void)events;
	progress->stage = CP_CLOSED;
	/* A game master can still write to one who joins now, but an engine may have run. */
	if (!progress->has_engine)
		return;
	progress->included = progress->seats;
	progress->excluded = audience_common(cp_new_seats(progress), progress->left);
}

static void reseat(struct arena *arena, struct game_state *state, int seats, audience_t left)
{
	struct cp_progress *progress = (struct cp_progress *)state;

	(void)arena;
	progress->seats = seats;
	progress->left = left;
}

static bool is_over(const struct game_state *state)
{
	return progress_of(state)->stage == CP_OVER;
}

static audience_t winners(const struct game_state *state)
{
	return progress_of(state)->winners;
}

static const char *side(const struct game_state *state, seat_t seat)
{
	(void)state;
	(void)seat;
	return "player";
}

static struct facts write_state(struct arena *arena, const struct game_state *state)
{
	return cp_progress_facts(arena, progress_of(state));
}

static struct game_state *read_state(struct arena *arena, const struct game_setup *setup,
				     const struct facts *facts, const struct message **wrong)
{
	struct cp_progress *progress = NEW(arena, struct cp_progress);

	*wrong = cp_progress_read(arena, setup, facts, progress);
	return *wrong ? NULL : (struct game_state *)progress;
}

static const struct game_rules rules = {
	.needs_master = needs_master,
	.start = start,
	.apply = apply,
	.resolve = close_turn,
	.reseat = reseat,
	.is_over = is_over,
	.winners = winners,
	.side = side,
	.write = write_state,
	.read = read_state,
	.view = view_for,
};

const struct game campaign = {
	.id = "campaign",
	.title = "campaign.title",
	.summary = "campaign.summary",
	.rules_version = 1,
	.min_seats = 1,
	.max_seats = MOST_PLAYERS,
	.demo_seats = 3,
	.options = options,
	.rules = &rules,
	.views = &cp_views,
	.usual_settings = "dice=on alliances=master newspaper=on",
};
