/* Beginning and ending a transaction. play/commit.h saves what it has changed. */
#ifndef TURNPOST_TABLE_CORE_TRANSACTION_H
#define TURNPOST_TABLE_CORE_TRANSACTION_H

#include "base/counters.h"
#include "store/engines/sheet_checks.h"
#include "store/games/loading.h"
#include "store/mail/seen_requests.h"
#include "table/core/service.h"

struct table;

/* Fetched at once for the requests of a group commit. Each is struck off when first used. */
struct fetched_ahead {
	struct stored_games reserved;
	struct fingerprints new_requests;
};

/* A transaction, the arena that owns all it reads, and the games that it has open. */
struct transaction {
	const struct service *service;
	struct arena *arena;
	struct db *db;
	instant_t now;
	int64_t caused_by; /* the person who is charged for the mail now queued, or 0 */
	bool read_only;
	/*
	 * Set this where waiting would hold up other games. If someone else then keeps a game
	 * locked, the transaction fails, and locked_game says which.
	 */
	bool gives_way;
	int64_t locked_game;
	/* It also gives way for a sheet that an engine has yet to check. Ending it asks for that.
	 */
	const struct check_row *wanted_check;
	struct attachments files_to_check;
	LIST_OF(struct table *) tables;
	struct fetched_ahead ahead;
	LIST_OF(enum counter) counters; /* added at the commit, since what fails is done again */
};

/* End every transaction, committed or not. A thread has one at a time. */
NEVER_NULL struct transaction *transaction_begin(const struct service *service);
/* Locks nothing and changes nothing. */
NEVER_NULL struct transaction *transaction_begin_reading(const struct service *service);
/* Either of those, for a caller who sets `now` from its own first query. */
NEVER_NULL struct transaction *transaction_open(const struct service *service, bool read_only);
/* Borrows the connection and begins no transaction yet. */
NEVER_NULL struct transaction *transaction_prepare(const struct service *service);
void transaction_end(struct transaction *transaction);

/*
 * For one of several transactions on a connection: all that it reads is freed by the second of
 * these, which comes after its commit and is given what the first returned.
 */
struct arena *transaction_begin_scratch(struct transaction *transaction);
void transaction_end_scratch(struct transaction *transaction, struct arena *lasting);

/* Locks and fetches those of the games that nobody else has locked, for table_open to find. */
void transaction_reserve(struct transaction *transaction, struct ids game_ids);

#endif
