#include "store/games/phase_history.h"

#include "store/db/query.h"
#include "store/games/heard_sql.h"

bool phase_history_find(struct db *db, int64_t game_id, int64_t number,
			struct phase_history_phase *phase)
{
	/* A phase stands unless a later one follows something older than it. */
	struct rows rows = QUERY(
		db,
		"SELECT own.id, min(later.id), count(later.id), own.id > min(coalesce(later.follows, 0))"
		" FILTER (WHERE later.id IS NOT NULL)"
		" FROM (SELECT id FROM phase WHERE game_id = $1 ORDER BY id OFFSET $2 LIMIT 1) AS own"
		" LEFT JOIN phase AS later ON game_id = $1 AND later.id > own.id GROUP BY own.id",
		ID(game_id), NUMBER(number - 1));

	if (!rows_next(&rows))
		return false;
	phase->id = read_number(&rows);
	phase->next_id = read_number(&rows);
	phase->later_phases = read_number(&rows);
	phase->is_undone = read_flag(&rows);
	return true;
}

const char *phase_history_snapshot(struct db *db, int64_t game_id, int64_t phase_id)
{
	struct rows rows = QUERY(db, "SELECT snapshot FROM phase WHERE game_id = $1 AND id = $2",
				 ID(game_id), NUMBER(phase_id));

	return rows_next(&rows) ? read_text(&rows) : NULL;
}

struct strings phase_history_snapshots(struct db *db, int64_t game_id, int64_t phase_id)
{
	struct rows rows = QUERY(
		db,
		"SELECT id, coalesce(follows, 0), snapshot FROM phase WHERE game_id = $1 ORDER BY id DESC",
		ID(game_id));
	struct strings snapshots = {0};

	while (rows_next(&rows)) {
		int64_t id = read_number(&rows), follows = read_number(&rows);
		const char *snapshot = read_text(&rows);

		if (id != phase_id)
			continue;
		PUSH(rows.arena, snapshots, snapshot);
		phase_id = follows;
	}
	return snapshots;
}

int64_t phase_history_phase_back(struct db *db, int64_t game_id, int phases)
{
	return first_number(QUERY(
		db, "SELECT id FROM phase WHERE game_id = $1 ORDER BY id DESC OFFSET $2 LIMIT 1",
		ID(game_id), NUMBER(phases)));
}

/* clang-format off */
#define SELECT_EVENTS \
	"SELECT number, message, audience, conversation IS NOT NULL FROM (" \
	NEWEST_POSTS("$4", "phase_id <= $3", "$6") " UNION ALL " \
	NEWEST_NEWS("$5", "phase_id BETWEEN $2 AND $3", "$7") ") AS event" \
	" WHERE phase_id >= $2 AND (conversation IS NULL OR number > $8) ORDER BY number"
/* clang-format on */

struct phase_history_events phase_history_events(struct db *db, struct phase_history_search search)
{
	struct rows rows = QUERY(db, SELECT_EVENTS, ID(search.game_id), NUMBER(search.first_phase),
				 NUMBER(search.last_phase), AUDIENCE(db, search.talk_hearing),
				 AUDIENCE(db, search.news_hearing), NUMBER(search.most_posts),
				 NUMBER(search.most_news), NUMBER(search.posts_after));
	struct phase_history_events events = {0};

	while (rows_next(&rows)) {
		struct phase_history_event event = {read_number(&rows)};

		event.message = message_from_store(rows.arena, read_text(&rows));
		event.audience = read_audience(&rows);
		event.is_talk = read_flag(&rows);
		PUSH(rows.arena, events, event);
	}
	return events;
}
