#include "store/talk/drafts.h"

#include "store/db/query.h"

void draft_add(struct db *db, int64_t member_id, int64_t route, const char *content,
	       instant_t expires_at)
{
	QUERY(db, "INSERT INTO draft VALUES ($1, $2, $3, to_timestamp($4))", ID(member_id),
	      NUMBER(route), TEXT(content), TIME(expires_at));
}

const char *draft_load(struct db *db, int64_t member_id, int64_t route)
{
	struct rows rows = QUERY(db,
				 "SELECT content FROM draft WHERE member_id = $1 AND route = $2"
				 " AND expires_at > service_now()",
				 ID(member_id), NUMBER(route));

	return rows_next(&rows) ? read_text(&rows) : NULL;
}

void draft_remove(struct db *db, int64_t member_id, int64_t route)
{
	QUERY(db, "DELETE FROM draft WHERE member_id = $1 AND route = $2", ID(member_id),
	      NUMBER(route));
}
