/* Texts that wait for their writers to say where they go. Each belongs to one reply route. */
#ifndef TURNPOST_STORE_GAMES_DRAFTS_H
#define TURNPOST_STORE_GAMES_DRAFTS_H

#include "store/db/db.h"

void draft_add(struct db *db, int64_t member_id, int64_t route, const char *content,
	       instant_t expires_at);
/* NULL if there is none, or it has expired. */
const char *draft_load(struct db *db, int64_t member_id, int64_t route);
void draft_remove(struct db *db, int64_t member_id, int64_t route);

#endif
