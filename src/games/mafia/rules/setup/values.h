/* The value of a part's setting, or its default. A wrong value becomes the ini's fault. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_VALUES_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_VALUES_H

#include "games/mafia/rules/setup/setup.h"

struct source {
	struct ini *ini;
	const struct part *part;
	struct mf_setup *setup;
};

/* Says that the setting is missing or wrong, and what it takes. */
void mf_wants(const struct source *source, const char *key, const char *takes);

/* NULL if it is not set. */
const char *mf_text(const struct source *source, const char *key);
/* A negative `usual` makes the setting required. */
int mf_one_of(const struct source *source, const char *key, const char *const *words, int usual);
bool mf_flag(const struct source *source, const char *key, bool usual);
int mf_amount(const struct source *source, const char *key, int most, int usual);
/* A list of these words, as a set. */
set_t mf_some_of(const struct source *source, const char *key, const char *const *words);
/* In seconds, or 0. */
int64_t mf_period(const struct source *source, const char *key);

/* The names in a list, of which "none" has none. */
struct strings mf_names(struct arena *arena, const struct part *part, const char *key);
set_t mf_parts(const struct source *source, const char *key, enum part_kind kind);
/* The roles that a list of roles and teams stands for. Every role must have its team by now. */
set_t mf_roles(const struct source *source, const char *key, const char *list);

#endif
