/* What a restore does to the whole service: the backup cannot know what was revoked after it. */
#ifndef TURNPOST_STORE_SERVICE_RESTORES_H
#define TURNPOST_STORE_SERVICE_RESTORES_H

#include "store/db/db.h"

/*
 * Ends all tokens, sign-ins and questions, and the right of aliases to sign in. Voids the queued
 * mail of running games, and sets those who were to get it back to having been told nothing.
 */
void restore_end_access(struct db *db, instant_t backup_made_at);

/* When the backup was made that the service was last restored from, or 0. */
instant_t restore_backup_time(struct db *db);
/* Whether one of this person's games still awaits its master's review. */
bool restore_holds_game_of(struct db *db, int64_t person_id);

#endif
