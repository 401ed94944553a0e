/* Removing a game, or a person, from every table. */
#ifndef TURNPOST_STORE_SERVICE_ERASING_H
#define TURNPOST_STORE_SERVICE_ERASING_H

#include "store/db/db.h"

/* Removes all of a game. A last mail that is still queued goes out. */
void erase_game(struct db *db, int64_t game_id);

/* The registered addresses and aliases of these people. */
struct strings addresses_of_people(struct db *db, struct ids people);

/*
 * Removes their mail and all that lets them in, and blanks the addresses wherever they were written
 * down, but in records. Returns the names of the games whose record or position holds one.
 */
struct strings erase_people(struct db *db, struct ids people, struct strings addresses);

#endif
