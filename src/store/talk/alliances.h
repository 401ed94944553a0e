/* Channels that a game master or the players have made. */
#ifndef TURNPOST_STORE_GAMES_ALLIANCES_H
#define TURNPOST_STORE_GAMES_ALLIANCES_H

#include "base/seat.h"
#include "store/db/db.h"

struct alliance {
	const char *conversation;
	const char *name;
	const char *founder; /* a nickname; NULL for a game master */
	audience_t members, invited;
};

NAMED_LIST(alliances, struct alliance);

/* Fails if the game has ever had one with that conversation. */
MUST_CHECK bool alliance_add(struct db *db, int64_t game_id, const struct alliance *alliance);
void alliance_save(struct db *db, int64_t game_id, const struct alliance *alliance);

/* Those that have or have invited a seat which `hearing` meets, by their conversations. */
struct alliances alliances_load(struct db *db, int64_t game_id, audience_t hearing);

#endif
