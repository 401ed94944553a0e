/* People, known by their registered address, and the questions put to them. */
#ifndef TURNPOST_STORE_PEOPLE_H
#define TURNPOST_STORE_PEOPLE_H

#include "store/db.h"

struct person {
	int64_t id;
	const char *address;
	const char *zone, *language; /* NULL unless chosen */
	bool verified, stopped, bouncing;
};

/* Addresses are as address_read gives them. These two return NULL if there is nobody. */
struct person *person_find(struct db *db, const char *address);
struct person *person_load(struct db *db, int64_t id);
/* Finds the person, or adds them unverified. */
NEVER_NULL struct person *person_enrol(struct db *db, const char *address);

int64_t people_count_verified(struct db *db);

/* They have shown that they read this address and want our mail, or the operator vouches for it. */
void person_verify(struct db *db, struct person *person);
void person_set_zone(struct db *db, struct person *person, const char *zone);
void person_set_language(struct db *db, struct person *person, const char *language);
void person_set_stopped(struct db *db, struct person *person, bool stopped);
/* Returns whether that was news. */
bool person_flag_bouncing(struct db *db, int64_t id);

bool alias_exists(struct db *db, int64_t person_id, const char *address);
struct strings aliases_of(struct db *db, int64_t person_id);
void alias_remove(struct db *db, int64_t person_id, const char *address);
void alias_add(struct db *db, int64_t person_id, const char *address);

struct question {
	int64_t id, person_id, member_id;
	int key_generation;
	int64_t phase_id;
	const char *typed;
	instant_t written_at;
	const char *alias;
	instant_t expires_at;
	bool answered;
};

/* Returns the new question's id. */
int64_t question_add(struct db *db, const struct question *question);
/* Returns NULL if there is none. */
struct question *question_lock(struct db *db, int64_t id);
void question_close(struct db *db, int64_t id);

#endif
