/* The games' rulebooks, which are compiled into the program. */
#ifndef TURNPOST_I18N_RULEBOOK_H
#define TURNPOST_I18N_RULEBOOK_H

#include "base/assets.h"

/* A game's rulebook, in the language in use if it has been translated. NULL if there is none. */
const struct asset *rulebook_find(struct arena *arena, const char *game);

#endif
