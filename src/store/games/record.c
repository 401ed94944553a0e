#include "store/games/record.h"

#include "store/db/query.h"

void record_add(struct db *db, const struct game_row *game, const char *entry,
		const unsigned char salt[RECORD_SALT_SIZE])
{
	INSERT(db, "record", "game_id, number, entry, salt, head", ID(game->id),
	       NUMBER(game->record_length), TEXT(entry), BYTES(salt, RECORD_SALT_SIZE),
	       BYTES(game->record_head, RECORD_HASH_SIZE));
}

struct event_row event_add(struct db *db, const struct game_row *game, struct event_row event)
{
	event.number = game->event_count;
	event.stored_form = message_write(db->arena, event.message);
	event.message = message_from_store(db->arena, event.stored_form);
	INSERT(db, "event",
	       "game_id, number, phase_id, audience, message, conversation, speaker_id, thread",
	       ID(game->id), NUMBER(event.number), NUMBER(game->phase_id),
	       AUDIENCE(db, event.audience), TEXT(event.stored_form), TEXT(event.conversation),
	       ID(event.speaker_id), TEXT(event.thread));
	return event;
}

struct event_row read_event(struct rows *rows)
{
	struct event_row event = {read_number(rows)};

	event.audience = read_audience(rows);
	event.stored_form = read_text(rows);
	event.conversation = read_text(rows);
	event.speaker_id = read_number(rows);
	event.thread = read_text(rows);
	return event;
}

const struct message *event_message(struct arena *arena, struct event_row *event)
{
	if (!event->message)
		event->message = message_from_store(arena, event->stored_form);
	return event->message;
}

static struct event_rows read_events(struct rows rows)
{
	struct event_rows events = {0};

	while (rows_next(&rows))
		PUSH(rows.arena, events, read_event(&rows));
	return events;
}

struct event_rows news_between(struct db *db, int64_t game_id, int64_t after, int64_t through)
{
	/* Only the index of threads has this order; the primary key would pass over all talk. */
	return read_events(QUERY_AHEAD(db,
				       "SELECT " EVENT_COLUMNS
				       " FROM event WHERE game_id = $1 AND thread IS NULL"
				       " AND number > $2 AND number <= $3 ORDER BY thread, number",
				       ID(game_id), NUMBER(after), NUMBER(through)));
}

struct event_rows events_heard(struct db *db, int64_t game_id, audience_t hearing)
{
	return read_events(QUERY(db,
				 "SELECT " EVENT_COLUMNS " FROM event"
				 " WHERE game_id = $1 AND meets(audience, $2) ORDER BY number",
				 ID(game_id), AUDIENCE(db, hearing)));
}

bool phase_has_news(struct db *db, const struct game_row *game, const struct message *message)
{
	return first_number(QUERY(db,
				  "SELECT 1 FROM event WHERE game_id = $1 AND phase_id = $2"
				  " AND conversation IS NULL AND message = $3 LIMIT 1",
				  ID(game->id), ID(game->phase_id),
				  TEXT(message_write(db->arena, message))));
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

bool record_has_orders_after(struct db *db, int64_t game_id, int64_t length, seat_t seat)
{
	return first_number(QUERY(
		db,
		"SELECT 1 FROM record WHERE game_id = $1 AND number > $2"
		" AND entry::json ->> 'kind' = 'orders' AND entry::json ->> 'seat' = $3::text LIMIT 1",
		ID(game_id), NUMBER(length), TEXT(text_format(db->arena, "%d", seat))));
}
