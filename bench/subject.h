/* What is measured: the real daemon, on a database of its own in the rig's cluster. */
#ifndef TURNPOST_BENCH_SUBJECT_H
#define TURNPOST_BENCH_SUBJECT_H

#include "rig.h"
#include "table/table.h"

#define BENCH_DOMAIN "bench.test"
#define BENCH_MAILBOX "turns@" BENCH_DOMAIN

struct subject {
	const struct rig *rig;
	struct arena *arena;
	const char *name, *url;
	struct service service; /* the driver's own way to the tables, for setting games up */
	pid_t daemon;
	int web_port, lmtp_port;
	int games; /* added so far */
};

struct subject *subject_open(const struct rig *rig, const char *name);
/* With port 0 for the mail server, sending is paused. */
void subject_serve(struct subject *subject, int smtp_port);
/* Both of those, with sending paused. */
struct subject *subject_open_paused(const struct rig *rig, const char *name);
void subject_close(struct subject *subject);

/*
 * Starts game gN in the visit, where N counts from 0, with sSEAT.gN@bench.test in each seat.
 * `options` are NAME=VALUE words.
 */
struct table *subject_add_game(struct subject *subject, struct visit *visit, const char *kind,
			       int seats, const char *options);
/* Commits and ends the visit. */
void subject_commit(struct visit *visit);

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
