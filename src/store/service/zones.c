#include "store/service/zones.h"

#include "store/db/query.h"

struct zone_uses zones_in_use(struct db *db)
{
	struct zone_uses uses = {0};
	struct rows rows = QUERY(
		db, "SELECT zone, string_agg(name, ', ' ORDER BY name), count(*) - count(name) FROM"
		    " (SELECT substring(settings FROM '(?n)^zone = (.+)$') AS zone, name FROM game"
		    "  WHERE stage <> 'over' UNION ALL SELECT zone, NULL FROM person) AS chosen"
		    " WHERE zone IS NOT NULL GROUP BY zone ORDER BY zone");

	while (rows_next(&rows)) {
		struct zone_use use = {read_text(&rows)};

		use.games = read_text(&rows);
		use.people = read_number(&rows);
		PUSH(db->arena, uses, use);
	}
	return uses;
}
