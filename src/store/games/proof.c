#include "store/games/proof.h"

#include "store/db/query.h"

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

int64_t roll_count_next(struct db *db, int64_t game_id, int seat, bool is_secret)
{
	return first_number(QUERY(
		db,
		"INSERT INTO roll_count VALUES ($1, $2, $3, 1) ON CONFLICT (game_id, seat, is_secret)"
		" DO UPDATE SET count = roll_count.count + 1 RETURNING count",
		ID(game_id), NUMBER(seat), FLAG(is_secret)));
}
