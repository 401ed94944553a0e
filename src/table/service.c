#include "table/service.h"

#include <sodium.h>

#include "table/table.h"

struct signing_key server_key(const struct secret *secret)
{
	unsigned char seed[KEY_SEED_SIZE];

	crypto_kdf_derive_from_key(seed, sizeof seed, 1, "tp-proof", secret->bytes);
	return signing_key_grow(seed);
}

struct visit *visit_prepare(const struct service *service)
{
	struct arena *arena = arena_new();
	struct visit *visit = NEW(arena, struct visit);

	*visit = (struct visit){service, arena, db_borrow(service->pool, arena)};
	return visit;
}

struct visit *visit_open(const struct service *service, bool read_only)
{
	struct visit *visit = visit_prepare(service);

	visit->read_only = read_only;
	db_open(visit->db, read_only);
	return visit;
}

struct visit *visit_begin(const struct service *service)
{
	struct visit *visit = visit_open(service, false);

	visit->now = db_now(visit->db);
	return visit;
}

struct visit *visit_begin_reading(const struct service *service)
{
	struct visit *visit = visit_open(service, true);

	visit->now = db_now(visit->db);
	return visit;
}

void visit_end(struct visit *visit)
{
	arena_free(visit->arena);
}

static void save_tables(struct visit *visit)
{
	if (!visit->read_only)
		FOR_EACH (table, visit->tables)
			table_save(*table);
}

void visit_reserve(struct visit *visit, struct ids game_ids)
{
	visit->ahead.reserved = games_load(visit->db, game_ids, LOCK_IF_FREE);
}

void visit_put_away(struct visit *visit)
{
	save_tables(visit);
	visit->tables.count = 0;
}

bool visit_commit(struct visit *visit)
{
	visit_put_away(visit);
	/* A visit may go on to another transaction, for which these do not hold. */
	visit->ahead = (struct fetched_ahead){0};

	bool is_committed = db_commit(visit->db);

	if (is_committed)
		FOR_EACH (tally, visit->tallies)
			tally_add(*tally);
	visit->tallies.count = 0;
	return is_committed;
}

void visit_mark(struct visit *visit)
{
	save_tables(visit);
	db_mark(visit->db);
}

void visit_undo(struct visit *visit)
{
	visit->tables.count = 0;
	db_undo(visit->db);
}
