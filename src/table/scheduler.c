#include "table/scheduler.h"

#include <math.h>

#include "store/agenda.h"
#include "store/downtime.h"
#include "table/bots.h"
#include "table/clocks.h"
#include "table/letters.h"

#define PUT_OFF_SECONDS 60
#define GAMES_A_STEP 50
#define FRESH_SECONDS 0.25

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

/* Ends the visit. */
static double attend_and_finish(struct visit *visit, int64_t game_id, instant_t horizon)
{
	struct table *table = table_open(visit, game_id);

	if (table) {
		clock_attend(table, horizon);
		table_send_digests(table, horizon);
		table->changed = true;
	}
	return finish(visit, game_id);
}

/* Games that fall due together share a heartbeat and a horizon, while these are fresh. */
static double attend_to_more(const struct service *service, instant_t alive_at, instant_t horizon)
{
	double seconds = 0;

	for (int count = 0; count < GAMES_A_STEP && seconds == 0; count++) {
		struct visit *visit = visit_begin(service);
		int64_t game_id = fabs(visit->now - alive_at) < FRESH_SECONDS
					  ? agenda_claim_game(visit->db, horizon)
					  : 0;

		if (!game_id) {
			visit_end(visit);
			break;
		}
		seconds = attend_and_finish(visit, game_id, horizon);
	}
	return seconds;
}

double scheduler_step(const struct service *service)
{
	struct visit *visit = visit_prepare(service);
	/* Nothing after the heartbeat may fire: the machine could have slept since. */
	instant_t alive_at = downtime_heartbeat(visit->db, service->poll_interval, false);

	visit->now = db_begin(visit->db);

	instant_t horizon = earlier(alive_at, agenda_horizon(visit->db, service->poll_interval));
	int64_t game_id = agenda_claim_game(visit->db, horizon);

	if (!game_id) {
		double seconds = seconds_until(visit, agenda_next_game(visit->db));

		visit_end(visit);
		return seconds;
	}

	double seconds = attend_and_finish(visit, game_id, horizon);

	return seconds != 0 ? seconds : attend_to_more(service, alive_at, horizon);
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
