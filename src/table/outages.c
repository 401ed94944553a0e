#include "table/outages.h"

#include <math.h>

#include "store/downtime.h"
#include "table/clocks.h"
#include "table/letters.h"

/* Mail that goes out within this many seconds was not late. */
#define PROMPT_SECONDS 2

double seconds_in_service(const struct table *table, instant_t since)
{
	struct downtimes downtimes = downtimes_since(table->visit->db, since);
	instant_t now = table->visit->now;
	double seconds = 0;

	FOR_EACH (downtime, downtimes) {
		seconds += fmax(0, fmin(downtime->began_at, now) - since);
		since = fmax(since, downtime->ended_at ? downtime->ended_at : now);
	}
	return seconds + fmax(0, now - since);
}

/* The earliest that something planned for this time may happen, given one outage that has ended. */
static instant_t clear_of(const struct table *table, const struct downtime *downtime,
			  instant_t time, double recovery)
{
	instant_t began_at = fmax(downtime->began_at, table->row.clock.opened_at);

	if (time < began_at)
		return time;
	/* A restart costs nobody their evening, and should not cost a pinned deadline its day. */
	if (downtime->ended_at - began_at < BRIEF_OUTAGE_SECONDS) {
		if (time >= downtime->ended_at)
			return time;
		recovery = fmin(recovery, (double)option_seconds(&table->settings, "period"));
	}
	return fmax(time, downtime->ended_at + recovery);
}

/* The earliest deadline that leaves each awaited seat half a period after its turn mail left. */
static instant_t clear_of_late_mail(const struct table *table, bool *held)
{
	const struct game_clock *clock = &table->row.clock;
	double half = (double)option_seconds(&table->settings, "period") / 2;
	audience_t awaited = table_awaited(table);
	instant_t earliest = 0;

	FOR_EACH (member, table->members) {
		if (!member_reads_mail(*member) || !(awaited & AUDIENCE_OF((*member)->seat)))
			continue;

		struct dispatch dispatch = downtime_dispatch(table->visit->db, (*member)->person_id,
							     (*member)->id, clock->opened_at);

		*held |= dispatch.is_stuck;
		if (dispatch.sent_at && dispatch.delay > PROMPT_SECONDS &&
		    !clock->deadline_is_chosen)
			earliest = fmax(earliest, dispatch.sent_at + half);
	}
	return earliest;
}

static void move_deadline(struct table *table, instant_t earliest)
{
	struct game_clock *clock = &table->row.clock;

	/* On a machine that sleeps through that hour every night, the next slot would never come.
	 */
	clock_set_deadline(table, clock->has_slipped ? earliest : clock_next_slot(table, earliest));
	clock->has_slipped = true;
	table_record(table, "outage", json_pack("{s:I}", "deadline", (json_int_t)clock->deadline));
	table_announce(
		table, AUDIENCE_ALL,
		MESSAGE(table->arena, "event.outage", ARG_TIME("deadline", clock->deadline)));
	/* The others lose nothing by hearing of it in their next mail. */
	table_send_reminders(table, MESSAGE(table->arena, "notice.outage"));
}

bool outages_make_good(struct table *table, instant_t horizon)
{
	struct game_clock *clock = &table->row.clock;
	struct downtimes downtimes = downtimes_since(table->visit->db, clock->opened_at);
	double recovery = (double)option_seconds(&table->settings, "recovery");
	double settle = (double)option_seconds(&table->settings, "settle");
	double grace = (double)option_seconds(&table->settings, "grace");
	instant_t earliest = clock->deadline;
	bool held = false;

	FOR_EACH (downtime, downtimes) {
		/* Seats that are all ready have had their mail, and need only be heard. */
		held |= !downtime->ended_at && (downtime->stops_reading || !clock->settles_at);
		if (!downtime->ended_at)
			continue;

		/* An outage that began in the grace has cut that short. */
		bool in_grace =
			earliest < downtime->began_at && downtime->began_at <= earliest + grace;

		earliest = clear_of(table, downtime, in_grace ? downtime->began_at : earliest,
				    recovery);
		if (clock->settles_at)
			clock->settles_at = clear_of(table, downtime, clock->settles_at,
						     fmin(settle, recovery));
	}
	if (earliest <= horizon)
		earliest = fmax(earliest, clear_of_late_mail(table, &held));
	/* The database keeps microseconds, so a time read back can fall a hair short of itself. */
	if (!held && earliest > clock->deadline + 0.001)
		move_deadline(table, earliest);
	return held;
}
