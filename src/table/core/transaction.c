#include "table/core/transaction.h"

#include "base/log.h"
#include "games/api/failure.h"

struct transaction *transaction_prepare(const struct service *service)
{
	struct arena *arena = arena_new();
	struct transaction *transaction = NEW(arena, struct transaction);

	game_failure_drop();
	*transaction = (struct transaction){service, arena, db_borrow(service->pool, arena)};
	return transaction;
}

struct transaction *transaction_open(const struct service *service, bool read_only)
{
	struct transaction *transaction = transaction_prepare(service);

	transaction->read_only = read_only;
	db_open(transaction->db, read_only);
	return transaction;
}

struct transaction *transaction_begin(const struct service *service)
{
	struct transaction *transaction = transaction_open(service, false);

	transaction->now = db_now(transaction->db);
	return transaction;
}

struct transaction *transaction_begin_reading(const struct service *service)
{
	struct transaction *transaction = transaction_open(service, true);

	transaction->now = db_now(transaction->db);
	return transaction;
}

static void ask_for_check(const struct transaction *transaction)
{
	db_roll_back(transaction->db);
	db_open(transaction->db, false);
	check_row_add(transaction->db, transaction->wanted_check, transaction->files_to_check);
	if (!db_commit(transaction->db))
		log_info("a sheet's check will be asked for at the next try");
}

void transaction_end(struct transaction *transaction)
{
	if (transaction->wanted_check)
		ask_for_check(transaction);
	arena_free(transaction->arena);
}

struct arena *transaction_begin_scratch(struct transaction *transaction)
{
	struct arena *lasting = db_begin_scratch(transaction->db);

	transaction->arena = db_arena(transaction->db);
	return lasting;
}

void transaction_end_scratch(struct transaction *transaction, struct arena *lasting)
{
	db_end_scratch(transaction->db, lasting);
	transaction->arena = lasting;
}

void transaction_reserve(struct transaction *transaction, struct ids game_ids)
{
	transaction->ahead.reserved = games_load(transaction->db, game_ids, LOCK_IF_FREE);
}
