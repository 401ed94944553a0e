#include "store/people/sign_ins.h"

#include "store/db/query.h"
#include "store/people/api_tokens.h"

#define OPEN_LINK "id = $1::bigint AND NOT spent AND expires_at > service_now()"

int64_t sign_in_add(struct db *db, const struct sign_in *sign_in, int64_t seconds)
{
	return first_number(
		QUERY(db,
		      "INSERT INTO sign_in (person_id, destination, expires_at)"
		      " VALUES ($1, $2, service_now() + make_interval(secs => $3)) RETURNING id",
		      ID(sign_in->person_id), TEXT(sign_in->destination), NUMBER(seconds)));
}

void sign_in_remove(struct db *db, int64_t id)
{
	QUERY(db, "DELETE FROM sign_in WHERE id = $1", ID(id));
}

#define MADE_WITHIN(span) "made_at > (SELECT service_now() - interval '" span "')"

struct link_counts links_count(struct db *db, const char *address)
{
	QUERY(db,
	      "SELECT pg_advisory_xact_lock(hashtext('turnpost links'), hashtext(mailbox_of($1)))",
	      TEXT(address));

	/* clang-format off */
	struct rows rows = QUERY(db,
		"SELECT count(*) FILTER (WHERE " MADE_WITHIN("1 hour") "),"
		" count(*) FILTER (WHERE NOT spent AND expires_at > service_now()),"
		" count(*) FILTER (WHERE NOT spent AND " MADE_WITHIN("24 hours") "),"
		" count(*) FILTER (WHERE NOT spent AND " MADE_WITHIN("7 days") ")"
		" FROM sign_in JOIN person ON person.id = person_id"
		" WHERE mailbox_of(address) = mailbox_of($1)",
		TEXT(address));
	/* clang-format on */
	struct link_counts counts = {0};

	if (rows_next(&rows)) {
		counts.this_hour = read_number(&rows);
		counts.open = read_number(&rows);
		counts.unused_today = read_number(&rows);
		counts.unused_this_week = read_number(&rows);
	}
	return counts;
}

int64_t links_to_strangers_today(struct db *db)
{
	return first_number(
		QUERY(db, "SELECT count(*) FROM sign_in JOIN person ON person.id = person_id"
			  " WHERE NOT verified AND " MADE_WITHIN("24 hours")));
}

const char *sign_in_destination(struct db *db, int64_t id)
{
	struct rows rows =
		QUERY(db, "SELECT destination FROM sign_in WHERE id = $1::bigint", ID(id));

	return rows_next(&rows) ? read_text(&rows) : NULL;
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
	calendar_end(db, person_id);
}
