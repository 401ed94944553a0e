#include "store/talk/alliances.h"

#include "store/db/query.h"

bool alliance_add(struct db *db, int64_t game_id, const struct alliance *alliance)
{
	return first_number(QUERY(db,
				  "INSERT INTO alliance VALUES ($1, $2, $3, $4, $5, $6)"
				  " ON CONFLICT DO NOTHING RETURNING 1",
				  ID(game_id), TEXT(alliance->conversation), TEXT(alliance->name),
				  TEXT(alliance->founder), AUDIENCE(db, alliance->members),
				  AUDIENCE(db, alliance->invited)));
}

void alliance_save(struct db *db, int64_t game_id, const struct alliance *alliance)
{
	QUERY(db,
	      "UPDATE alliance SET members = $3, invited = $4"
	      " WHERE game_id = $1 AND conversation = $2",
	      ID(game_id), TEXT(alliance->conversation), AUDIENCE(db, alliance->members),
	      AUDIENCE(db, alliance->invited));
}

struct alliances alliances_load(struct db *db, int64_t game_id, audience_t hearing)
{
	struct alliances alliances = {0};
	struct rows rows = QUERY_AHEAD(
		db,
		"SELECT conversation, name, founder, members, invited FROM alliance WHERE game_id = $1"
		" AND (meets(members, $2) OR meets(invited, $2)) ORDER BY conversation",
		ID(game_id), AUDIENCE(db, hearing));

	while (rows_next(&rows)) {
		struct alliance alliance = {read_text(&rows)};

		alliance.name = read_text(&rows);
		alliance.founder = read_text(&rows);
		alliance.members = read_audience(&rows);
		alliance.invited = read_audience(&rows);
		PUSH(db->arena, alliances, alliance);
	}
	return alliances;
}
