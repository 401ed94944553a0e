#include "web/parts.h"

const char *part_word(enum role role)
{
	static const char *const words[] = {
		[ROLE_PLAYER] = "player", [ROLE_MASTER] = "master", [ROLE_WATCHER] = "watcher"};

	return words[role];
}

bool part_open_in(struct exchange *exchange, int64_t game_id)
{
	const char *wanted = exchange_query(exchange, "as");
	struct table *table = table_open(exchange->visit, game_id);

	for (enum role role = ROLE_PLAYER; table && role <= ROLE_WATCHER; role++) {
		struct member *member = table_part_of(table, exchange->person->id, role);

		if (member && (!wanted || text_equal(wanted, part_word(role)))) {
			exchange->table = table;
			exchange->member = member;
			return true;
		}
	}
	return false;
}

bool part_open(struct exchange *exchange)
{
	/* Starting from the person's own games, an outsider never locks or loads another. */
	struct game_entries entries =
		parts_in_game(exchange->visit->db, exchange->person->id, exchange->word);

	return entries.count && part_open_in(exchange, entries.items[0].game_id);
}
