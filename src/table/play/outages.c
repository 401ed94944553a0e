#include "table/play/outages.h"

#include <math.h>

#include "store/service/downtime.h"
#include "table/letters/letters.h"
#include "table/play/deadlines.h"

/* Mail that goes out within this many seconds was not late. */
#define PROMPT_SECONDS 2

/* After a restart, time for the mail servers that it turned away to try again. */
#define BRIEF_RECOVERY_SECONDS (15 * MINUTE)

static bool is_brief(const struct table *table, const struct downtime *downtime)
{
	return downtime->ended_at - fmax(downtime->began_at, table->row.clock.opened_at) <
	       BRIEF_OUTAGE_SECONDS;
}

/* The earliest that something planned for this time may happen, given one outage that has ended. */
static instant_t clear_of(const struct table *table, const struct downtime *downtime,
			  instant_t time, double recovery)
{
	double period = table_period(table);

	if (time < downtime->began_at)
		return time;
	if (is_brief(table, downtime))
		recovery = fmin(recovery, fmin(period / 2, BRIEF_RECOVERY_SECONDS));
	return fmax(time, downtime->ended_at + recovery);
}

/* The earliest deadline that leaves each awaited seat half a period after its turn mail left. */
static instant_t clear_of_late_mail(const struct table *table, bool *held)
{
	const struct game_clock *clock = &table->row.clock;
	double half = table_period(table) / 2;
	audience_t awaited = table_awaited_openly(table);
	struct dispatches dispatches = {0};
	instant_t earliest = 0;

	if (!audience_is_empty(awaited))
		dispatches = downtime_dispatches(table->transaction->db, table->row.id,
						 clock->opened_at);
	FOR_EACH (dispatch, dispatches) {
		if (!audience_has(awaited, dispatch->seat) ||
		    !member_reads_mail(table_seat(table, dispatch->seat)))
			continue;
		*held |= dispatch->is_stuck;
		if (dispatch->sent_at && dispatch->delay > PROMPT_SECONDS &&
		    !clock->deadline_is_chosen)
			earliest = fmax(earliest, dispatch->sent_at + half);
	}
	return earliest;
}

/* A restart costs nobody their evening, so it costs a pinned deadline no day, and nobody a mail. */
static void move_deadline(struct table *table, instant_t earliest, bool for_a_restart)
{
	struct game_clock *clock = &table->row.clock;

	/* If the machine sleeps through that hour every night, the slot would never come. */
	clock_set_deadline(table, clock->has_slipped || for_a_restart
					  ? earliest
					  : clock_next_slot(table, earliest));
	table_record(table, "outage", json_pack("{s:I}", "deadline", (json_int_t)clock->deadline));
	ANNOUNCE(table, AUDIENCE_ALL, "event.outage", ARG_TIME("deadline", clock->deadline));
	if (for_a_restart)
		return;
	clock->has_slipped = true;
	table_send_reminders(table, MESSAGE(table->arena, "notice.outage"), NEED_EXTRA);
}

bool outages_make_good(struct table *table, instant_t horizon)
{
	struct game_clock *clock = &table->row.clock;
	struct downtimes downtimes = downtimes_since(table->transaction->db, clock->opened_at);
	double recovery = table_seconds(table, "recovery");
	double settle = table_seconds(table, "settle");
	double grace = table_seconds(table, "grace");
	instant_t earliest = clock->deadline;
	bool held = false, only_restarts = true;

	FOR_EACH (downtime, downtimes) {
		/* Seats that are all ready have had their mail, and need only be heard. */
		held |= !downtime->ended_at && (downtime->stops_reading || !clock->settles_at);
		if (!downtime->ended_at)
			continue;

		/* An outage that began in the grace has cut that short. */
		bool in_grace =
			earliest < downtime->began_at && downtime->began_at <= earliest + grace;

		instant_t clear = clear_of(table, downtime,
					   in_grace ? downtime->began_at : earliest, recovery);

		only_restarts &= clear == earliest || is_brief(table, downtime);
		earliest = clear;
		if (clock->settles_at)
			clock->settles_at = clear_of(table, downtime, clock->settles_at,
						     fmin(settle, recovery));
	}

	instant_t after_mail = earliest <= horizon ? clear_of_late_mail(table, &held) : 0;

	only_restarts &= after_mail <= earliest;
	earliest = fmax(earliest, after_mail);
	/* The database keeps microseconds, so a time read back can fall a hair short of itself. */
	if (!held && earliest > clock->deadline + 0.001)
		move_deadline(table, earliest, only_restarts);
	return held;
}
