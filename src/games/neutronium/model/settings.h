/* The races and variant cards, and what the game master's options fix. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_MODEL_SETTINGS_H
#define TURNPOST_GAMES_NEUTRONIUM_MODEL_SETTINGS_H

#include "games/api/view.h"
#include "model/options.h"

#define MIN_PLAYERS 2
#define MAX_PLAYERS 4
#define LAST_UNIVERSE 13

enum race {
	MITO,
	TERANO,
	IIT,
	ASTERS,
	RACES,
};

enum variant {
	BASIC_COMBAT,
	TERRAIN,
	MOMENTUM,
	STACK,
	DIPLOMACY,
	VARIANTS,
};

struct nt_term {
	const char *word;          /* in facts and options */
	const char *name, *effect; /* message ids */
};

extern const struct nt_term nt_races[RACES], nt_variants[VARIANTS];

/* Returns the index of the term with this word, or -1. */
int nt_term_find(const struct nt_term *terms, int count, const char *word);

struct settings {
	int seats;
	unsigned universes; /* a bit for each one played */
	int funds[RACES];
	int army_cost, port_cost, research_cost, port_bonus, toll;
};

extern const struct option_spec nt_options[];

/* Returns NULL, or what is wrong with `races` or `universes`. */
MUST_CHECK const struct message *nt_check_setup(struct arena *arena,
						const struct game_setup *setup);
struct settings nt_settings(struct arena *arena, const struct game_setup *setup);
/* Fills in the race of each seat, from index 0. Fails unless the option gives them all. */
MUST_CHECK bool nt_chosen_races(struct arena *arena, const struct game_setup *setup,
				int races[RACES]);

/* The first universe of the campaign above this number, or 0. */
int nt_universe_after(const struct settings *settings, int universe);
/* How many universes of the campaign are at or below this number. */
int nt_universes_through(const struct settings *settings, int universe);

#endif
