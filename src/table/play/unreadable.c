#include "table/play/unreadable.h"

#include "base/log.h"
#include "table/play/pauses.h"

#define TRY_AGAIN_SECONDS 60

void table_stop_unreadable(struct table *table)
{
	struct game_row *row = &table->row;

	if (!row->was_unreadable)
		log_error("game %s cannot be read: %s", row->name, table->fault);
	row->was_unreadable = true;
	if (row->stage == STAGE_RUNNING)
		row->clock.paused_at = earlier(row->clock.paused_at, table->transaction->now);
	row->clock.settles_at = 0;
	row->bots_due_at = 0;
	row->due_at = table->transaction->now + TRY_AGAIN_SECONDS;
}

void table_go_on_mended(struct table *table)
{
	log_info("game %s can be read again", table->row.name);
	table->row.was_unreadable = false;
	if (table->row.stage != STAGE_RUNNING)
		return;
	ANNOUNCE(table, AUDIENCE_ALL, "unreadable.mended");
	/* The turn mail that was waiting may have been set aside. */
	FOR_EACH_SEAT (seat, table->row.seats)
		audience_add(&table->owes_turn_mail, seat);
	/* The fault may have been found only at the deadline, with no time left. */
	clock_review_pause_leaving(table, table_period(table) / 2);
}
