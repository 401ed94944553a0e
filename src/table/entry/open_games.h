/* The games that anyone may join. */
#ifndef TURNPOST_TABLE_ENTRY_OPEN_GAMES_H
#define TURNPOST_TABLE_ENTRY_OPEN_GAMES_H

#include "table/core/table.h"

struct open_games {
	struct game_entries entries; /* a page that is not the last may still have none */
	bool has_more;
};

/*
 * One page, from 1, of the open games that have not started, take a new player, or want one for a
 * `vacant` seat. Those that have not started may be full. It locks none of them.
 */
struct open_games open_games_page(struct transaction *transaction, int64_t page);

#endif
