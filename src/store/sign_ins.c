#include "store/sign_ins.h"

#include "store/api_tokens.h"
#include "store/query.h"

#define OPEN_LINK "id = $1::bigint AND NOT spent AND expires_at > service_now()"

int64_t sign_in_add(struct db *db, const struct sign_in *sign_in, int64_t seconds)
{
	QUERY(db,
	      "DELETE FROM sign_in WHERE person_id = $1"
	      " AND expires_at < service_now() - interval '1 day'",
	      ID(sign_in->person_id));
	return first_number(
		QUERY(db,
		      "INSERT INTO sign_in (person_id, destination, expires_at)"
		      " VALUES ($1, $2, service_now() + make_interval(secs => $3)) RETURNING id",
		      ID(sign_in->person_id), TEXT(sign_in->destination), NUMBER(seconds)));
}

int64_t sign_ins_this_hour(struct db *db, int64_t person_id)
{
	QUERY(db, "SELECT FROM person WHERE id = $1 FOR NO KEY UPDATE", ID(person_id));
	return first_number(QUERY(db,
				  "SELECT count(*) FROM sign_in WHERE person_id = $1"
				  " AND made_at > (SELECT service_now() - interval '1 hour')",
				  ID(person_id)));
}

static bool read_sign_in(struct rows rows, struct sign_in *sign_in)
{
	if (!rows_next(&rows))
		return false;
	sign_in->person_id = read_number(&rows);
	sign_in->destination = read_text(&rows);
	return true;
}

bool sign_in_find(struct db *db, int64_t id, struct sign_in *sign_in)
{
	return read_sign_in(
		QUERY(db, "SELECT person_id, destination FROM sign_in WHERE " OPEN_LINK, ID(id)),
		sign_in);
}

bool sign_in_spend(struct db *db, int64_t id, struct sign_in *sign_in)
{
	return read_sign_in(QUERY(db,
				  "UPDATE sign_in SET spent = true WHERE " OPEN_LINK
				  " RETURNING person_id, destination",
				  ID(id)),
			    sign_in);
}

void cookie_add(struct db *db, const char *hash, int64_t person_id, int64_t seconds)
{
	QUERY(db, "DELETE FROM cookie WHERE person_id = $1 AND expires_at < service_now()",
	      ID(person_id));
	QUERY(db, "INSERT INTO cookie VALUES ($1, $2, service_now() + make_interval(secs => $3))",
	      TEXT(hash), ID(person_id), NUMBER(seconds));
}

int64_t cookie_holder(struct db *db, const char *hash)
{
	return first_number(QUERY(
		db, "SELECT person_id FROM cookie WHERE hash = $1 AND expires_at > service_now()",
		TEXT(hash)));
}

void cookie_end(struct db *db, const char *hash)
{
	QUERY(db, "DELETE FROM cookie WHERE hash = $1", TEXT(hash));
}

void sign_out_everywhere(struct db *db, int64_t person_id)
{
	/* In this order, a link that is being spent right now cannot leave a cookie behind. */
	QUERY(db, "UPDATE sign_in SET spent = true WHERE person_id = $1 AND NOT spent",
	      ID(person_id));
	QUERY(db, "DELETE FROM cookie WHERE person_id = $1", ID(person_id));
	api_tokens_revoke_all(db, person_id);
}
