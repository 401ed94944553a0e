/* Matches of Mafia, and casts drawn from its whole library of roles and modifiers. */
#ifndef TURNPOST_TESTS_GAMES_RANDOM_CAST_H
#define TURNPOST_TESTS_GAMES_RANDOM_CAST_H

#include "games/mafia/view.h"
#include "referee/match.h"

/* The terms are those of a referee's `game` line, and must be sound. */
struct match mafia_started(struct arena *arena, const char *terms);
const struct mf_view *mafia_view(const struct match *match, viewer_t viewer);

/* The library's, in an order that is mixed but always the same. */
struct strings library_roles(struct arena *arena);

/* An entry for each of these roles, with a team and perhaps a modifier that fits it. */
struct strings random_cast(struct arena *arena, struct strings roles, struct stream *stream);

#endif
