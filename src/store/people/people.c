#include "store/people/people.h"

#include "store/db/query.h"

#define SELECT_PERSON "SELECT " PERSON_COLUMNS " FROM person "

const char *const talk_delivery_names[] = {"as-set", "each", "digest", "page", NULL};

struct person *read_person(struct rows *rows)
{
	struct person *person = NEW(rows->arena, struct person);

	person->id = read_number(rows);
	person->address = read_text(rows);
	person->zone = read_text(rows);
	person->language = read_text(rows);
	person->verified = read_flag(rows);
	person->stopped = read_flag(rows);
	person->bouncing = read_flag(rows);
	person->delivery = read_choice(rows, talk_delivery_names);
	return person;
}

static struct person *first_person(struct rows rows)
{
	return rows_next(&rows) ? read_person(&rows) : NULL;
}

#define HAS_PART "EXISTS (SELECT FROM member WHERE person_id = person.id AND standing = 'active')"

/* The lowest rank wins. Rank 3 is that of another spelling of the address. */
static struct person *best_holder(struct db *db, const char *address, bool in_any_spelling)
{
	return first_person(QUERY(
		db,
		SELECT_PERSON
		"JOIN (SELECT id, CASE WHEN address = $1 AND " HAS_PART " THEN 0"
		"  WHEN address = $1 AND verified THEN 2 WHEN address = $1 THEN 4"
		"  WHEN verified THEN 3 END AS rank"
		"  FROM person WHERE mailbox_of(address) = mailbox_of($1)"
		" UNION ALL SELECT person_id, 1 FROM alias"
		"  WHERE confirmed AND mailbox_of(address) = mailbox_of($1)) AS found USING (id)"
		" WHERE rank < 3 OR (rank >= 3 AND $2) ORDER BY rank, " HAS_PART
		" DESC, id LIMIT 1",
		TEXT(address), FLAG(in_any_spelling)));
}

struct person *person_find(struct db *db, const char *address)
{
	return best_holder(db, address, true);
}

struct person *person_load(struct db *db, int64_t id)
{
	return first_person(QUERY_AHEAD(db, SELECT_PERSON "WHERE id = $1", ID(id)));
}

struct person *person_enrol_exactly(struct db *db, const char *address)
{
	QUERY(db, "INSERT INTO person (address) VALUES ($1) ON CONFLICT DO NOTHING", TEXT(address));

	struct person *person =
		first_person(QUERY(db, SELECT_PERSON "WHERE address = $1", TEXT(address)));

	if (!person) {
		person = NEW(db->arena, struct person);
		person->address = address;
	}
	return person;
}

struct person *person_enrol(struct db *db, const char *address)
{
	/* Someone who is named with a +tag may sort their mail by it, so that spelling is kept. */
	struct person *person = best_holder(db, address, false);

	return person ? person : person_enrol_exactly(db, address);
}

bool addresses_share_mailbox(struct db *db, const char *one, const char *other)
{
	if (!one || !other || text_equal(one, other))
		return one && other;
	return first_number(QUERY_AHEAD(db, "SELECT 1 WHERE mailbox_of($1) = mailbox_of($2)",
					TEXT(one), TEXT(other)));
}

struct ids people_who_are_one(struct db *db, int64_t person_id, enum aliases aliases)
{
	return read_ids(QUERY(
		db,
		"WITH RECURSIVE link AS NOT MATERIALIZED (SELECT mailbox_of(person.address) AS own,"
		"  mailbox_of(alias.address) AS other FROM person JOIN alias ON person_id = id"
		"  WHERE confirmed OR $2),"
		" known (mailbox) AS (SELECT mailbox_of(address) FROM person WHERE id = $1"
		"  UNION SELECT linked FROM known, LATERAL (SELECT other FROM link WHERE own = mailbox"
		"   UNION ALL SELECT own FROM link WHERE other = mailbox) AS step (linked))"
		" SELECT id FROM person WHERE mailbox_of(address) = ANY (ARRAY(TABLE known)) ORDER BY id",
		ID(person_id), FLAG(aliases == ALL_ALIASES)));
}

int64_t people_count_verified(struct db *db)
{
	return first_number(QUERY(db, "SELECT count(*) FROM person WHERE verified"));
}

void person_verify(struct db *db, struct person *person)
{
	if (!person->verified || person->bouncing)
		QUERY(db, "UPDATE person SET verified = true, bouncing = false WHERE id = $1",
		      ID(person->id));
	person->verified = true;
	person->bouncing = false;
}

void person_set_zone(struct db *db, struct person *person, const char *zone)
{
	QUERY(db, "UPDATE person SET zone = $2 WHERE id = $1", ID(person->id), TEXT(zone));
	person->zone = zone;
}

void person_set_language(struct db *db, struct person *person, const char *language)
{
	QUERY(db, "UPDATE person SET language = $2 WHERE id = $1", ID(person->id), TEXT(language));
	person->language = language;
}

void person_set_delivery(struct db *db, struct person *person, enum talk_delivery delivery)
{
	QUERY(db, "UPDATE person SET delivery = $2 WHERE id = $1", ID(person->id),
	      TEXT(talk_delivery_names[delivery]));
	person->delivery = delivery;
}

void person_set_stopped(struct db *db, struct person *person, bool stopped)
{
	QUERY(db, "UPDATE person SET stopped = $2 WHERE id = $1 AND stopped <> $2", ID(person->id),
	      FLAG(stopped));
	person->stopped = stopped;
}

bool person_flag_bouncing(struct db *db, int64_t id)
{
	return first_number(QUERY(
		db, "UPDATE person SET bouncing = true WHERE id = $1 AND NOT bouncing RETURNING id",
		ID(id)));
}

bool alias_exists(struct db *db, int64_t person_id, const char *address, enum aliases aliases)
{
	return first_number(QUERY(db,
				  "SELECT 1 FROM alias WHERE person_id = $1 AND (confirmed OR $3)"
				  " AND mailbox_of(address) = mailbox_of($2)",
				  ID(person_id), TEXT(address), FLAG(aliases == ALL_ALIASES)));
}

struct strings aliases_of(struct db *db, int64_t person_id)
{
	return read_texts(QUERY(db,
				"SELECT address FROM alias WHERE person_id = $1 ORDER BY address",
				ID(person_id)));
}

void alias_remove(struct db *db, int64_t person_id, const char *address)
{
	QUERY(db, "DELETE FROM alias WHERE person_id = $1 AND address = $2", ID(person_id),
	      TEXT(address));
}

void alias_confirm(struct db *db, int64_t person_id, const char *address)
{
	QUERY(db, "INSERT INTO alias VALUES ($1, $2) ON CONFLICT DO NOTHING", ID(person_id),
	      TEXT(address));
	QUERY(db,
	      "UPDATE alias SET confirmed = person_id = $1 WHERE mailbox_of(address) = mailbox_of($2)",
	      ID(person_id), TEXT(address));
}
