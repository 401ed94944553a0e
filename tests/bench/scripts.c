/* Games in Lua: what a phase of Diplomacy takes, and an order beside one of a compiled game. */
#include "games/lua/scripts.h"
#include <glib.h>

#include "games/api/failure.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "load.h"
#include "model/script_files.h"
#include "parts.h"
#include "referee/match.h"

#define FULL_BOARD 34
#define GAMES 10
#define MOST_PHASES 40
#define ROUNDS 7
#define WINDOW 100 /* a game's orders in one round */
/* Processor time is counted in ticks of 10 ms. */
#define LEAST_WINDOW 30

static size_t count_facts(const struct match *match, const char *part)
{
	struct facts facts = match->match_setup.game->rules->write(match->arena, match->state);

	return facts_unset(&facts, part);
}

static void send_bots_orders(struct match *match)
{
	const struct game *game = match->match_setup.game;
	struct stream bot_random = chance_stream(&match->chance, "bench");
	audience_t awaited = match_phase_info(match).awaited;
	struct refusal refusal;

	FOR_EACH_SEAT_IN (seat, awaited) {
		const struct game_view *view = game->rules->view(match->arena, match->state, seat);

		if (!match_apply(match, seat, game->views->bot(match->arena, view, &bot_random),
				 NULL, &refusal))
			rig_fail("%s", message_words(match->arena, refusal.reason, NULL));
	}
}

/* Times each phase in which every centre has its unit, and every unit its order. */
static void time_phases(const struct rig *rig, int seed, struct samples *seconds)
{
	struct arena *arena = arena_new();
	const char *terms = text_format(arena, "diplomacy players=7 seed=%d", seed);
	struct match_setup match_setup;

	if (match_setup_read(arena, NULL, text_words(arena, terms), &match_setup))
		rig_fail("cannot start %s", terms);

	struct match match = match_start(arena, &match_setup, NULL);

	for (int phase = 0; phase < MOST_PHASES && !match_is_over(&match); phase++) {
		send_bots_orders(&match);

		bool is_full = count_facts(&match, "unit") == FULL_BOARD &&
			       count_facts(&match, "order") >= FULL_BOARD;
		double began_at = thread_cpu_seconds();

		match_resolve(&match, NULL);
		if (is_full)
			PUSH(rig->arena, *seconds, thread_cpu_seconds() - began_at);
		if (game_failure_take(arena, &(struct game_failure){0}))
			rig_fail("the script failed in %s", terms);
	}
	arena_free(arena);
}

void measure_diplomacy(const struct rig *rig)
{
	struct samples seconds = {0};

	for (int seed = 1; seed <= rig_scaled(rig, GAMES) || !seconds.count; seed++)
		time_phases(rig, seed, &seconds);
	figure("diplomacy_phases", (double)seconds.count);
	figure("diplomacy_median_ms", 1000 * samples_percentile(seconds, 0.5));
	figure("diplomacy_worst_ms", 1000 * samples_percentile(seconds, 1));
}

/* The daemon finds its text in the database. */
static void install_race(const struct rig *rig)
{
	const char *id, *path = text_format(rig->arena, "%s/race.lua", rig->baselines);
	struct facts files;
	const struct message *wrong = script_files_read(rig->arena, path, &id, &files);
	const struct game *race =
		wrong ? NULL : script_load(rig->arena, script_text(rig->arena, id, files), &wrong);

	if (!race)
		rig_fail("%s", message_words(rig->arena, wrong, NULL));
	games_install((struct games){&race, 1});
}

/* The games take turns at one daemon, so that a slow spell of the machine hits them all. */
void measure_scripts(const struct rig *rig)
{
	struct {
		struct duel_terms terms;
		const char *figure;
		struct load *load;
		double cpu_seconds;
	} cases[] = {
		{usual_duel, "compiled_turn_cpu_ms"},
		{{"race", 2, ""}, "script_turn_cpu_ms"},
		{{"lastjump", 7, ""}, "compiled_sheet_cpu_ms"},
		{{"diplomacy", 7, ""}, "script_sheet_cpu_ms"},
	};
	struct subject *subject = subject_open_paused(rig, "scripts");
	size_t window = MAX(rig_scaled(rig, WINDOW), LEAST_WINDOW), actions = (1 + ROUNDS) * window;
	int64_t played = 0;

	install_race(rig);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct way way = by_api;

		way.terms = &cases[i].terms;
		cases[i].load = load_new(subject, way, rig_scaled(rig, GAMES_AT_ONCE), actions);
		load_run(cases[i].load, window, NO_LIMIT);
	}
	for (size_t through = 2 * window; through <= actions; through += window) {
		for (size_t i = 0; i < COUNT_OF(cases); i++) {
			struct usage each = load_run(cases[i].load, through, NO_LIMIT).each;

			cases[i].cpu_seconds +=
				(each.daemon_seconds + each.database_seconds) / ROUNDS;
		}
	}
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		figure(cases[i].figure, 1000 * cases[i].cpu_seconds);
		played += load_played(cases[i].load);
	}
	subject_check(subject, COUNT_ORDERS, played);
	subject_close(subject);
}
