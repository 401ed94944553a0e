#include "table/play/commit.h"

#include "store/service/erasing.h"
#include "table/engines/runs.h"
#include "table/letters/letters.h"
#include "table/play/clocks.h"
#include "table/play/pauses.h"
#include "table/play/unreadable.h"

static void update_due_times(struct table *table)
{
	struct game_row *row = &table->row;
	instant_t due_at = clock_plan(table);
	bool bots_to_play = !audience_is_empty(seats_for_bots(table));

	FOR_EACH (member, table->members)
		if (member_reads_mail(*member))
			due_at = earlier(due_at,
					 earlier((*member)->digest_at, (*member)->talk_due_at));

	/* The scheduler looks again by itself in good time for anything further off. */
	bool is_near = due_at && due_at < table->transaction->now + 2 * IDLE_SECONDS;

	if (is_near && (due_at != row->due_at || (row->bots_due_at && !bots_to_play)))
		db_notify(table->transaction->db, CHANNEL_CLOCK);
	if (bots_to_play)
		db_notify(table->transaction->db, CHANNEL_BOTS);
	row->due_at = due_at;
	row->bots_due_at = bots_to_play ? earlier(row->bots_due_at, table->transaction->now) : 0;
}

static void follow_changes(struct table *table)
{
	if (table->row.was_unreadable)
		table_go_on_mended(table);
	clock_review_pause(table);
	FOR_EACH_SEAT (seat, table->row.seats)
		if (audience_has(table->owes_turn_mail, seat))
			table_send_turn_mail_to(table, table_seat(table, seat), false);
	engine_follow(table);
	update_due_times(table);
}

void table_settle(struct table *table)
{
	if (!table->changed)
		return;
	if (table->fault)
		table_stop_unreadable(table);
	else
		follow_changes(table);
	table_save(table);
}

static void settle_tables(struct transaction *transaction)
{
	if (!transaction->read_only)
		FOR_EACH (table, transaction->tables)
			table_settle(*table);
}

void transaction_put_away(struct transaction *transaction)
{
	settle_tables(transaction);
	FOR_EACH (table, transaction->tables)
		if ((*table)->is_deleted)
			erase_game(transaction->db, (*table)->row.id);
	transaction->tables.count = 0;
}

bool transaction_commit(struct transaction *transaction)
{
	transaction_put_away(transaction);
	/* A transaction may go on to another transaction, for which these do not hold. */
	transaction->ahead = (struct fetched_ahead){0};

	bool is_committed = db_commit(transaction->db);

	/* What has been committed must not be tried again. */
	transaction->gives_way &= !is_committed;
	if (is_committed)
		FOR_EACH (counter, transaction->counters)
			counter_add(*counter);
	transaction->counters.count = 0;
	return is_committed;
}

void transaction_mark(struct transaction *transaction)
{
	settle_tables(transaction);
	db_mark(transaction->db);
}

void transaction_undo(struct transaction *transaction)
{
	transaction->tables.count = 0;
	db_undo(transaction->db);
}
