/* What a phase of Mafia and `verify` cost in a long game, against a short one. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "figures.h"
#include "model/options.h"
#include "parts.h"
#include "store/people/api_tokens.h"
#include "subject.h"
#include "table/play/phases.h"
#include "wire.h"

#define SEATS 9
#define GAMES 5
#define FEW_PHASES 20
#define SETUP                                                                                      \
	"rounds = 100\ndeal = listed\ncast = 2 Goon, Town Doctor, Town Cop, Town Tracker, 4 Townie"

/* By seat. The vote is tied and the kill is stopped, so that all play on. */
static const char *const day[SEATS] = {"vote 2", "vote 3", "vote 4", "vote 5", "vote 6",
				       "vote 7", "vote 8", "vote 9", "vote 1"};
static const char *const night[SEATS] = {"kill 9", "pass", "use 9", "use 1", "use 2",
					 "pass",   "pass", "pass",  "pass"};

struct long_game {
	const char *name;
	const char *tokens[SEATS + 1]; /* the master's, and then by seat */
	int64_t id, phase_id;
};

struct length {
	int phases;
	struct samples phase_seconds, verify_seconds;
	double snapshot_bytes, phase_instructions, verify_instructions;
};

static const char *order_of(const struct long_game *game, seat_t seat)
{
	return (game->phase_id % 2 ? day : night)[seat - 1];
}

static void skip_phase(struct subject *subject, struct long_game *game)
{
	struct transaction *transaction = transaction_begin(&subject->service);
	struct table *table = table_open(transaction, game->id);
	struct refusal refusal;

	FOR_EACH_SEAT (seat, SEATS) {
		const char *order = order_of(game, seat);

		if (!table_apply(table, table_seat(table, seat), (struct strings){&order, 1},
				 &refusal))
			rig_fail("\"%s\" is refused", order);
	}
	if (!table_resolve(table, "master", &(struct game_failure){0}))
		rig_fail("a phase did not resolve");
	game->phase_id++;
	subject_commit(transaction);
}

static struct long_game played_to(struct subject *subject, int phase)
{
	struct arena *arena = subject->arena;
	struct transaction *transaction = transaction_begin(&subject->service);
	struct table *table =
		subject_add_game(subject, transaction, "mafia", SEATS,
				 text_format(arena, "early=off setup=%s",
					     option_spell_document(arena, SETUP, strlen(SETUP))));
	struct long_game game = {text_copy(arena, table->row.name), .id = table->row.id,
				 table->row.phase_id};

	for (seat_t seat = 0; seat <= SEATS; seat++) {
		const struct member *member =
			seat ? table_seat(table, seat) : table_first_master(table);

		game.tokens[seat] =
			text_copy(arena, api_token_add(transaction->db, member->person_id, NULL));
	}
	subject_commit(transaction);
	while (game.phase_id < phase)
		skip_phase(subject, &game);
	return game;
}

static void send_by_api(struct subject *subject, const struct long_game *game, seat_t seat,
			const char *order)
{
	struct arena *arena = subject->arena;
	struct wire wire = wire_connect(subject->web_port);

	http_call(arena, &wire, text_format(arena, "/api/games/%s/orders", game->name),
		  game->tokens[seat],
		  text_format(arena, "{\"phase_id\":%" PRId64 ",\"orders\":\"%s\"}", game->phase_id,
			      order));
	wire_close(&wire);
}

static void send_all_orders(struct subject *subject, const struct long_game *game)
{
	FOR_EACH_SEAT (seat, SEATS)
		send_by_api(subject, game, seat, order_of(game, seat));
}

/* Half of a day and a night, since the two cost differently. */
static void time_phase(struct subject *subject, struct long_game *game, struct length *length)
{
	double start = seconds_now();

	for (int i = 0; i < 2; i++) {
		send_all_orders(subject, game);
		send_by_api(subject, game, 0, "advance");
		game->phase_id++;
	}
	PUSH(subject->arena, length->phase_seconds, (seconds_now() - start) / 2);
	length->snapshot_bytes = (double)subject_count(
		subject,
		text_format(
			subject->arena,
			"SELECT sum(octet_length(snapshot)) FROM phase WHERE game_id = %" PRId64,
			game->id));
}

/* Returns the path of its record. */
static const char *finish(struct subject *subject, const struct long_game *game)
{
	const char *program = subject->rig->program;
	const char *path =
		text_format(subject->arena, "%s/%s.jsonl", subject->rig->folder, game->name);

	subject_run(subject, (const char *[]){program, "gm", game->name, "winners nobody", NULL});

	const char *record =
		subject_run(subject, (const char *[]){program, "export", game->name, NULL});

	if (!file_write(path, record, strlen(record), 0600))
		rig_fail("cannot write %s: %m", path);
	return path;
}

static void time_verify(struct subject *subject, const char *record, struct length *length)
{
	double start = seconds_now();

	subject_run(subject, (const char *[]){subject->rig->program, "verify", record, NULL});
	PUSH(subject->arena, length->verify_seconds, seconds_now() - start);
}

/* Of one run of the program. Later arguments may be NULL. */
static double instructions(struct subject *subject, const char *command, const char *first,
			   const char *second)
{
	struct arena *arena = subject->arena;
	const char *output = subject_run(
		subject, (const char *[]){"valgrind", "--tool=cachegrind", "--cache-sim=no",
					  "--cachegrind-out-file=/dev/stdout",
					  text_format(arena, "--log-file=%s/valgrind.log",
						      subject->rig->folder),
					  subject->rig->program, command, first, second, NULL});
	const char *summary = g_strrstr(output, "summary: ");

	if (!summary)
		rig_fail("valgrind gave no count");
	return strtod(summary + strlen("summary: "), NULL);
}

/* The end of the same two phases, and `verify`, each less what it takes to start the program. */
static void count_instructions(struct subject *subject, struct length *length)
{
	struct long_game game = played_to(subject, length->phases - 1);
	double start = instructions(subject, "--version", NULL, NULL);

	for (int i = 0; i < 2; i++) {
		send_all_orders(subject, &game);
		length->phase_instructions +=
			(instructions(subject, "gm", game.name, "advance") - start) / 2;
		game.phase_id++;
	}
	length->verify_instructions =
		instructions(subject, "verify", finish(subject, &game), NULL) - start;
}

static void compare(const struct rig *rig, const char *name, const char *unit, double few,
		    double many)
{
	figure(text_format(rig->arena, "short_%s_%s", name, unit), few);
	figure(text_format(rig->arena, "long_%s_%s", name, unit), many);
	figure(text_format(rig->arena, "%s_%s_ratio", name, unit), many / few);
}

void measure_phases(const struct rig *rig)
{
	struct subject *subject = subject_open_paused(rig, "phases");
	int few = CLAMP(rig_scaled(rig, FEW_PHASES), 2, FEW_PHASES);
	struct length lengths[] = {{few}, {10 * few - 1}};

	for (int round = 0; round < rig_scaled(rig, GAMES); round++) {
		struct long_game games[] = {played_to(subject, lengths[0].phases - 1),
					    played_to(subject, lengths[1].phases - 1)};

		for (int turn = round; turn < round + 2; turn++)
			time_phase(subject, &games[turn % 2], &lengths[turn % 2]);

		const char *records[] = {finish(subject, &games[0]), finish(subject, &games[1])};

		for (int turn = round; turn < round + 2; turn++)
			time_verify(subject, records[turn % 2], &lengths[turn % 2]);
	}
	compare(rig, "phase", "ms", 1000 * samples_percentile(lengths[0].phase_seconds, 0.5),
		1000 * samples_percentile(lengths[1].phase_seconds, 0.5));
	compare(rig, "verify", "ms", 1000 * samples_percentile(lengths[0].verify_seconds, 0.5),
		1000 * samples_percentile(lengths[1].verify_seconds, 0.5));
	compare(rig, "snapshots", "kb", lengths[0].snapshot_bytes / 1e3,
		lengths[1].snapshot_bytes / 1e3);

	g_autofree char *valgrind = g_find_program_in_path("valgrind");

	if (valgrind && few == FEW_PHASES) {
		count_instructions(subject, &lengths[0]);
		count_instructions(subject, &lengths[1]);
		compare(rig, "phase", "megainstructions", lengths[0].phase_instructions / 1e6,
			lengths[1].phase_instructions / 1e6);
		compare(rig, "verify", "megainstructions", lengths[0].verify_instructions / 1e6,
			lengths[1].verify_instructions / 1e6);
	}
	subject_close(subject);
}
