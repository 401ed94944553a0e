#include "store/service/pruning.h"

#include "store/db/query.h"
#include "store/games/scripts.h"

/* A jump of the clock ages nothing until it has stood for a week, since it may be taken back. */
#define CUTOFF                                                                                     \
	"(SELECT least(service_now(), heartbeat_at, (SELECT to_timestamp(min(left_at))"            \
	" FROM clock_jump WHERE NOT is_undone"                                                     \
	" AND to_timestamp(arrived_at) > service_now() - interval '7 days'))"                      \
	" - make_interval(secs => $1) FROM service)"
#define BATCH(table, key, choice)                                                                  \
	"WITH gone AS (DELETE FROM " table " WHERE " key " = ANY (ARRAY(SELECT " key               \
	" FROM " table " WHERE " choice " LIMIT 200 FOR UPDATE SKIP LOCKED)) RETURNING 1)"         \
	" SELECT count(*) FROM gone"

/* A deadline depends on when the phase's turn mail left, however long the phase lasts. */
#define IS_OF_OPEN_PHASE                                                                           \
	"coalesce(kind = 'turn' AND queued_at >= (SELECT opened_at FROM member JOIN game"          \
	" ON game.id = game_id WHERE member.id = member_id AND stage = 'running'), false)"

/* The fingerprint stays, so that the request is still never carried out twice. */
#define ANSWERS                                                                                           \
	"WITH gone AS (UPDATE judged SET answer = NULL WHERE fingerprint = ANY (ARRAY(SELECT fingerprint" \
	" FROM judged WHERE answer IS NOT NULL AND made_at < " CUTOFF                                     \
	" ORDER BY made_at LIMIT 200 FOR UPDATE SKIP LOCKED)) RETURNING 1) SELECT count(*) FROM gone"

int64_t prune_some(struct db *db, int64_t keep_seconds)
{
	static const char *const batches[] = {
		BATCH("inbox", "id",
		      "outcome IS NOT NULL AND arrived_at < " CUTOFF " ORDER BY arrived_at"),
		BATCH("outbox", "id",
		      "outcome IS NOT NULL AND done_at < " CUTOFF " AND NOT " IS_OF_OPEN_PHASE
		      " ORDER BY done_at"),
		BATCH("question", "id", "expires_at < " CUTOFF),
		BATCH("draft", "ctid", "expires_at < " CUTOFF),
		BATCH("sign_in", "id", "expires_at < " CUTOFF),
		BATCH("cookie", "hash", "expires_at < " CUTOFF),
		ANSWERS,
	};
	int64_t gone = 0;

	for (size_t i = 0; i < COUNT_OF(batches); i++)
		gone += first_number(QUERY(db, batches[i], NUMBER(keep_seconds)));
	scripts_prune(db);
	return gone;
}
