/*
 * A set-up's text as sections of settings, each with its line. GKeyFile would not do: it minds
 * letter case, has no values of several lines, and does not say on which line a setting stands.
 */
#ifndef TURNPOST_GAMES_MAFIA_SETUP_OUTLINE_H
#define TURNPOST_GAMES_MAFIA_SETUP_OUTLINE_H

#include "games/mafia/terms.h"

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
	PART_KINDS
};

struct setting {
	const char *key, *value;
	int line;
};

struct part {
	enum part_kind kind;
	const char *name, *folded;
	int line;
	LIST_OF(struct setting) settings;
};

/* It keeps the first fault that is found, so those who read it need not stop at each. */
struct outline {
	struct arena *arena;
	LIST_OF(struct part) parts[PART_KINDS]; /* there is one of GAME */
	const struct message *fault;
};

struct outline mf_outline(struct arena *arena, const char *text);

void mf_fault(struct outline *outline, int line, const struct message *cause);
#define FAULT(outline, line, ...) mf_fault(outline, line, MESSAGE((outline)->arena, __VA_ARGS__))

/* Returns NULL if the part has no such setting. */
const struct setting *mf_setting(const struct part *part, const char *key);
/* The line of the setting, or else of the part's heading. */
int mf_line(const struct part *part, const char *key);

/* The place of the part among those of its kind, or -1. */
int mf_find_part(const struct outline *outline, enum part_kind kind, const char *name);
/* The same, but it is a fault on this line if there is none, and 0 is returned. */
int mf_need_part(struct outline *outline, enum part_kind kind, const char *name, int line);

#endif
