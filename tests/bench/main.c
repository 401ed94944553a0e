/* The benchmark. doc/developers/benchmark.md is its manual. */
#include <glib.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/arguments.h"
#include "figures.h"
#include "parts.h"

#define EXIT_USAGE 2

static const struct part {
	const char *name;
	void (*measure)(const struct rig *rig);
} parts[] = {
	{"floor", measure_floor},
	{"peer", measure_peer},
	{"api", measure_api},
	{"turns", measure_turns},
	{"burst", measure_burst},
	{"games", measure_games},
	{"history", measure_history},
	{"soak", measure_soak},
	{"moves", measure_moves},
	{"diplomacy", measure_diplomacy},
	{"scripts", measure_scripts},
	{"neighbour", measure_neighbour},
	{"posts", measure_posts},
	{"talk", measure_talk},
	{"engine", measure_engine},
	{"phases", measure_phases},
	{"engine_age", measure_engine_age},
};

static const struct ratio {
	const char *name, *over, *under;
} ratios[] = {
	{"api_vs_peer", "api_per_second", "peer_per_second"},
	{"api_vs_floor", "api_per_second", "floor_per_second"},
	{"api_p99_vs_peer", "api_p99_ms", "peer_p99_ms"},
	{"turns_vs_peer", "turns_per_second", "peer_per_second"},
	{"burst_vs_floor", "burst_per_second", "floor_per_second"},
	{"burst_api_p99_vs_usual", "burst_api_p99_ms", "burst_api_usual_p99_ms"},
	{"games_cost_ratio", "few_games_per_second", "many_games_per_second"},
	{"history_cost_ratio", "short_history_per_second", "long_history_per_second"},
	{"neighbour_ratio", "neighbour_flooded_ms", "neighbour_alone_ms"},
	{"neighbour_p95_ratio", "neighbour_flooded_p95_ms", "neighbour_alone_p95_ms"},
	{"engine_memory_ratio", "engine_many_seats_memory_mb", "engine_few_seats_memory_mb"},
	{"engine_age_ratio", "engine_late_turn_ms", "engine_early_turn_ms"},
	{"script_sheet_ratio", "script_sheet_cpu_ms", "compiled_sheet_cpu_ms"},
	{"script_turn_ratio", "script_turn_cpu_ms", "compiled_turn_cpu_ms"},
	{"memory_vs_peer", "memory_mb", "peer_memory_mb"},
	{"soak_memory_ratio", "soak_late_memory_mb", "soak_early_memory_mb"},
};

static struct strings part_names(struct arena *arena)
{
	struct strings names = {0};

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		PUSH(arena, names, parts[i].name);
	return names;
}

static const char *own_path(struct arena *arena, char *given, const char *otherwise)
{
	char *path = g_canonicalize_filename(given ? given : otherwise, NULL);

	g_free(given);
	return arena_adopt(arena, path, g_free);
}

/* Leaves the parts that were named in argv. */
static bool read_options(int *argc, char ***argv, struct rig *rig)
{
	char *program = NULL, *baselines = NULL, *modules = NULL;
	const GOptionEntry entries[] = {
		{"scale", 0, 0, G_OPTION_ARG_DOUBLE, &rig->scale,
		 "multiplies every length of time and number of games", "1"},
		{"program", 0, 0, G_OPTION_ARG_FILENAME, &program, "the program to measure",
		 "turnpost"},
		{"baselines", 0, 0, G_OPTION_ARG_FILENAME, &baselines, "the baselines' sources",
		 "tests/bench/baselines"},
		{"modules", 0, 0, G_OPTION_ARG_FILENAME, &modules, "where npm puts boardgame.io",
		 "tests/bench/peer"},
		{0},
	};
	struct arena *arena = rig->arena;
	const char *names = strings_join(arena, part_names(arena), " ");
	GOptionContext *context = g_option_context_new("[PART]...");

	g_option_context_set_summary(context, text_format(arena, "Parts: %s", names));
	g_option_context_add_main_entries(context, entries, NULL);

	bool is_sound = g_option_context_parse(context, argc, argv, NULL) && rig->scale >= 0.001 &&
			rig->scale <= 2;

	g_option_context_free(context);
	rig->program = own_path(arena, program, "turnpost");
	rig->baselines = own_path(arena, baselines, "tests/bench/baselines");
	rig->modules = own_path(arena, modules, "tests/bench/peer");
	for (int i = 1; i < *argc; i++)
		is_sound &= strings_contain(part_names(arena), (*argv)[i]);
	if (!is_sound)
		fprintf(stderr, "usage: turnpost-bench [--scale 0.001 to 2] [PART]...\nParts: %s\n",
			names);
	return is_sound;
}

int main(int argc, char **argv)
{
	static struct rig rig = {.scale = 1};

	rig.arena = arena_new();
	if (sodium_init() < 0 || !read_options(&argc, &argv, &rig))
		return EXIT_USAGE;
	signal(SIGPIPE, SIG_IGN);
	rig_open(&rig);
	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (argc == 1 || g_strv_contains((const char *const *)argv + 1, parts[i].name))
			parts[i].measure(&rig);
	figure_greater("memory_mb", "api_memory_mb", "turns_memory_mb");
	for (size_t i = 0; i < COUNT_OF(ratios); i++)
		figure_ratio(ratios[i].name, ratios[i].over, ratios[i].under);
	rig_close();
	return EXIT_SUCCESS;
}
