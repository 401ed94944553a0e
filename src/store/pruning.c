#include "store/pruning.h"

#include "store/query.h"

#define CUTOFF "(SELECT service_now() - make_interval(secs => $1))"
#define BATCH(table, key, choice)                                                                  \
	"WITH gone AS (DELETE FROM " table " WHERE " key " = ANY (ARRAY(SELECT " key               \
	" FROM " table " WHERE " choice " LIMIT 200 FOR UPDATE SKIP LOCKED)) RETURNING 1)"         \
	" SELECT count(*) FROM gone"

/* A deadline depends on when the phase's turn mail left, however long the phase lasts. */
#define IS_OF_OPEN_PHASE                                                                           \
	"coalesce(kind = 'turn' AND queued_at >= (SELECT opened_at FROM member JOIN game"          \
	" ON game.id = game_id WHERE member.id = member_id AND stage = 'running'), false)"

int64_t prune_some(struct db *db, int64_t keep_seconds)
{
	static const char *const batches[] = {
		BATCH("inbox", "id",
		      "outcome IS NOT NULL AND arrived_at < " CUTOFF " ORDER BY arrived_at"),
		BATCH("outbox", "id",
		      "outcome IS NOT NULL AND done_at < " CUTOFF " AND NOT " IS_OF_OPEN_PHASE
		      " ORDER BY done_at"),
		BATCH("question", "id", "expires_at < " CUTOFF),
		BATCH("sign_in", "id", "expires_at < " CUTOFF),
		BATCH("cookie", "hash", "expires_at < " CUTOFF),
	};
	int64_t gone = 0;

	for (size_t i = 0; i < COUNT_OF(batches); i++)
		gone += first_number(QUERY(db, batches[i], NUMBER(keep_seconds)));
	return gone;
}
