/* What a game asks of those who come in: how many it takes, and at what pace. */
#ifndef TURNPOST_TABLE_LETTERS_TERMS_H
#define TURNPOST_TABLE_LETTERS_TERMS_H

#include "games/api/outline.h"
#include "table/core/table.h"

struct outline table_outline(const struct table *table);

/* How many players a lobby lets in. Anyone may know it. */
int terms_room(const struct game *game, const struct outline *outline);

/* Sentences that anyone may read. `settings` are the platform's options. */
const struct message *terms_size(struct arena *arena, const struct outline *outline);

/* Of anonymity and press. NULL if both are as in most games. */
const struct message *terms_talk(struct arena *arena, const struct game *game,
				 const struct facts *settings);
/* The pace and that, for one who thinks of coming in. */
const struct message *terms_of_play(struct arena *arena, const struct game *game,
				    const struct outline *outline, const struct facts *settings);

#endif
