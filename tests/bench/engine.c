/* What a turn that an engine adjudicates costs Turnpost: with many seats, and late in a long game.
 */
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "figures.h"
#include "parts.h"
#include "subject.h"
#include "table/adjudication/sheets.h"
#include "table/play/commit.h"
#include "table/play/phases.h"
#include "wire.h"

#define MANY_SEATS 200
#define FEW_SEATS 20
/* Of 77 bytes each. */
#define LONG_REPORT_LINES 1300
#define SHORT_REPORT_LINES 26
#define SHEET_BYTES 1000
#define LARGE_TURNS 5
#define EARLY_TURN 100
#define TURNS_COMPARED 31

/* Its reports are random, so none is stored only once, or packs well. It names a file by its time.
 */
#define ENGINE_SCRIPT                                                                              \
	"#!/bin/sh\n"                                                                              \
	"began=$(date +%%s%%N) seats=$(wc -l <seats.tsv) lines=%d\n"                               \
	"mkdir reports/gm $(seq -f reports/%%g $seats)\n"                                          \
	"head -c $((seats * lines * 57)) /dev/urandom | base64 | awk -v lines=$lines '{\n"         \
	" file = \"reports/\" (int((NR - 1) / lines) + 1) \"/message.txt\"\n"                      \
	" print >file; if (NR %% lines == 0) close(file) }'\n"                                     \
	"head -c $((seats * 5000)) /dev/urandom >state/world\n"                                    \
	"echo >reports/gm/took-$TURNPOST_TURN-$(($(date +%%s%%N) - began))\n"

struct played {
	struct subject *subject;
	struct listener *mail_queued;
	int64_t game_id;
	int seats, turn; /* the one that is open */
};

/* The seconds beyond the engine's own. */
struct turn_cost {
	double sheets, rest;
};

static void await_open_turn(struct played *game)
{
	const char *query = "SELECT count(*) FROM engine_run";
	double give_up_at = seconds_now() + PATIENCE_SECONDS;

	while (subject_count(game->subject, query)) {
		if (seconds_now() > give_up_at)
			rig_fail("the engine's turn %d is not published", game->turn);
		listener_wait(game->mail_queued, 1, -1);
	}
	game->turn++;
}

static struct played open_game(const struct rig *rig, const char *name, int seats, int lines)
{
	struct subject *subject = subject_open(rig, name);
	struct arena *arena = subject->arena;
	const char *folder = text_format(arena, "%s/%s/engine", rig->folder, name);
	const char *path = text_format(arena, "%s/run", folder);
	const char *script = text_format(arena, ENGINE_SCRIPT, lines);

	if (mkdir(folder, S_IRWXU) != 0 || !file_write(path, script, strlen(script), S_IRWXU))
		rig_fail("cannot write %s", path);
	facts_add(arena, &subject->service.engines.programs, BENCH_ENGINE, path);
	subject->service.limits = (struct limits){.file_bytes = INT32_MAX,
						  .player_file_bytes = INT32_MAX,
						  .game_file_bytes = INT64_MAX / 2};
	subject_serve(subject, 0);

	struct transaction *transaction = transaction_begin(&subject->service);
	struct played game = {subject, listener_new(subject->service.pool, CHANNEL_OUTBOX),
			      subject_add_game(subject, transaction, "campaign", seats,
					       "early=off engine=" BENCH_ENGINE)
				      ->row.id,
			      seats};

	subject_commit(transaction);
	await_open_turn(&game);
	return game;
}

static void send_sheets(const struct played *game)
{
	struct transaction *transaction = transaction_begin(&game->subject->service);
	struct table *table = table_open(transaction, game->game_id);
	struct members players = table_players(table);
	bool is_new;

	FOR_EACH (player, players) {
		struct sheet_change sheet = {text_format(table->arena, "%d %0*d\n", (*player)->seat,
							 SHEET_BYTES, game->turn)};

		if (sheet_take(table, *player, sheet, &(struct letter){0}, &is_new))
			rig_fail("a sheet is refused");
	}
	subject_commit(transaction);
}

/* The times still have the engine's in them. */
static struct turn_cost play_turn(struct played *game)
{
	subject_run_sql(
		game->subject,
		"UPDATE outbox SET outcome = 'sent', done_at = queued_at WHERE outcome IS NULL");

	double began_at = seconds_now();

	send_sheets(game);

	double closed_at = seconds_now();
	struct transaction *transaction = transaction_begin(&game->subject->service);

	if (!table_resolve(table_open(transaction, game->game_id), "master",
			   &(struct game_failure){0}))
		rig_fail("a turn did not close");
	subject_commit(transaction);
	await_open_turn(game);
	return (struct turn_cost){closed_at - began_at, seconds_now() - closed_at};
}

static struct turn_cost measure_turn(struct played *game)
{
	struct subject *subject = game->subject;
	struct turn_cost cost = play_turn(game);
	int turn = game->turn - 1;

	cost.rest -=
		1e-9 *
		(double)subject_count(
			subject,
			text_format(
				subject->arena,
				"SELECT split_part(name, '-', 3) FROM file WHERE name LIKE 'took-%d-%%'",
				turn));
	subject_check(
		subject,
		text_format(
			subject->arena,
			"SELECT count(DISTINCT member_id) FROM outbox WHERE outcome IS NULL AND kind = 'turn'"
			" AND json_array_length(letter::json -> 'texts') = 1"),
		game->seats);
	return cost;
}

static void close_game(const struct played *game)
{
	listener_free(game->mail_queued);
	subject_close(game->subject);
}

static double peak_megabytes(const struct subject *subject)
{
	static const char name[] = "VmHWM:";
	struct buffer status = {subject->arena};
	const char *line =
		file_read(text_format(subject->arena, "/proc/%d/status", subject->daemon), &status)
			? strstr(buffer_text(&status), name)
			: NULL;

	if (!line)
		rig_fail("the daemon's memory cannot be read");
	return g_ascii_strtod(line + strlen(name), NULL) / 1024;
}

struct size_cost {
	double slowest_seconds, cpu_seconds, megabytes;
};

static struct size_cost measure_size(const struct rig *rig, const char *name, int seats)
{
	struct played game = open_game(rig, name, rig_scaled(rig, seats), LONG_REPORT_LINES);
	struct usage before = subject_usage(game.subject);
	int turns = rig_scaled(rig, LARGE_TURNS);
	struct size_cost cost = {0};

	for (int turn = 0; turn < turns; turn++) {
		double seconds = measure_turn(&game).rest;

		cost.slowest_seconds = MAX(cost.slowest_seconds, seconds);
	}

	struct usage after = subject_usage(game.subject);

	cost.cpu_seconds = (after.daemon_seconds + after.database_seconds - before.daemon_seconds -
			    before.database_seconds) /
			   turns;
	cost.megabytes = peak_megabytes(game.subject);
	close_game(&game);
	return cost;
}

/* The two games take turns, so that a slow spell of the machine falls on both. */
void measure_engine_age(const struct rig *rig)
{
	struct played games[] = {
		open_game(rig, "early", rig_scaled(rig, FEW_SEATS), SHORT_REPORT_LINES),
		open_game(rig, "late", rig_scaled(rig, FEW_SEATS), SHORT_REPORT_LINES)};
	int early = rig_scaled(rig, EARLY_TURN), count = rig_scaled(rig, TURNS_COMPARED);
	struct samples costs[COUNT_OF(games)] = {0};

	while (games[0].turn < early - count / 2)
		play_turn(&games[0]);
	while (games[1].turn < 10 * early - count / 2)
		play_turn(&games[1]);
	rig_flush(rig);
	for (int round = 0; round < count; round++) {
		for (size_t i = 0; i < COUNT_OF(games); i++) {
			struct turn_cost cost = measure_turn(&games[i]);

			PUSH(rig->arena, costs[i], cost.sheets + cost.rest);
		}
	}
	figure("engine_early_turn_ms", 1000 * samples_percentile(costs[0], 0.5));
	figure("engine_late_turn_ms", 1000 * samples_percentile(costs[1], 0.5));
	close_game(&games[1]);
	close_game(&games[0]);
}

void measure_engine(const struct rig *rig)
{
	struct size_cost few = measure_size(rig, "few_seats", FEW_SEATS);
	struct size_cost many = measure_size(rig, "many_seats", MANY_SEATS);

	figure("engine_turn_seconds", many.slowest_seconds);
	figure("engine_turn_cpu_seconds", many.cpu_seconds);
	figure("engine_few_seats_memory_mb", few.megabytes);
	figure("engine_many_seats_memory_mb", many.megabytes);
}
