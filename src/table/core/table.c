#include "table/core/table.h"

#include "store/games/record.h"
#include "table/core/pools.h"
#include "table/core/reading.h"

static struct stored_game *fetch(struct transaction *transaction, int64_t id, enum locking locking)
{
	return id ? games_load(transaction->db, (struct ids){&id, 1}, locking).items : NULL;
}

static struct stored_game *fetch_locked(struct transaction *transaction, int64_t id)
{
	struct stored_game *stored =
		transaction->gives_way ? fetch(transaction, id, LOCK_IF_FREE) : NULL;

	if (stored || !id)
		return stored;
	if (transaction->gives_way && !game_lock_soon(transaction->db, id) &&
	    !db_failed(transaction->db)) {
		transaction->locked_game = id;
		db_give_up(transaction->db);
	}
	return fetch(transaction, id, LOCK_IN_TURN);
}

static struct table *table_of(struct transaction *transaction, const struct stored_game *stored)
{
	struct table *table = NEW(transaction->arena, struct table);

	*table = (struct table){transaction, transaction->arena, stored->row,
				.members = stored->members, .latest_events = stored->latest_events};
	table_read(table);
	return table;
}

static struct stored_game *take_reserved(struct transaction *transaction, int64_t id)
{
	struct stored_games *reserved = &transaction->ahead.reserved;
	struct stored_game *found = stored_game_find(*reserved, id);

	if (!found)
		return NULL;

	struct stored_game *taken = arena_copy(transaction->arena, found, sizeof *found);

	*found = reserved->items[--reserved->count];
	return taken;
}

struct table *table_open(struct transaction *transaction, int64_t game_id)
{
	FOR_EACH (open, transaction->tables)
		if ((*open)->row.id == game_id)
			return *open;

	const struct stored_game *stored = take_reserved(transaction, game_id);

	if (!stored)
		stored = transaction->read_only ? fetch(transaction, game_id, LOCK_NONE)
						: fetch_locked(transaction, game_id);
	if (!stored)
		return NULL;

	struct table *table = table_of(transaction, stored);

	if (db_failed(transaction->db))
		return NULL;
	PUSH(transaction->arena, transaction->tables, table);
	if (transaction->read_only)
		return table;
	table->changed = table->row.was_unreadable != (table->fault != NULL);
	clock_charge_pools(table);
	return table;
}

const struct table *table_peek(struct transaction *transaction, int64_t game_id)
{
	const struct stored_game *stored = fetch(transaction, game_id, LOCK_NONE);

	return stored ? table_of(transaction, stored) : NULL;
}

struct table *table_open_for(struct transaction *transaction, int64_t member_id)
{
	FOR_EACH (open, transaction->tables)
		if (table_member(*open, member_id))
			return *open;
	FOR_EACH (game, transaction->ahead.reserved)
		FOR_EACH (member, game->members)
			if ((*member)->id == member_id)
				return table_open(transaction, game->row.id);
	return table_open(transaction, game_of_member(transaction->db, member_id));
}

void table_begin_scratch(struct table *table)
{
	table->arena = arena_new();
}

void table_end_scratch(struct table *table)
{
	arena_free(table->arena);
	table->arena = table->transaction->arena;
}

const char *table_snapshot(const struct table *table)
{
	struct facts facts = table->game->rules->write(table->arena, table->state);

	return facts_write(table->arena, &facts);
}

void table_save(struct table *table)
{
	if (table->state)
		table->row.snapshot = table_snapshot(table);
	game_row_save(table->transaction->db, &table->row);
	members_save(table->transaction->db, table->members);
	table->changed = false;
}

int64_t table_add_event(struct table *table, struct event_row event)
{
	table->row.event_count++;
	table->changed = true;
	PUSH(table->arena, table->latest_events,
	     event_add(table->transaction->db, &table->row, event));
	return table->row.event_count;
}

static void recall_events(struct table *table, int64_t after)
{
	struct event_rows known = table->latest_events;
	int64_t through = known.count ? known.items[0].number - 1 : table->row.event_count;

	if (after >= through)
		return;
	table->latest_events = news_between(table->transaction->db, table->row.id, after, through);
	FOR_EACH (event, known)
		PUSH(table->transaction->arena, table->latest_events, *event);
}

struct messages table_news(struct table *table, const struct member *member, int64_t after)
{
	audience_t hearing = table_hearing(table, member);
	struct arena *lasting = table->transaction->arena;
	struct messages news = {0};

	recall_events(table, after);
	FOR_EACH (event, table->latest_events)
		if (event->number > after && !event->thread &&
		    audience_meets(event->audience, hearing) &&
		    member_hears(member, event->number, event_message(lasting, event)))
			PUSH(table->arena, news, event_message(lasting, event));
	return news;
}

struct messages table_history(const struct table *table, const struct member *member)
{
	struct event_rows events =
		events_heard(table->transaction->db, table->row.id, table_hearing(table, member));
	struct messages history = {0};

	FOR_EACH (event, events)
		if (member_hears(member, event->number, event_message(table->arena, event)))
			PUSH(table->arena, history, event_message(table->arena, event));
	return history;
}

void table_announce(struct table *table, audience_t audience, const struct message *message)
{
	table_add_event(table, (struct event_row){.audience = audience, .message = message});
}

/* News waits for more news, but goes out while there is still time to act on it. */
static instant_t digest_time(const struct table *table)
{
	instant_t now = table->transaction->now,
		  gathering = facts_get(&table->settings, "digest")
				      ? option_seconds(&table->settings, "digest")
				      : HOUR;
	instant_t deadline = table->row.clock.paused_at ? 0 : table->row.clock.deadline;
	instant_t halfway_to_deadline = deadline ? (now + deadline) / 2 : 0;

	return earlier(now + gathering, halfway_to_deadline);
}

void table_call_digest(struct table *table, const struct member *speaker, audience_t audience)
{
	FOR_EACH (each, table->members) {
		struct member *member = *each;
		audience_t addressed =
			member->role == ROLE_MASTER ? AUDIENCE_MASTERS : AUDIENCE_OF(member->seat);

		/* Spectators, and game masters not spoken to, read it in the next turn mail. */
		if (member->role == ROLE_PLAYER)
			audience_add(&addressed, VIEWER_PUBLIC);
		if (member->role != ROLE_WATCHER && member_reads_mail(member) &&
		    !member->away_until && member != speaker &&
		    audience_meets(audience, addressed)) {
			if (!member->digest_at)
				member->digest_caused_by = table->transaction->caused_by;
			member->digest_at = earlier(member->digest_at, digest_time(table));
		}
	}
}
