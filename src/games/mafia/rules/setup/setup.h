/*
 * A set-up, read and checked. See doc/masters/setups.md. It is a secret of the rules half:
 * a view holds only those pieces of it that its viewer may know.
 */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_SETUP_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_SETUP_H

#include "games/mafia/rules/setup/ini.h"

#define EVERY_ROLE FULL_SET
#define MAX_ROUNDS 100
#define STEPS (KILL + 1)

/* The file's, and those that it takes from the library. */
#define MAX_ABILITIES 48

struct team {
	const char *name;
	struct conditions goal;
	set_t traits;
	set_t talks; /* the phases in which its channel is open */
	const struct ability *abilities[MAX_ABILITIES]; /* by index; NULL where it lacks one */
};

struct role {
	const char *name, *text;
	const char *title;     /* from a cast: the name without the team */
	const char *bare_name; /* in lower case, with neither team nor modifiers */
	int team, seems, votes;
	set_t knows, traits;
	const struct ability
		*abilities[MAX_ABILITIES]; /* as for a team, with the role's modifiers */
	enum exposure on_death;
};

/* So many of a role in all, or so many for every `per` players; 0 for all who are left. */
struct share {
	int role, count, per;
};

/* One way to fill the seats. */
struct variant {
	const char *name; /* NULL if it is the only one */
	int line;
	LIST_OF(struct share) shares;
};

struct channel_spec {
	const char *name;
	set_t members, phases;
	enum exposure shows; /* of its members, to each other */
};

struct phase {
	const char *name, *text;
	int64_t period;
	bool reviewed, discreet, bars_talk, bars_whispers;
};

struct ballot {
	const char *name, *question;
	set_t phases;
	set_t voters, among; /* roles; with fewer voters than EVERY_ROLE it is private */
	struct strings answers;
	set_t decisive; /* as in struct poll */
	bool allows_nobody, secret, needs_majority, ends_phase;
	enum tie tie;
	enum result result;
	int weights[MAX_PARTS]; /* by role */
};

struct mf_setup {
	const char *title, *text;
	bool shipped, has_roles, lists_roles, needs_moderator, is_natural, deals_as_listed;
	const struct message *doubt; /* as in struct ini */
	enum effect order[STEPS];    /* unless it is natural */
	int rounds, first_phase;
	int rules_version; /* as in struct overrides */
	LIST_OF(struct variant) variants;
	int team_count, role_count, channel_count, ability_count, phase_count, ballot_count;
	struct team teams[MAX_PARTS];
	struct role roles[MAX_PARTS];
	struct channel_spec channels[MAX_PARTS];
	struct ability abilities[MAX_ABILITIES];
	struct phase phases[MAX_PARTS];
	struct ballot ballots[MAX_PARTS];
};

/* The game's options, which take the place of the file's settings. NULL leaves one as it is. */
struct overrides {
	const char *cast, *start, *deal, *roles, *on_death;
	int rules_version; /* of the game; 0 for the newest */
};

/* Returns NULL, or the line at fault and the cause. */
MUST_CHECK const struct message *mf_setup_read(struct arena *arena, const char *text,
					       struct overrides overrides, struct mf_setup *setup);

/* Gives the role of each seat from 0, as listed. Returns NULL, or why the players do not fit. */
MUST_CHECK const struct message *mf_fill_deck(struct arena *arena, const struct variant *variant,
					      int seats, int deck[MAX_SEATS]);

/* A ballot with all its defaults, open to everyone in every phase. */
struct ballot mf_plain_ballot(const char *name);

#endif
