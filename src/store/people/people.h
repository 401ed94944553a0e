/* People, known by their registered address. */
#ifndef TURNPOST_STORE_PEOPLE_PEOPLE_H
#define TURNPOST_STORE_PEOPLE_PEOPLE_H

#include "store/db/db.h"

/* How talk reaches a person. */
enum talk_delivery {
	TALK_AS_SET, /* by each game's option `digest` */
	TALK_EACH,
	TALK_DIGEST,
	TALK_PAGE,
};

/* As the database and the command spell them. The list ends in NULL. */
extern const char *const talk_delivery_names[];

struct person {
	int64_t id;
	const char *address;
	const char *zone, *language; /* NULL unless chosen */
	bool verified, stopped, bouncing;
	enum talk_delivery delivery;
};

/* Addresses are as address_read gives them. */

/* Returns NULL if there is nobody. */
struct person *person_load(struct db *db, int64_t id);
/*
 * Who writes or signs in from this address: its own holder if they have a part in a game, or else
 * the one whose confirmed alias it is or who reads the same mailbox. NULL if there is nobody.
 */
struct person *person_find(struct db *db, const char *address);
/* Whom to write to for this address. Adds them unverified if need be. */
NEVER_NULL struct person *person_enrol(struct db *db, const char *address);
/* The same for this very address, even if it is another's alias. */
NEVER_NULL struct person *person_enrol_exactly(struct db *db, const char *address);

/* Whether they differ in no more than a +tag, or what Gmail ignores. */
bool addresses_share_mailbox(struct db *db, const char *one, const char *other);

enum aliases {
	CONFIRMED_ALIASES, /* for acting on someone's behalf */
	ALL_ALIASES,       /* for keeping someone out */
};

/* The one check of who is one person: all whom mailboxes and aliases join to this one, and it. */
struct ids people_who_are_one(struct db *db, int64_t person_id, enum aliases aliases);

int64_t people_count_verified(struct db *db);

/* They have shown that they read this address and want our mail, or the operator vouches for it. */
void person_verify(struct db *db, struct person *person);
void person_set_zone(struct db *db, struct person *person, const char *zone);
void person_set_language(struct db *db, struct person *person, const char *language);
void person_set_delivery(struct db *db, struct person *person, enum talk_delivery delivery);
void person_set_stopped(struct db *db, struct person *person, bool stopped);
/* Returns whether that was news. */
bool person_flag_bouncing(struct db *db, int64_t id);

/* Whether one of the person's aliases shares this address's mailbox. */
bool alias_exists(struct db *db, int64_t person_id, const char *address, enum aliases aliases);
struct strings aliases_of(struct db *db, int64_t person_id);
void alias_remove(struct db *db, int64_t person_id, const char *address);
/* An address signs in as one person only, so anyone else's claim to it is unconfirmed. */
void alias_confirm(struct db *db, int64_t person_id, const char *address);

#endif
