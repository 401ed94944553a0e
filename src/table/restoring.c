#include "table/restoring.h"

#include <sodium.h>

#include "table/clocks.h"
#include "table/letters.h"
#include "table/record.h"

/*
 * Keys and signed blocks for the phases that were lost must fit no later one. The random part keeps
 * two restores of one backup apart.
 */
#define LEAST_PHASE_GAP 10000
#define RANDOM_PHASE_GAP 90000

void table_note_restore(struct table *table, int64_t backup_made_at)
{
	if (!table)
		return;

	struct arena *arena = table->arena;
	int64_t next = table_next_phase_id(table) + LEAST_PHASE_GAP +
		       randombytes_uniform(RANDOM_PHASE_GAP);

	table->row.phase_floor = next;
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(arena, "event.restored", ARG_TIME("time", backup_made_at)));
	if (table->row.stage == STAGE_RUNNING) {
		table_record(table, "restore",
			     json_pack("{s:I, s:I}", "backup_at", (json_int_t)backup_made_at,
				       "next_phase", (json_int_t)next));
		table_pause(table, 0);
	} else {
		table_send_notice(table, MESSAGE(arena, "subject.restored"), NULL);
	}
}
