#include "store/history.h"

#include "store/query.h"

void record_add(struct db *db, const struct game_row *game, const char *entry,
		const unsigned char salt[RECORD_SALT_SIZE])
{
	QUERY(db, "INSERT INTO record VALUES ($1, $2, $3, $4, $5)", ID(game->id),
	      NUMBER(game->record_length), TEXT(entry), BYTES(salt, RECORD_SALT_SIZE),
	      BYTES(game->record_head, RECORD_HASH_SIZE));
}

void event_add(struct db *db, const struct game_row *game, audience_t audience, bool is_talk,
	       const struct message *message)
{
	QUERY(db, "INSERT INTO event VALUES ($1, $2, $3, $4, $5, $6)", ID(game->id),
	      NUMBER(game->event_count), NUMBER(game->phase_id), NUMBER(audience), FLAG(is_talk),
	      TEXT(json_write(db->arena, json_in(db->arena, message_to_json(message)))));
}

static struct messages read_messages(struct rows rows)
{
	struct messages messages = {0};

	while (rows_next(&rows))
		PUSH(rows.arena, messages,
		     message_from_json(rows.arena, json_read(rows.arena, read_text(&rows))));
	return messages;
}

struct messages events_after(struct db *db, int64_t game_id, int64_t number, audience_t hearing)
{
	return read_messages(QUERY(db,
				   "SELECT message FROM event WHERE game_id = $1 AND number > $2"
				   " AND audience & $3 <> 0 ORDER BY number",
				   ID(game_id), NUMBER(number), NUMBER(hearing)));
}

struct messages events_since_phase(struct db *db, int64_t game_id, int64_t phase_id,
				   audience_t hearing)
{
	/* Phases rise with the numbers, so this need read back only as far as the phase. */
	return read_messages(
		QUERY(db,
		      "SELECT message FROM event WHERE game_id = $1 AND number > coalesce("
		      "(SELECT number FROM event WHERE game_id = $1 AND phase_id <"
		      "  (SELECT max(id) FROM phase WHERE game_id = $1 AND id <= $2)"
		      " ORDER BY number DESC LIMIT 1), 0)"
		      " AND audience & $3 <> 0 ORDER BY number",
		      ID(game_id), NUMBER(phase_id), NUMBER(hearing)));
}

void phase_add(struct db *db, int64_t game_id, const struct phase_row *phase)
{
	QUERY(db, "INSERT INTO phase VALUES ($1, $2, $3, $4)", ID(game_id), ID(phase->id),
	      ID(phase->follows), TEXT(phase->snapshot));
}

bool phase_load_previous(struct db *db, int64_t game_id, int64_t id, struct phase_row *phase)
{
	struct rows rows =
		QUERY(db,
		      "SELECT id, follows, snapshot FROM phase WHERE game_id = $1"
		      " AND id = (SELECT follows FROM phase WHERE game_id = $1 AND id = $2)",
		      ID(game_id), ID(id));

	if (!rows_next(&rows))
		return false;
	phase->id = read_number(&rows);
	phase->follows = read_number(&rows);
	phase->snapshot = read_text(&rows);
	return true;
}

bool judged_add(struct db *db, const unsigned char fingerprint[FINGERPRINT_SIZE],
		const char **answer)
{
	if (first_number(QUERY(db,
			       "INSERT INTO judged VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1",
			       BYTES(fingerprint, FINGERPRINT_SIZE))))
		return true;

	struct rows rows = QUERY(db, "SELECT answer FROM judged WHERE fingerprint = $1",
				 BYTES(fingerprint, FINGERPRINT_SIZE));

	*answer = rows_next(&rows) ? read_text(&rows) : NULL;
	return false;
}

void judged_keep_answer(struct db *db, const unsigned char fingerprint[FINGERPRINT_SIZE],
			const char *answer)
{
	QUERY(db, "UPDATE judged SET answer = $2 WHERE fingerprint = $1",
	      BYTES(fingerprint, FINGERPRINT_SIZE), TEXT(answer));
}
