/*
 * A set-up, read and checked. doc/moderating.md has its format. It is a secret of the rules half:
 * a view holds only those pieces of it that its viewer may know.
 */
#ifndef TURNPOST_GAMES_MAFIA_SETUP_PLAN_H
#define TURNPOST_GAMES_MAFIA_SETUP_PLAN_H

#include "games/mafia/setup/outline.h"

#define EVERY_ROLE FULL_SET
#define MAX_ROUNDS 100
#define STEPS (KILL + 1)

struct team {
	const char *name;
	enum goal goal;
	set_t rivals;               /* the roles that must be dead, for WITHOUT */
	struct strings rival_names; /* as the set-up lists them */
};

struct role {
	const char *name, *text;
	int team, seems;
	/* So many in all, or so many for every `per` players; 0 for all who are left. */
	int count, per;
	int line; /* of the count */
	set_t knows, abilities;
	enum exposure on_death;
};

struct talk_channel {
	const char *name;
	set_t members;
};

struct ability {
	const char *name, *text;
	enum effect effect;
	set_t phases;
	int uses; /* 0 for any number */
	bool on_self;
	enum exposure learns;
};

struct phase {
	const char *name, *text;
	int64_t period;
	bool reviewed, discreet;
};

struct ballot {
	const char *name, *question;
	set_t phases;
	set_t voters, among; /* roles; with fewer voters than EVERY_ROLE it is private */
	struct strings answers;
	bool allows_nobody, secret, needs_majority, ends_phase;
	enum tie tie;
	enum result result;
	int weights[MAX_PARTS]; /* by role */
};

struct plan {
	const char *title, *text;
	bool shipped, has_roles, lists_roles, needs_moderator;
	enum effect order[STEPS];
	int rounds;
	int team_count, role_count, channel_count, ability_count, phase_count, ballot_count;
	struct team teams[MAX_PARTS];
	struct role roles[MAX_PARTS];
	struct talk_channel channels[MAX_PARTS];
	struct ability abilities[MAX_PARTS];
	struct phase phases[MAX_PARTS];
	struct ballot ballots[MAX_PARTS];
};

/* Returns NULL, or the line at fault and the cause. */
MUST_CHECK const struct message *mf_plan_read(struct arena *arena, const char *text,
					      struct plan *plan);

/* Gives how many of each role these players have. Returns NULL, or why they do not fit. */
MUST_CHECK const struct message *mf_plan_counts(struct arena *arena, const struct plan *plan,
						int seats, int counts[MAX_PARTS]);

/* A ballot with all its defaults, open to everyone in every phase. */
struct ballot mf_plain_ballot(const char *name);

#endif
