#include "games/neutronium/model/settings.h"

#define MAX_AMOUNT 1000
#define LONGEST_LIST 60

const struct nt_term nt_races[RACES] = {
	[MITO] = {"mito", "neutronium.race.mito", "neutronium.gift.mito"},
	[TERANO] = {"terano", "neutronium.race.terano", "neutronium.gift.terano"},
	[IIT] = {"iit", "neutronium.race.iit", "neutronium.gift.iit"},
	[ASTERS] = {"asters", "neutronium.race.asters", "neutronium.gift.asters"},
};

const struct nt_term nt_variants[VARIANTS] = {
	[BASIC_COMBAT] = {NULL, "neutronium.variant.basic", "neutronium.effect.basic"},
	[TERRAIN] = {"terrain", "neutronium.variant.terrain", "neutronium.effect.terrain"},
	[MOMENTUM] = {"momentum", "neutronium.variant.momentum", "neutronium.effect.momentum"},
	[STACK] = {"stack", "neutronium.variant.stack", "neutronium.effect.stack"},
	[DIPLOMACY] = {"diplomacy", "neutronium.variant.diplomacy", "neutronium.effect.diplomacy"},
};

const struct option_spec nt_options[] = {
	{"universes", OPTION_TEXT, "1,4,6,7", 0, LONGEST_LIST,
	 .help = "neutronium.option.universes"},
	{"races", OPTION_TEXT, NULL, 0, LONGEST_LIST, .help = "neutronium.option.races"},
	{"mito-funds", OPTION_NUMBER, "5", 0, MAX_AMOUNT, .help = "neutronium.option.mito-funds"},
	{"terano-funds", OPTION_NUMBER, "14", 0, MAX_AMOUNT,
	 .help = "neutronium.option.terano-funds"},
	{"iit-funds", OPTION_NUMBER, "11", 0, MAX_AMOUNT, .help = "neutronium.option.iit-funds"},
	{"asters-funds", OPTION_NUMBER, "10", 0, MAX_AMOUNT,
	 .help = "neutronium.option.asters-funds"},
	{"army-cost", OPTION_NUMBER, "2", 0, MAX_AMOUNT, .help = "neutronium.option.army-cost"},
	{"port-cost", OPTION_NUMBER, "5", 0, MAX_AMOUNT, .help = "neutronium.option.port-cost"},
	{"research-cost", OPTION_NUMBER, "6", 0, MAX_AMOUNT,
	 .help = "neutronium.option.research-cost"},
	{"port-bonus", OPTION_NUMBER, "1", 0, MAX_AMOUNT, .help = "neutronium.option.port-bonus"},
	{"toll", OPTION_NUMBER, "1", 0, MAX_AMOUNT, .help = "neutronium.option.toll"},
	{0},
};

int nt_term_find(const struct nt_term *terms, int count, const char *word)
{
	for (int i = 0; i < count; i++)
		if (text_equal(terms[i].word, word))
			return i;
	return -1;
}

static struct strings listed(struct arena *arena, const struct game_setup *setup, const char *name)
{
	const char *value = facts_get(&setup->options, name);

	return value ? text_split(arena, value, ',') : (struct strings){0};
}

/* Returns 0 for a bad list. */
static unsigned chosen_universes(struct arena *arena, const struct game_setup *setup)
{
	struct strings words = listed(arena, setup, "universes");
	unsigned universes = 0;
	int64_t last = 0;

	FOR_EACH (word, words) {
		if (!text_number(text_trim(arena, *word), last + 1, LAST_UNIVERSE, &last))
			return 0;
		universes |= 1U << last;
	}
	return universes;
}

bool nt_chosen_races(struct arena *arena, const struct game_setup *setup, int races[RACES])
{
	struct strings words = listed(arena, setup, "races");
	bool taken[RACES] = {0};

	if (words.count != (size_t)setup->seats)
		return false;
	FOR_EACH (word, words) {
		const char *name = text_trim(arena, *word);
		int race = text_equal(name, "mi-to") ? MITO : nt_term_find(nt_races, RACES, name);

		if (race < 0 || taken[race])
			return false;
		taken[race] = true;
		*races++ = race;
	}
	return true;
}

const struct message *nt_check_setup(struct arena *arena, const struct game_setup *setup)
{
	int races[RACES];

	if (!chosen_universes(arena, setup))
		return MESSAGE(arena, "neutronium.setup.universes");
	if (facts_get(&setup->options, "races") && !nt_chosen_races(arena, setup, races))
		return MESSAGE(arena, "neutronium.setup.races");
	return NULL;
}

struct settings nt_settings(struct arena *arena, const struct game_setup *setup)
{
	const struct facts *options = &setup->options;
	struct settings settings = {
		.seats = setup->seats,
		.universes = chosen_universes(arena, setup),
		.army_cost = option_number(options, "army-cost", 0),
		.port_cost = option_number(options, "port-cost", 0),
		.research_cost = option_number(options, "research-cost", 0),
		.port_bonus = option_number(options, "port-bonus", 0),
		.toll = option_number(options, "toll", 0),
	};

	for (enum race race = 0; race < RACES; race++)
		settings.funds[race] = option_number(
			options, text_format(arena, "%s-funds", nt_races[race].word), 0);
	return settings;
}

int nt_universe_after(const struct settings *settings, int universe)
{
	while (++universe <= LAST_UNIVERSE)
		if (settings->universes & (1U << universe))
			return universe;
	return 0;
}

int nt_universes_through(const struct settings *settings, int universe)
{
	return __builtin_popcount(settings->universes & ((2U << universe) - 1));
}
