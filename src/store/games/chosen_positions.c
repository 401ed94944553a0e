#include "store/games/chosen_positions.h"

#include "store/db/query.h"

void chosen_position_add(struct db *db, int64_t game_id, const char *facts)
{
	QUERY(db, "INSERT INTO chosen_position VALUES ($1, $2)", ID(game_id), TEXT(facts));
}

const char *chosen_position_load(struct db *db, int64_t game_id)
{
	struct rows rows =
		QUERY(db, "SELECT facts FROM chosen_position WHERE game_id = $1", ID(game_id));

	return rows_next(&rows) ? read_text(&rows) : NULL;
}
