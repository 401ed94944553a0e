#include "store/history.h"

#include "store/query.h"

void record_add(struct db *db, const struct game_row *game, const char *entry,
		const unsigned char salt[RECORD_SALT_SIZE])
{
	INSERT(db, "record", "game_id, number, entry, salt, head", ID(game->id),
	       NUMBER(game->record_length), TEXT(entry), BYTES(salt, RECORD_SALT_SIZE),
	       BYTES(game->record_head, RECORD_HASH_SIZE));
}

struct event_row event_add(struct db *db, const struct game_row *game, audience_t audience,
			   bool is_talk, const struct message *message)
{
	const struct message *stored = message_to_store(db->arena, message);

	INSERT(db, "event", "game_id, number, phase_id, audience, is_talk, message", ID(game->id),
	       NUMBER(game->event_count), NUMBER(game->phase_id), NUMBER(audience), FLAG(is_talk),
	       TEXT(stored->stored_form));
	return (struct event_row){game->event_count, audience, stored->stored_form, stored};
}

static struct messages read_messages(struct rows rows)
{
	struct messages messages = {0};

	while (rows_next(&rows))
		PUSH(rows.arena, messages,
		     message_from_json(rows.arena, json_read(rows.arena, read_text(&rows))));
	return messages;
}

struct event_row read_event(struct rows *rows)
{
	struct event_row event = {read_number(rows)};

	event.audience = (audience_t)read_number(rows);
	event.stored_form = read_text(rows);
	return event;
}

const struct message *event_message(struct arena *arena, struct event_row *event)
{
	if (!event->message)
		event->message = message_from_store(arena, event->stored_form);
	return event->message;
}

struct event_rows events_between(struct db *db, int64_t game_id, int64_t after, int64_t through)
{
	struct event_rows events = {0};
	struct rows rows =
		QUERY_AHEAD(db,
			    "SELECT number, audience, message FROM event"
			    " WHERE game_id = $1 AND number > $2 AND number <= $3 ORDER BY number",
			    ID(game_id), NUMBER(after), NUMBER(through));

	while (rows_next(&rows))
		PUSH(db->arena, events, read_event(&rows));
	return events;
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
	INSERT(db, "phase", "game_id, id, follows, snapshot", ID(game_id), ID(phase->id),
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
