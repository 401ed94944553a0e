#include "referee/check/check.h"

#include <inttypes.h>

#include "referee/check/coverage.h"
#include "referee/check/playing.h"
#include "referee/check/wording.h"

#define GAMES_OF_EACH_KIND 4
/* More games that break down in a row would only show the same faults again. */
#define MOST_BREAKDOWNS 8
#define GAMES_IN_THE_TIME 3

/* A number of players, with perhaps one option that is not at its default. */
struct variant {
	struct strings words;
	bool may_be_long;
};

NAMED_LIST(variants, struct variant);

static bool is_given(struct arena *arena, struct strings terms, const char *name)
{
	FOR_EACH (term, terms)
		if (text_starts(*term, text_format(arena, "%s=", name)))
			return true;
	return false;
}

static struct variant variant_of(struct arena *arena, const struct check_plan *plan, int seats,
				 const char *option)
{
	struct variant variant = {0};

	if (!is_given(arena, plan->terms, "players"))
		PUSH(arena, variant.words, text_format(arena, "players=%d", seats));
	if (option)
		PUSH(arena, variant.words, option);
	FOR_EACH (term, plan->terms)
		PUSH(arena, variant.words, *term);
	return variant;
}

static void add_option_variants(struct arena *arena, const struct check_plan *plan,
				const struct option_spec *spec, struct variants *variants)
{
	struct strings values = text_words(
		arena, spec->kind == OPTION_WORD
			       ? spec->words
			       : text_format(arena, "%" PRId64 " %" PRId64, spec->min, spec->max));

	FOR_EACH (value, values) {
		struct variant variant =
			variant_of(arena, plan, plan->game->demo_seats,
				   text_format(arena, "%s=%s", spec->name, *value));

		variant.may_be_long = spec->kind == OPTION_NUMBER;
		if (!text_equal(*value, spec->fallback))
			PUSH(arena, *variants, variant);
	}
}

/* The extremes come first, in case the time runs out. */
static struct variants variants_of(struct arena *arena, const struct check_plan *plan)
{
	const struct game *game = plan->game;
	int most = is_given(arena, plan->terms, "players") ? game->min_seats : game->max_seats;
	struct variants variants = {0};

	PUSH(arena, variants, variant_of(arena, plan, game->min_seats, NULL));
	if (most > game->min_seats)
		PUSH(arena, variants, variant_of(arena, plan, most, NULL));
	for (const struct option_spec *spec = game->options; spec->name; spec++)
		if (spec->kind != OPTION_FIXED && !is_given(arena, plan->terms, spec->name))
			add_option_variants(arena, plan, spec, &variants);
	for (int seats = game->min_seats + 1; seats < most; seats++)
		PUSH(arena, variants, variant_of(arena, plan, seats, NULL));
	return variants;
}

static const struct message *plan_game(struct arena *arena, const struct check_plan *plan,
				       struct variants variants, size_t number,
				       struct game_plan *game_plan)
{
	static const enum style styles[] = {STYLE_MIXED, STYLE_BOT,    STYLE_RANDOM, STYLE_SILENT,
					    STYLE_MIXED, STYLE_RANDOM, STYLE_BOT,    STYLE_MIXED};
	size_t index = number % variants.count;
	struct variant variant = variants.items[index];
	struct strings words = {0};
	const struct message *wrong =
		match_setup_for(arena, plan->game, NULL, variant.words, &game_plan->setup);

	if (wrong || (wrong = game_check_setup(arena, plan->game, &game_plan->setup.setup)))
		return wrong;
	game_plan->setup.seed += MIN((int64_t)number, INT64_MAX - game_plan->setup.seed);
	FOR_EACH (word, variant.words)
		if (!text_starts(*word, "seed="))
			PUSH(arena, words, *word);
	game_plan->terms = text_format(arena, "%s seed=%" PRId64, strings_join(arena, words, " "),
				       game_plan->setup.seed);
	game_plan->style = styles[(index + number / variants.count) % COUNT_OF(styles)];
	game_plan->may_be_long = variant.may_be_long;
	return NULL;
}

static void free_tallies(void *tallies)
{
	g_hash_table_unref(tallies);
}

const struct message *check_script(struct arena *arena, const struct check_plan *plan,
				   struct check_report *report)
{
	struct check *check = &report->check;
	struct variants variants = variants_of(arena, plan);
	int64_t usual = MAX(USUAL_CHECKED_GAMES, GAMES_OF_EACH_KIND * (int64_t)variants.count);
	double stop_at = processor_seconds() + plan->seconds;
	int breakdowns = 0;
	bool is_whole = true;

	*report = (struct check_report){
		{arena, plan->game, script_of_views(plan->game->views), plan->path, plan->files,
		 .tallies = arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
					free_tallies)},
		plan->games ? plan->games : usual};
	if (!inspect_clashes(check))
		return NULL;
	while (report->games < report->planned && processor_seconds() < stop_at &&
	       breakdowns < MOST_BREAKDOWNS && !tally_of(check, "failure", "slow")) {
		struct game_plan game_plan = {
			.stop_at = MIN(stop_at,
				       processor_seconds() + plan->seconds / GAMES_IN_THE_TIME)};
		const struct message *wrong =
			plan_game(arena, plan, variants, (size_t)report->games++, &game_plan);

		if (wrong)
			return wrong;

		enum ending ending = play_and_inspect(check, &game_plan);

		report->ended += ending == ENDED_BY_RULES;
		breakdowns = ending == ENDED_BY_FAULT ? breakdowns + 1 : 0;
		is_whole &= ending != ENDED_BY_FAULT && ending != ENDED_FOR_TIME;
	}
	report->phases = tally_of(check, "made", "phases");
	report->twins = tally_of(check, "made", "twins");
	if (!report->ended && !findings_count(check, WEIGHT_FAULT))
		finding_add(check, WEIGHT_NOTE, "unended", NULL,
			    MESSAGE(arena, "checker.none-ended"));
	if (report->ended || !findings_count(check, WEIGHT_FAULT))
		inspect_coverage(check, is_whole && report->games >= usual && !plan->terms.count);
	inspect_translations(check);
	return NULL;
}
