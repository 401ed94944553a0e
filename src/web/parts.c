#include "web/parts.h"

const char *part_word(enum role role)
{
	static const char *const words[] = {
		[ROLE_PLAYER] = "player", [ROLE_MASTER] = "master", [ROLE_WATCHER] = "watcher"};

	return words[role];
}

bool part_open(struct exchange *exchange)
{
	/* Starting from the person's own games, an outsider never locks or loads another. */
	struct game_entries entries =
		parts_in_game(exchange->visit->db, exchange->person->id, exchange->word);
	const char *wanted = exchange_query(exchange, "as");
	const struct game_entry *best = NULL;

	FOR_EACH (entry, entries)
		if ((!wanted || text_equal(wanted, part_word(entry->role))) &&
		    (!best || entry->role < best->role))
			best = entry;
	if (best)
		exchange->table = table_open(exchange->visit, best->game_id);
	if (best && exchange->table)
		exchange->member = table_part_of(exchange->table, exchange->person->id, best->role);
	return exchange->member != NULL;
}
