#include "store/proof.h"

#include "store/query.h"

static const char *first_text(struct rows rows)
{
	return rows_next(&rows) ? read_text(&rows) : NULL;
}

void pinned_key_save(struct db *db, int64_t member_id, const char *public_key)
{
	QUERY(db, "DELETE FROM pinned_key WHERE member_id = $1", ID(member_id));
	if (public_key)
		QUERY(db, "INSERT INTO pinned_key VALUES ($1, $2)", ID(member_id),
		      TEXT(public_key));
}

bool counter_spend(struct db *db, int64_t member_id, int64_t phase_id, int64_t counter)
{
	return first_number(QUERY(
		db,
		"INSERT INTO spent_counter VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING 1",
		ID(member_id), NUMBER(phase_id), NUMBER(counter)));
}

int64_t counter_highest(struct db *db, int64_t member_id, int64_t phase_id)
{
	return first_number(QUERY(
		db, "SELECT max(counter) FROM spent_counter WHERE member_id = $1 AND phase_id = $2",
		ID(member_id), NUMBER(phase_id)));
}

void phase_floor_save(struct db *db, int64_t game_id, int64_t phase_id)
{
	QUERY(db,
	      "INSERT INTO phase_floor VALUES ($1, $2)"
	      " ON CONFLICT (game_id) DO UPDATE SET phase_id = $2",
	      ID(game_id), NUMBER(phase_id));
}

struct record_rows record_load(struct db *db, int64_t game_id)
{
	struct record_rows record = {0};
	struct rows rows = QUERY(db,
				 "SELECT number, entry, encode(salt, 'hex'), encode(head, 'hex')"
				 " FROM record WHERE game_id = $1 ORDER BY number",
				 ID(game_id));

	while (rows_next(&rows)) {
		struct record_row row = {read_number(&rows)};

		row.entry = read_text(&rows);
		row.salt = read_text(&rows);
		row.head = read_text(&rows);
		PUSH(db->arena, record, row);
	}
	return record;
}

const char *record_head_at_position(struct db *db, int64_t game_id)
{
	return first_text(QUERY(db,
				"SELECT encode(head, 'hex') FROM record WHERE game_id = $1"
				" AND entry::jsonb ? 'position' ORDER BY number DESC LIMIT 1",
				ID(game_id)));
}
