#include "table/play/absence.h"

#include <math.h>

#include "table/documents/documents.h"
#include "table/letters/letters.h"
#include "table/play/deadlines.h"
#include "table/play/pauses.h"

static void abandon(struct table *table, struct member *player)
{
	player->abandoned = true;
	table_record(table, "abandoned", json_pack("{s:i}", "seat", player->seat));
	ANNOUNCE(table, AUDIENCE_ALL, "event.abandoned", ARG_SEAT("seat", player->seat),
		 ARG_NUMBER("n", player->misses));
}

/* Without this a blind game master could rush a seat into abandonment, and take its secrets. */
static bool had_time(const struct table *table, const struct member *player)
{
	return !table->row.clock.deadline_is_chosen &&
	       2 * (table->transaction->now -
		    fmax(table->row.clock.opened_at, player->returned_at)) >=
		       table_period(table);
}

audience_t seats_silent(const struct table *table)
{
	audience_t silent = {0};
	audience_t with_sheets =
		table_is_adjudicated(table) ? seats_with_sheets(table) : AUDIENCE_NONE;

	if (table->phase_info.discreet)
		return silent;
	FOR_EACH (each, table->members) {
		const struct member *player = *each;

		if (player->seat && member_reads_mail(player) && !player->ready &&
		    !player->away_until && !audience_has(with_sheets, player->seat) &&
		    !table_sheet(table, player->seat).count)
			audience_add(&silent, player->seat);
	}
	return silent;
}

void seats_note_silence(struct table *table, audience_t silent, bool by_master)
{
	audience_t wanting = seats_wanting_players(table);
	/* By seat, so that the news does not show the order of joining. */
	struct members players = table_players(table);

	FOR_EACH (each, players) {
		struct member *player = *each;

		if (!player->seat || !member_reads_mail(player) ||
		    !audience_has(silent, player->seat))
			continue;
		ANNOUNCE(table, audience_with(AUDIENCE_MASTERS, player->seat), "event.silent",
			 ARG_SEAT("seat", player->seat));
		if (!by_master && had_time(table, player) && !player->abandoned &&
		    ++player->misses >= option_number(&table->settings, "misses", INT64_MAX))
			abandon(table, player);
	}
	if (!audience_equal(seats_wanting_players(table), wanting))
		table_tell_masters(table, MESSAGE(table->arena, "subject.abandoned"));
}

/* The allowance is charged when the player leaves, and what they do not use comes back. */
static void refund_absence(struct table *table, struct member *player)
{
	if (player->away_until)
		player->away_used -= fmax(0, player->away_until - table->transaction->now);
	player->away_until = 0;
}

const struct message *seat_go_away(struct table *table, struct member *player, int64_t seconds)
{
	if (!player->away_until)
		player->away_since = table->transaction->now;
	refund_absence(table, player);

	double left =
		(double)(option_number(&table->settings, "away", 0) * DAY) - player->away_used;

	/* An hour's slack, so that going and coming back at once costs no whole day. */
	if ((double)seconds > left + HOUR)
		return MESSAGE(table->arena, "refusal.allowance",
			       ARG_NUMBER("n", fmax(0, left + HOUR) / DAY));
	player->away_until = table->transaction->now + (double)seconds;
	player->away_used += (double)seconds;
	player->holding = player->abandoned = false;
	player->digest_at = 0;
	table_record(table, "away",
		     json_pack("{s:i, s:I}", "seat", player->seat, "until",
			       (json_int_t)player->away_until));
	ANNOUNCE(table, AUDIENCE_ALL, "event.away", ARG_SEAT("seat", player->seat),
		 ARG_TIME("until", player->away_until));
	return NULL;
}

void seat_return(struct table *table, struct member *player)
{
	bool was_away = player->away_until;

	player->misses = 0;
	table->changed = true;
	if (!member_is_absent(player))
		return;
	refund_absence(table, player);
	player->abandoned = false;
	player->returned_at = table->transaction->now;
	table_record(table, "back", json_pack("{s:i}", "seat", player->seat));
	ANNOUNCE(table, AUDIENCE_ALL, "event.back", ARG_SEAT("seat", player->seat));
	if (was_away)
		audience_add(&table->owes_turn_mail, player->seat);
}

/*
 * If the catch-up mail is their turn mail, they have half a period after it. One who saw the phase
 * before leaving gains nothing, and nor does a pool.
 */
static void leave_time_for(struct table *table, const struct member *player)
{
	double half = table_period(table) / 2;
	instant_t deadline = clock_next_slot(table, table->transaction->now + half);

	if (player->away_since >= table->row.clock.opened_at ||
	    (table_is_in_turns(table) && table_pool(table)) || table_seems_ready(table, player) ||
	    table->row.clock.paused_at || !table->row.clock.deadline ||
	    table->row.clock.deadline >= table->transaction->now + half)
		return;
	clock_set_deadline(table, deadline);
	table_record(table, "deadline", json_pack("{s:I}", "to", (json_int_t)deadline));
	ANNOUNCE(table, AUDIENCE_ALL, "event.time-to-return", ARG_SEAT("seat", player->seat),
		 ARG_TIME("deadline", deadline));
}

void seats_welcome_back(struct table *table, instant_t by)
{
	struct members players = table_players(table);

	FOR_EACH (member, players) {
		if (member_reads_mail(*member) && (*member)->away_until &&
		    (*member)->away_until <= by) {
			seat_return(table, *member);
			leave_time_for(table, *member);
		}
	}
	clock_review_pause(table);
}
