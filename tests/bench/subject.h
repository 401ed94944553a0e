/* What is measured: the real daemon, on a database of its own in the rig's cluster. */
#ifndef TURNPOST_TESTS_BENCH_SUBJECT_H
#define TURNPOST_TESTS_BENCH_SUBJECT_H

#include "rig.h"
#include "table/core/table.h"

#define BENCH_DOMAIN "bench.test"
#define BENCH_MAILBOX "turns@" BENCH_DOMAIN
#define BENCH_ENGINE "bench"

struct subject {
	const struct rig *rig;
	struct arena *arena;
	const char *name, *url;
	struct service service; /* the driver's own way to the tables, for setting games up */
	pid_t daemon;
	int web_port, lmtp_port;
	int daily_quota;
	bool has_usual_limits; /* on the answers to one seat */
	int games;             /* added so far */
};

struct subject *subject_open(const struct rig *rig, const char *name);
/* With port 0 for the mail server, sending is paused. */
void subject_serve(struct subject *subject, int smtp_port);
/* Both of those, with sending paused. */
struct subject *subject_open_paused(const struct rig *rig, const char *name);
/* Runs a command with the subject's settings, and returns its output. `words` end in NULL. */
const char *subject_run(const struct subject *subject, const char *const *words);
void subject_close(struct subject *subject);

/*
 * Starts game gN in the transaction, where N counts from 0, with sSEAT.gN@bench.test in each seat.
 * `options` are NAME=VALUE words.
 */
struct table *subject_add_game(struct subject *subject, struct transaction *transaction,
			       const char *kind, int seats, const char *options);
/* Commits and ends the transaction. */
void subject_commit(struct transaction *transaction);

void subject_run_sql(const struct subject *subject, const char *statements);
int64_t subject_count(const struct subject *subject, const char *query);
/* Fails the run unless the query gives this number. */
void subject_check(const struct subject *subject, const char *query, int64_t expected);

/* What the service has used so far. */
struct usage {
	double daemon_seconds, database_seconds, round_trips;
};

struct usage subject_usage(const struct subject *subject);

#endif
