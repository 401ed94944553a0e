/* Mafia's side of games/api/builder.h. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_BUILDER_BUILDER_H
#define TURNPOST_GAMES_MAFIA_RULES_BUILDER_BUILDER_H

#include "games/api/builder.h"
#include "games/mafia/rules/setup/library.h"
#include "games/mafia/rules/setup/setup.h"

extern const struct game_builder mf_builder;

/* palette.c */
/* The newest, with no set-up laid over it. Its faults are its own. */
struct library mf_bare_library(struct arena *arena);
struct palette mf_palette(struct arena *arena);

/* rows.c */
struct cast_rows mf_cast_rows(struct arena *arena, const char *cast);
const char *mf_edit_cast(struct arena *arena, const char *cast, struct cast_edit edit);

/* advice.c */
const struct message *mf_role_label(struct arena *arena, const struct mf_setup *setup, int role);
/* `counts` has the number of players with each role. */
struct messages mf_cast_hints(struct arena *arena, const struct mf_setup *setup,
			      const int counts[MAX_PARTS]);
struct messages mf_bot_limits(struct arena *arena, const struct mf_setup *setup);

#endif
