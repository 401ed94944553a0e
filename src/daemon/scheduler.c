#include "daemon/scheduler.h"

#include <math.h>

#include "games/registry.h"
#include "mail/net/stop.h"
#include "store/games/due_games.h"
#include "store/service/downtime.h"
#include "table/engines/workers/workers.h"
#include "table/letters/digests.h"
#include "table/letters/letters.h"
#include "table/play/bots.h"
#include "table/play/clocks.h"
#include "table/play/commit.h"
#include "table/play/retiming.h"

#define PUT_OFF_SECONDS 60
/* Games that fall due together share a transaction, a heartbeat, and a look at the inbox. */
#define GAMES_A_TRANSACTION 8
#define TRANSACTIONS_A_STEP 16
#define SLOW_SCRIPT_SECONDS 0.5
#define GAME_IS_LOCKED (-1.0)

/* A game that is overdue is waiting for something that will wake us; this is only in case. */
#define OVERDUE_SECONDS 1.0
/* But it may have fallen due only while we were looking. */
#define JUST_DUE_SECONDS 0.05

static double seconds_until(struct transaction *transaction, instant_t next)
{
	if (db_failed(transaction->db))
		return RETRY_SECONDS;
	if (!next || next - transaction->now > IDLE_SECONDS)
		return IDLE_SECONDS;
	return next > transaction->now - JUST_DUE_SECONDS ? fmax(next - transaction->now, 0.001)
							  : OVERDUE_SECONDS;
}

/* Commits and ends the transaction. A game that fails is put off, so that it holds up no other. */
static double finish(struct transaction *transaction, int64_t game_id)
{
	const struct service *service = transaction->service;
	bool done = transaction_commit(transaction), gave_way = transaction->locked_game;

	transaction_end(transaction);
	if (done || gave_way)
		return done ? 0 : GAME_IS_LOCKED;
	transaction = transaction_prepare(service);
	due_game_put_off(transaction->db, game_id, PUT_OFF_SECONDS);
	transaction_end(transaction);
	return RETRY_SECONDS;
}

void scheduler_begin(const struct service *service)
{
	struct transaction *transaction = transaction_prepare(service);

	downtime_heartbeat(transaction->db, service->poll_interval, true);
	transaction_end(transaction);
}

/* Returns the game's script, if it has one. */
static const char *attend_to(struct transaction *transaction, const struct due_game *game)
{
	struct table *table = table_open(transaction, game->id);

	if (!table)
		return NULL;
	table->changed = true;
	if (table->fault)
		return NULL;
	clock_attend(table, game->horizon);
	table_send_digests(table, game->horizon);
	table_send_threads(table, game->horizon);
	return game_edition(table->game);
}

/* Commits and ends the transaction. A game that fails keeps its moved times, and only goes untold.
 */
static double retime(struct transaction *transaction, const struct retimed_game *game)
{
	const struct service *service = transaction->service;
	struct table *table = table_open(transaction, game->id);

	if (table)
		table_retime(table, game);

	bool done = transaction_commit(transaction),
	     may_pass = !done && db_fault_is_passing(transaction->db);

	transaction_end(transaction);
	if (done || may_pass)
		return done ? 0 : RETRY_SECONDS;
	transaction = transaction_prepare(service);
	retimed_game_drop(transaction->db, game->id);
	transaction_end(transaction);
	return RETRY_SECONDS;
}

/*
 * Claims games, and commits and ends the transaction. Returns as scheduler_step does. If several
 * fail together, it lowers `most` to 1, so that the one at fault is found.
 */
static double attend_to_next(struct transaction *transaction, instant_t horizon, int *most)
{
	struct due_games due = due_games_claim(transaction->db, horizon, *most);
	struct ids ids = {0};
	double seconds = 0;

	FOR_EACH (game, due)
		PUSH(transaction->arena, ids, game->id);
	if (ids.count)
		transaction_reserve(transaction, ids);
	FOR_EACH (game, due) {
		double begun = steady_seconds();
		const char *script = attend_to(transaction, game);

		transaction_put_away(transaction);
		/* Its other games may well be as slow, and the rest need not wait for them all. */
		if (script && steady_seconds() - begun > SLOW_SCRIPT_SECONDS) {
			due_games_put_last(transaction->db, script);
			break;
		}
	}
	if (ids.count == 1)
		return finish(transaction, ids.items[0]);
	if (!ids.count)
		seconds = seconds_until(transaction, due_games_next(transaction->db));
	else if (!transaction_commit(transaction))
		*most = 1;
	transaction_end(transaction);
	return seconds;
}

double scheduler_step(const struct service *service)
{
	struct transaction *transaction = transaction_prepare(service);
	/* Nothing after the heartbeat may fire: the machine could have slept since. */
	instant_t alive_at = downtime_heartbeat(transaction->db, service->poll_interval, false);
	instant_t horizon = 0;
	int most = GAMES_A_TRANSACTION;

	for (int count = 1;; count++) {
		transaction->now = db_begin(transaction->db);

		/* The clock has jumped. A heartbeat must see that before any game does. */
		if (clock_was_changed(alive_at, transaction->now)) {
			transaction_end(transaction);
			return JUST_DUE_SECONDS;
		}
		if (count == 1) {
			struct retimed_game retimed = retimed_game_take(transaction->db);

			if (retimed.id)
				return retime(transaction, &retimed);
			horizon = earlier(alive_at,
					  inbox_horizon(transaction->db, service->poll_interval));
		}

		double seconds = attend_to_next(transaction, horizon, &most);

		/* More may have fallen due since the horizon, which the next step will see. */
		if (seconds != 0 || count == TRANSACTIONS_A_STEP)
			return count == 1 ? seconds : 0;
		transaction = transaction_prepare(service);
	}
}

/* Returns whether a person is in the game to wait for them. */
static bool play_bots(struct transaction *transaction, int64_t game_id)
{
	transaction->read_only = true;

	const struct table *seen = table_open(transaction, game_id);

	transaction->read_only = false;
	transaction->gives_way = true;
	transaction->tables.count = 0;
	if (!seen)
		return false;

	struct bot_sheets sheets = seen->fault ? (struct bot_sheets){0} : bots_think(seen);

	transaction->now = db_now(transaction->db);

	struct table *table = table_open(transaction, game_id);

	if (!table)
		return false;
	if (!table->fault && !seen->fault)
		bots_send(table, &sheets);
	/* If they have more to do, they wait behind the other games' bots. */
	table->row.bots_due_at = 0;
	table->changed = true;
	return bots_have_company(table);
}

static double play_next_bots(const struct service *service, struct arena *arena, struct ids *tried)
{
	struct transaction *transaction = transaction_begin(service);
	int64_t game_id = due_bots_claim(transaction->db, *tried);

	if (!game_id) {
		double seconds = seconds_until(transaction, due_bots_next(transaction->db));

		transaction_end(transaction);
		return seconds;
	}
	PUSH(arena, *tried, game_id);
	play_bots(transaction, game_id);
	return finish(transaction, game_id);
}

double bots_step(const struct service *service)
{
	struct arena *arena = arena_new();
	struct ids tried = {0};
	double seconds;

	do
		seconds = play_next_bots(service, arena, &tried);
	while (seconds == GAME_IS_LOCKED);
	arena_free(arena);
	return seconds;
}

static bool is_left_to_daemon(const struct service *service)
{
	struct transaction *transaction = transaction_prepare(service);
	bool is_running = is_any_daemon_running(transaction->db);

	if (!is_running)
		clock_follow(transaction->db);
	transaction_end(transaction);
	return is_running;
}

void work_catch_up(const struct service *service)
{
	if (is_left_to_daemon(service))
		return;
	while (engine_run_step(service, -1) == 0)
		continue;

	struct arena *arena = arena_new();
	struct ids passed_over = {0};

	for (;;) {
		struct transaction *transaction = transaction_begin(service);
		int64_t game_id = due_bots_claim(transaction->db, passed_over);

		if (!game_id) {
			transaction_end(transaction);
			break;
		}

		bool has_company = play_bots(transaction, game_id);

		if (finish(transaction, game_id) != 0 || !has_company)
			PUSH(arena, passed_over, game_id);
	}
	arena_free(arena);
}
