#include "web/pages/membership.h"

#include "table/core/reading.h"
#include "table/play/restoring.h"

const char *part_word(enum role role)
{
	static const char *const words[] = {
		[ROLE_PLAYER] = "player", [ROLE_MASTER] = "master", [ROLE_WATCHER] = "watcher"};

	return words[role];
}

bool part_open_in(struct exchange *exchange, int64_t game_id)
{
	const char *wanted = exchange_query(exchange, "as");
	struct table *table = table_open(exchange->transaction, game_id);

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

void demo_change_sides(struct exchange *exchange)
{
	const struct demo *demo = exchange->site->demo;
	struct person *master =
		demo ? person_load(exchange->transaction->db, demo->master_id) : NULL;

	if (master)
		exchange->person = master;
}

bool part_open(struct exchange *exchange)
{
	if (text_equal(exchange_query(exchange, "as"), part_word(ROLE_MASTER)))
		demo_change_sides(exchange);

	/* Starting from the person's own games, an outsider never locks or loads another. */
	struct game_entries entries =
		parts_in_game(exchange->transaction->db, exchange->person->id, exchange->word);

	return entries.count && part_open_in(exchange, entries.items[0].game_id);
}

struct response respond_awaiting_review(struct exchange *exchange)
{
	return respond_problem(
		exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
		restore_notice(exchange->transaction, exchange->member->role == ROLE_MASTER));
}

struct response respond_unreadable(struct exchange *exchange)
{
	return respond_problem(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
			       table_unreadable(exchange->table));
}
