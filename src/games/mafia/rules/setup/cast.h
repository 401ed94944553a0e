/* A cast: "2 Mafia Goon, Town 1-shot Vigilante, 5 Vanilla Townie". */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_CAST_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_CAST_H

#include "games/mafia/rules/setup/library.h"
#include "games/mafia/rules/setup/setup.h"

/* Gives `whole` a role for each entry that is new to it. Faults go to the library's set-up. */
struct variant mf_read_cast(const struct library *library, const struct setting *cast,
			    struct ini *whole);

/* Takes "2", "1 per 4" or "rest" from the start of the words, if it is there. */
bool mf_take_count(struct strings *words, struct share *share);
/* Adds a share, unless it is a second rest. */
void mf_add_share(struct ini *ini, struct variant *variant, struct share share);

/* The part's setting `modifiers`. */
struct modifiers mf_read_modifiers(struct ini *ini, const struct part *part);

#endif
