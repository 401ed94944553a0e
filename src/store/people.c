#include "store/people.h"

#include "store/query.h"

#define SELECT_PERSON "SELECT " PERSON_COLUMNS " FROM person "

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
	return person;
}

static struct person *first_person(struct rows rows)
{
	return rows_next(&rows) ? read_person(&rows) : NULL;
}

struct person *person_find(struct db *db, const char *address)
{
	return first_person(QUERY(db, SELECT_PERSON "WHERE address = $1", TEXT(address)));
}

struct person *person_load(struct db *db, int64_t id)
{
	return first_person(QUERY_AHEAD(db, SELECT_PERSON "WHERE id = $1", ID(id)));
}

struct person *person_enrol(struct db *db, const char *address)
{
	QUERY(db, "INSERT INTO person (address) VALUES ($1) ON CONFLICT DO NOTHING", TEXT(address));

	struct person *person = person_find(db, address);

	if (!person) {
		person = NEW(db->arena, struct person);
		person->address = address;
	}
	return person;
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

bool alias_exists(struct db *db, int64_t person_id, const char *address)
{
	return first_number(QUERY(db, "SELECT 1 FROM alias WHERE person_id = $1 AND address = $2",
				  ID(person_id), TEXT(address)));
}

struct strings aliases_of(struct db *db, int64_t person_id)
{
	struct rows rows =
		QUERY(db, "SELECT address FROM alias WHERE person_id = $1 ORDER BY address",
		      ID(person_id));
	struct strings addresses = {0};

	while (rows_next(&rows))
		PUSH(rows.arena, addresses, read_text(&rows));
	return addresses;
}

void alias_remove(struct db *db, int64_t person_id, const char *address)
{
	QUERY(db, "DELETE FROM alias WHERE person_id = $1 AND address = $2", ID(person_id),
	      TEXT(address));
}

void alias_add(struct db *db, int64_t person_id, const char *address)
{
	QUERY(db, "INSERT INTO alias VALUES ($1, $2) ON CONFLICT DO NOTHING", ID(person_id),
	      TEXT(address));
}

int64_t question_add(struct db *db, const struct question *question)
{
	return first_number(QUERY(
		db,
		"INSERT INTO question (person_id, member_id, key_generation, phase_id, typed,"
		" written_at, alias, expires_at)"
		" VALUES ($1, $2, $3, $4, $5, to_timestamp($6), $7, to_timestamp($8)) RETURNING id",
		ID(question->person_id), ID(question->member_id), NUMBER(question->key_generation),
		NUMBER(question->phase_id), TEXT(question->typed), TIME(question->written_at),
		TEXT(question->alias), TIME(question->expires_at)));
}

struct question *question_lock(struct db *db, int64_t id)
{
	struct rows rows = QUERY(
		db,
		"SELECT person_id, member_id, key_generation, phase_id, typed,"
		" extract(epoch FROM written_at), alias, extract(epoch FROM expires_at), answered"
		" FROM question WHERE id = $1::bigint FOR UPDATE",
		ID(id));

	if (!rows_next(&rows))
		return NULL;

	struct question *question = NEW(db->arena, struct question);

	question->id = id;
	question->person_id = read_number(&rows);
	question->member_id = read_number(&rows);
	question->key_generation = (int)read_number(&rows);
	question->phase_id = read_number(&rows);
	question->typed = read_text(&rows);
	question->written_at = read_time(&rows);
	question->alias = read_text(&rows);
	question->expires_at = read_time(&rows);
	question->answered = read_flag(&rows);
	return question;
}

void question_close(struct db *db, int64_t id)
{
	QUERY(db, "UPDATE question SET answered = true WHERE id = $1", ID(id));
}
