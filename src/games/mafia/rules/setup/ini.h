/*
 * A set-up's text as sections of settings, each with its line. GKeyFile would not do: it minds
 * letter case, has no values of several lines, and does not say on which line a setting stands.
 */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_INI_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_INI_H

#include "games/mafia/model/ability.h"

/* Of each kind. */
#define MAX_PARTS 30

enum part_kind {
	GAME,
	TEAM,
	ROLE,
	CHANNEL,
	ABILITY,
	PHASE,
	BALLOT,
	VARIANT,
	PART_KINDS
};

struct setting {
	const char *key, *value;
	int line;
};

/* One of the roles that an entry of a cast puts together. */
struct component {
	const struct part *part;
	struct modifiers modifiers;
};

struct part {
	enum part_kind kind;
	const char *name, *folded;
	int line;
	LIST_OF(struct setting) settings;
	struct strings aliases; /* the folded names of what it is like or is made of */
	/* Of a role that a cast has put together. */
	const char *title;
	LIST_OF(struct component) components;
};

/* It keeps the first fault that is found, so those who read it need not stop at each. */
struct ini {
	struct arena *arena;
	LIST_OF(struct part) parts[PART_KINDS]; /* there is one of GAME */
	const struct message *fault;
	const struct message
		*doubt; /* the first line that can be read, but hardly as it was meant */
};

extern const char *const mf_part_kinds[];

struct ini mf_read_ini(struct arena *arena, const char *text);
/* It is a fault if there is a setting that only natural resolution gives a meaning. */
void mf_refuse_natural_settings(struct ini *ini);

/* Line 0 stands for an option of the game. */
void mf_fault(struct ini *ini, int line, const struct message *cause);
void mf_doubt(struct ini *ini, int line, const struct message *cause);
#define FAULT(ini, line, ...) mf_fault(ini, line, MESSAGE((ini)->arena, __VA_ARGS__))

/* Returns NULL if the part has no such setting. */
const struct setting *mf_setting(const struct part *part, const char *key);
/* The line of the setting, or else of the part's heading. */
int mf_line(const struct part *part, const char *key);

/* The place of the part among those of its kind, or -1. */
int mf_find_part(const struct ini *ini, enum part_kind kind, const char *name);
/* The same, but it is a fault on this line if there is none, and 0 is returned. */
int mf_need_part(struct ini *ini, enum part_kind kind, const char *name, int line);

#endif
