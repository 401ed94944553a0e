#include "store/chronicle.h"

#include "store/query.h"

struct chronicle_phases chronicle_phases(struct db *db, int64_t game_id)
{
	/* A phase stands unless a later one follows something older than it. */
	struct rows rows = QUERY(db,
				 "SELECT id, id > min(coalesce(follows, 0)) OVER (ORDER BY id DESC"
				 " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"
				 " FROM phase WHERE game_id = $1 ORDER BY id",
				 ID(game_id));
	struct chronicle_phases phases = {0};

	while (rows_next(&rows)) {
		struct chronicle_phase phase = {read_number(&rows)};

		phase.is_undone = read_flag(&rows);
		PUSH(rows.arena, phases, phase);
	}
	return phases;
}

const char *chronicle_snapshot(struct db *db, int64_t game_id, int64_t phase_id)
{
	struct rows rows = QUERY(db, "SELECT snapshot FROM phase WHERE game_id = $1 AND id = $2",
				 ID(game_id), NUMBER(phase_id));

	return rows_next(&rows) ? read_text(&rows) : NULL;
}

int64_t chronicle_phase_back(struct db *db, int64_t game_id, int phases)
{
	return first_number(QUERY(
		db, "SELECT id FROM phase WHERE game_id = $1 ORDER BY id DESC OFFSET $2 LIMIT 1",
		ID(game_id), NUMBER(phases)));
}

struct chronicle_events chronicle_events(struct db *db, int64_t game_id, int64_t first_phase,
					 int64_t last_phase, audience_t hearing)
{
	struct rows rows =
		QUERY(db,
		      "SELECT message, audience, is_talk FROM event WHERE game_id = $1"
		      " AND number > coalesce((SELECT number FROM event WHERE game_id = $1"
		      "  AND phase_id < $2 ORDER BY number DESC LIMIT 1), 0)"
		      " AND phase_id <= $3 AND audience & $4 <> 0 ORDER BY number",
		      ID(game_id), NUMBER(first_phase), NUMBER(last_phase), NUMBER(hearing));
	struct chronicle_events events = {0};

	while (rows_next(&rows)) {
		struct chronicle_event event = {
			message_from_json(rows.arena, json_read(rows.arena, read_text(&rows)))};

		event.audience = (audience_t)read_number(&rows);
		event.is_talk = read_flag(&rows);
		PUSH(rows.arena, events, event);
	}
	return events;
}
