#include "table/core/pools.h"

#include <math.h>

#include "store/service/downtime.h"

/* The seconds from then until now that lay in no outage. */
static double seconds_in_service(const struct table *table, instant_t since)
{
	struct downtimes downtimes = downtimes_since(table->transaction->db, since);
	instant_t now = table->transaction->now;
	double seconds = 0;

	FOR_EACH (downtime, downtimes) {
		seconds += fmax(0, fmin(downtime->began_at, now) - since);
		since = fmax(since, downtime->ended_at ? downtime->ended_at : now);
	}
	return seconds + fmax(0, now - since);
}

void clock_charge_pools(struct table *table)
{
	struct game_clock *clock = &table->row.clock;
	instant_t pool = table_pool(table), now = table->transaction->now;
	audience_t awaited = table_awaited(table);

	if (!pool || table->row.stage != STAGE_RUNNING || now <= clock->pools_charged_at)
		return;

	double spent = clock->paused_at ? 0 : seconds_in_service(table, clock->pools_charged_at);

	FOR_EACH (member, table->members)
		if (member_reads_mail(*member) && audience_has(awaited, (*member)->seat))
			(*member)->pool_used = fmin(pool, (*member)->pool_used + spent);
	clock->pools_charged_at = now;
	table->changed = true;
}

const struct message *clock_pool_notice(const struct table *table, const struct member *member)
{
	const struct game_clock *clock = &table->row.clock;
	double pool = table_pool(table), used = member->pool_used;

	if (!pool || !member->seat || table->row.stage != STAGE_RUNNING)
		return NULL;
	/* A transaction that only reads has charged nothing. */
	if (table->transaction->now > clock->pools_charged_at && !clock->paused_at &&
	    audience_has(table_awaited(table), member->seat))
		used = fmin(pool, used + seconds_in_service(table, clock->pools_charged_at));
	return MESSAGE(
		table->arena,
		used < pool || table_is_in_turns(table) ? "notice.pool" : "notice.pool-empty",
		ARG_LIST("left", duration_parts(table->arena, (int64_t)pool - (int64_t)used)));
}
