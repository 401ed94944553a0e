#include "subject.h"

#include <inttypes.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "figures.h"
#include "i18n/format.h"
#include "store/db/query.h"
#include "store/db/schema.h"
#include "table/entry/lobby.h"
#include "table/play/commit.h"
#include "table/play/phases.h"
#include "wire.h"

#define METRICS_TOKEN "bench"

static const char *folder_of(const struct subject *subject)
{
	return text_format(subject->arena, "%s/%s", subject->rig->folder, subject->name);
}

struct subject *subject_open(const struct rig *rig, const char *name)
{
	struct arena *arena = arena_new();
	struct subject *subject = NEW(arena, struct subject);
	struct service *service = &subject->service;

	*subject = (struct subject){rig, arena, name, rig_add_database(rig, name)};
	*service = (struct service){pool_new(subject->url, NULL, NULL), .address = BENCH_MAILBOX};
	randombytes_buf(service->secret.bytes, SECRET_SIZE);
	service->signing_key = server_key(&service->secret);

	const char *folder = folder_of(subject);
	const char *secret = text_hex(arena, service->secret.bytes, SECRET_SIZE);

	if (mkdir(folder, 0700) != 0 ||
	    !file_write(text_format(arena, "%s/secret.key", folder), secret, strlen(secret),
			0600) ||
	    !schema_prepare(service->pool, secret_fingerprint(arena, &service->secret)))
		rig_fail("cannot set up a service in %s", folder);
	return subject;
}

/* Defaults stand, but for where things are and for limits that the driver would reach. */
static struct facts settings_of(const struct subject *subject, int smtp_port)
{
	struct arena *arena = subject->arena;
	const char *engine = facts_get(&subject->service.engines.programs, BENCH_ENGINE);
	const struct fact settings[] = {
		{"TURNPOST_ENGINES_BENCH", engine ? engine : ""},
		{"TURNPOST_DIR", folder_of(subject)},
		{"TURNPOST_DATABASE_URL", subject->url},
		{"TURNPOST_MAIL_ADDRESS", BENCH_MAILBOX},
		{"TURNPOST_WEB_PORT", "0"},
		{"TURNPOST_WEB_REQUESTS_PER_MINUTE", "60000000"},
		{"TURNPOST_WEB_METRICS_TOKEN", METRICS_TOKEN},
		{"TURNPOST_LIMITS_ANSWERS_PER_HOUR", subject->has_usual_limits ? "" : "1000000"},
		{"TURNPOST_SMTP_DAILY_QUOTA", text_format(arena, "%d", subject->daily_quota)},
		{"TURNPOST_LMTP_CONNECTIONS", "100"},
		{"TURNPOST_LMTP_LISTEN", text_format(arena, "127.0.0.1:%d", subject->lmtp_port)},
		{smtp_port ? "TURNPOST_SMTP_URL" : "TURNPOST_SMTP_PAUSED",
		 smtp_port ? text_format(arena, "smtp://127.0.0.1:%d", smtp_port) : "on"},
	};

	return (struct facts){arena_copy(arena, settings, sizeof settings), COUNT_OF(settings)};
}

void subject_serve(struct subject *subject, int smtp_port)
{
	const char *const words[] = {subject->rig->program, "serve", NULL};
	char ready[200] = "";
	int output;

	subject->lmtp_port = reserve_port();
	subject->daemon =
		child_start(words, settings_of(subject, smtp_port),
			    text_format(subject->arena, "%s/log", folder_of(subject)), &output);

	const char *port = read(output, ready, sizeof ready - 1) > 0 ? strrchr(ready, ':') : NULL;

	if (!port)
		rig_fail("the daemon did not start");
	subject->web_port = (int)strtol(port + 1, NULL, 10);
	close(output);
}

struct subject *subject_open_paused(const struct rig *rig, const char *name)
{
	struct subject *subject = subject_open(rig, name);

	subject_serve(subject, 0);
	return subject;
}

const char *subject_run(const struct subject *subject, const char *const *words)
{
	return child_run(subject->arena, words, settings_of(subject, 0));
}

void subject_close(struct subject *subject)
{
	child_finish(subject->daemon, SIGTERM);
	pool_free(subject->service.pool);
	rig_drop_database(subject->rig, subject->name);
	arena_free(subject->arena);
}

static struct person *enrol(struct transaction *transaction, const char *who, const char *game)
{
	struct person *person = person_enrol(
		transaction->db, text_format(transaction->arena, "%s.%s@" BENCH_DOMAIN, who, game));

	person_verify(transaction->db, person);
	return person;
}

struct table *subject_add_game(struct subject *subject, struct transaction *transaction,
			       const char *kind, int seats, const char *options)
{
	struct arena *arena = transaction->arena;
	const char *name = text_format(arena, "g%d", subject->games++);
	struct strings words = text_words(arena, text_format(arena, "seating=listed %s", options));
	struct table *table = NULL;
	struct member *player;
	const struct message *wrong = lobby_create(transaction, kind, name, words,
						   enrol(transaction, "master", name), &table);

	for (int seat = 1; seat <= seats && !wrong; seat++)
		wrong = lobby_join(table, enrol(transaction, text_format(arena, "s%d", seat), name),
				   text_format(arena, "player%d", seat), &player);
	if (!wrong)
		wrong = table_start(table);
	if (wrong)
		rig_fail("cannot start a game: %s", message_words(arena, wrong, NULL));
	return table;
}

void subject_commit(struct transaction *transaction)
{
	if (!transaction_commit(transaction))
		rig_fail("cannot set up the games");
	transaction_end(transaction);
}

static void end_asking(struct transaction *transaction, const char *sql)
{
	if (db_failed(transaction->db))
		rig_fail("this failed: %s", sql);
	transaction_end(transaction);
}

void subject_run_sql(const struct subject *subject, const char *statements)
{
	struct transaction *transaction = transaction_prepare(&subject->service);

	db_script(transaction->db, statements);
	end_asking(transaction, statements);
}

int64_t subject_count(const struct subject *subject, const char *query)
{
	struct transaction *transaction = transaction_prepare(&subject->service);
	int64_t count = first_number(QUERY(transaction->db, query));

	end_asking(transaction, query);
	return count;
}

void subject_check(const struct subject *subject, const char *query, int64_t expected)
{
	int64_t count = subject_count(subject, query);

	if (count != expected)
		rig_fail("%" PRId64 " and not %" PRId64 " came of: %s", count, expected, query);
}

struct usage subject_usage(const struct subject *subject)
{
	static const char name[] = "\nturnpost_database_round_trips_total ";
	struct usage usage = {family_cpu_seconds(subject->daemon),
			      family_cpu_seconds(subject->rig->postmaster)};
	struct wire wire = wire_connect(subject->web_port);
	const char *line =
		strstr(http_call(subject->arena, &wire, "/metrics", METRICS_TOKEN, NULL), name);

	if (!line)
		rig_fail("/metrics does not count round trips");
	usage.round_trips = g_ascii_strtod(line + strlen(name), NULL);
	wire_close(&wire);
	return usage;
}
