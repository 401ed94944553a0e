#include "store/talk/widenings.h"

#include "store/db/query.h"

void widening_add(struct db *db, int64_t game_id, int64_t phase_id, struct widening widening)
{
	INSERT(db, "widening", "game_id, phase_id, say, team, moved, holder, silenced", ID(game_id),
	       NUMBER(phase_id), AUDIENCE(db, widening.say), AUDIENCE(db, widening.team),
	       AUDIENCE(db, widening.moved), AUDIENCE(db, widening.holder),
	       AUDIENCE(db, widening.silenced));
}

struct widening widenings_since(struct db *db, int64_t game_id, int64_t phase_id)
{
	struct widening all = {0};
	struct rows rows =
		QUERY(db,
		      "SELECT say, team, moved, holder, silenced FROM widening"
		      " WHERE game_id = $1 AND phase_id >="
		      " (SELECT coalesce(max(id), 0) FROM phase WHERE game_id = $1 AND id <= $2)",
		      ID(game_id), NUMBER(phase_id));

	while (rows_next(&rows)) {
		all.say = audience_union(all.say, read_audience(&rows));
		all.team = audience_union(all.team, read_audience(&rows));
		all.moved = audience_union(all.moved, read_audience(&rows));
		all.holder = audience_union(all.holder, read_audience(&rows));
		all.silenced = audience_union(all.silenced, read_audience(&rows));
	}
	return all;
}
