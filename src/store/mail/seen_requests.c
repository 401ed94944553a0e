#include "store/mail/seen_requests.h"

#include "store/db/query.h"

#define FINGERPRINT(of) BYTES((of)->bytes, sizeof(of)->bytes)

bool seen_request_claim(struct db *db, const struct fingerprint *request)
{
	return first_number(
		QUERY_AHEAD(db, "INSERT INTO judged VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1",
			    FINGERPRINT(request)));
}

const char *seen_request_answer(struct db *db, const struct fingerprint *request)
{
	QUERY(db,
	      "SELECT pg_advisory_xact_lock(hashtext('turnpost request'), hashtext(encode($1, 'hex')))",
	      FINGERPRINT(request));

	struct rows rows =
		QUERY(db, "SELECT coalesce(answer, '') FROM judged WHERE fingerprint = $1",
		      FINGERPRINT(request));

	return rows_next(&rows) ? read_text(&rows) : NULL;
}

void seen_request_keep_answer(struct db *db, const struct fingerprint *request, const char *answer)
{
	INSERT(db, "judged", "fingerprint, answer", FINGERPRINT(request), TEXT(answer));
}

struct fingerprints seen_request_find_new(struct db *db, struct fingerprints requests)
{
	struct fingerprints found = {0};
	struct parameters asked = {0};

	if (!requests.count)
		return found;
	FOR_EACH (request, requests)
		PUSH(db->arena, asked, FINGERPRINT(request));

	struct rows rows = QUERY(
		db,
		"SELECT place - 1 FROM unnest($1::bytea[]) WITH ORDINALITY AS given (asked, place)"
		" WHERE (SELECT true FROM judged WHERE fingerprint = asked) IS NULL",
		ARRAY(asked));

	while (rows_next(&rows))
		PUSH(db->arena, found, requests.items[read_number(&rows)]);
	return found;
}
