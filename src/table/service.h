/* What every door shares, and one transaction's worth of work with it. */
#ifndef TURNPOST_TABLE_SERVICE_H
#define TURNPOST_TABLE_SERVICE_H

#include "base/chain.h"
#include "base/tally.h"
#include "store/downtime.h"
#include "store/judged.h"
#include "store/loading.h"
#include "table/keys.h"

struct limits {
	int64_t message_bytes, body_bytes;
	int64_t typed_lines, talk_bytes;
	int64_t answers_per_hour;
	/* Mails a day to one unverified address, and to all of them together. */
	int64_t unverified_per_day, all_unverified_per_day;
};

/* Fixed once the process has started, so any thread may read it. */
struct service {
	struct pool *pool;
	struct secret secret;
	struct signing_key signing_key; /* server_key of the secret */
	struct limits limits;
	const char *address;      /* the service's mailbox */
	const char *trusted_host; /* whose Authentication-Results count, or NULL */
	const char *public_url;   /* with no final slash, or NULL */
	struct strings creators;  /* who may create a game; doc/configuration.md has the forms */
	bool plus_addresses;      /* mail to NAME+TAG@ reaches the mailbox */
	int64_t poll_interval;    /* in seconds; 0 if no mailbox is polled */
};

struct signing_key server_key(const struct secret *secret);

struct table;

/* What spares a transaction later queries. A game or a request is struck off when first used. */
struct fetched_ahead {
	struct stored_games reserved;
	struct fingerprints new_requests;
	struct downtimes downtimes;
	instant_t downtimes_since; /* 0 until they are fetched */
};

/* A transaction, the arena that owns all it reads, and the games that it has open. */
struct visit {
	const struct service *service;
	struct arena *arena;
	struct db *db;
	instant_t now;
	bool read_only;
	bool never_waits; /* to open a game that someone else has locked then fails the visit */
	LIST_OF(struct table *) tables;
	struct fetched_ahead ahead;
	LIST_OF(enum tally) tallies; /* added at the commit, since what fails is done again */
};

/* End every visit, committed or not. A thread has one at a time. */
NEVER_NULL struct visit *visit_begin(const struct service *service);
/* Locks nothing and changes nothing. */
NEVER_NULL struct visit *visit_begin_reading(const struct service *service);
/* Either of those, for a caller who sets `now` from its own first query. */
NEVER_NULL struct visit *visit_open(const struct service *service, bool read_only);
/* Borrows the connection and begins no transaction yet. */
NEVER_NULL struct visit *visit_prepare(const struct service *service);
void visit_end(struct visit *visit);

/* Locks and fetches those of the games that nobody else has locked, for table_open to find. */
void visit_reserve(struct visit *visit, struct ids game_ids);
/* Saves the open games, which stay locked. Their tables are then stale. */
void visit_put_away(struct visit *visit);

/* Saves the open games and commits. On failure, which is logged, nothing has changed. */
MUST_CHECK bool visit_commit(struct visit *visit);

/* visit_undo takes back everything since visit_mark. Tables opened before it are stale. */
void visit_mark(struct visit *visit);
void visit_undo(struct visit *visit);

#endif
