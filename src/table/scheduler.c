#include "table/scheduler.h"

#include <math.h>

#include "store/agenda.h"
#include "store/downtime.h"
#include "table/bots.h"
#include "table/clocks.h"
#include "table/letters.h"

#define PUT_OFF_SECONDS 60
/* Games that fall due together share a transaction, and so its statements and its flush. */
#define GAMES_AT_ONCE 8
#define SOME_GAME_FAILED (-1.0)

/* A game that is overdue is waiting for something that will wake us; this is only in case. */
#define OVERDUE_SECONDS 1.0
/* But it may have fallen due only while we were looking. */
#define JUST_DUE_SECONDS 0.05

static double seconds_until(struct visit *visit, instant_t next)
{
	if (db_failed(visit->db))
		return RETRY_SECONDS;
	if (!next || next - visit->now > IDLE_SECONDS)
		return IDLE_SECONDS;
	return next > visit->now - JUST_DUE_SECONDS ? fmax(next - visit->now, 0.001)
						    : OVERDUE_SECONDS;
}

/* Commits and ends the visit. A game that fails is put off, so that it holds up no other. */
static double finish(struct visit *visit, int64_t game_id)
{
	const struct service *service = visit->service;
	bool done = visit_commit(visit);

	visit_end(visit);
	if (done)
		return 0;
	visit = visit_prepare(service);
	agenda_put_off(visit->db, game_id, PUT_OFF_SECONDS);
	visit_end(visit);
	return RETRY_SECONDS;
}

void scheduler_begin(const struct service *service)
{
	struct visit *visit = visit_prepare(service);

	downtime_heartbeat(visit->db, service->poll_interval, true);
	visit_end(visit);
}

static void attend_to(struct visit *visit, struct ids due, instant_t horizon)
{
	visit_reserve(visit, due);
	FOR_EACH (id, due) {
		struct table *table = table_open(visit, *id);

		if (table) {
			clock_attend(table, horizon);
			table_send_digests(table, horizon);
			table->changed = true;
		}
		visit_put_away(visit);
	}
}

/* Returns SOME_GAME_FAILED if it took several, and they could not be committed. */
static double attend_to_due_games(const struct service *service, int most)
{
	struct visit *visit = visit_prepare(service);
	/* Nothing after the heartbeat may fire: the machine could have slept since. */
	instant_t alive_at = downtime_heartbeat(visit->db, service->poll_interval, false);

	visit->now = db_begin(visit->db);

	instant_t horizon = earlier(alive_at, agenda_horizon(visit->db, service->poll_interval));
	struct ids due = agenda_claim_games(visit->db, horizon, most);
	double seconds;

	attend_to(visit, due, horizon);
	if (due.count == 1)
		return finish(visit, due.items[0]);
	if (due.count)
		seconds = visit_commit(visit) ? 0 : SOME_GAME_FAILED;
	else
		seconds = seconds_until(visit, agenda_next_game(visit->db));
	visit_end(visit);
	return seconds;
}

double scheduler_step(const struct service *service)
{
	double seconds = attend_to_due_games(service, GAMES_AT_ONCE);

	if (seconds != SOME_GAME_FAILED)
		return seconds;
	seconds = 0;
	for (int count = 0; count < GAMES_AT_ONCE && seconds == 0; count++)
		seconds = attend_to_due_games(service, 1);
	return seconds;
}

static void play_bots(struct visit *visit, int64_t game_id)
{
	visit->read_only = true;

	const struct table *seen = table_open(visit, game_id);

	visit->read_only = false;
	visit->tables.count = 0;
	if (!seen)
		return;

	struct bot_sheets sheets = bots_think(seen);
	struct table *table = table_open(visit, game_id);

	if (table)
		bots_send(table, &sheets);
}

double bots_step(const struct service *service)
{
	struct visit *visit = visit_begin(service);
	int64_t game_id = agenda_claim_bots(visit->db);

	if (!game_id) {
		double seconds = seconds_until(visit, agenda_next_bots(visit->db));

		visit_end(visit);
		return seconds;
	}
	play_bots(visit, game_id);
	return finish(visit, game_id);
}

void bots_catch_up(const struct service *service)
{
	while (bots_step(service) == 0)
		continue;
}
