/* Sign-in links, and the cookies that they are exchanged for. */
#ifndef TURNPOST_STORE_PEOPLE_SIGN_INS_H
#define TURNPOST_STORE_PEOPLE_SIGN_INS_H

#include "store/db/db.h"

struct sign_in {
	int64_t person_id;
	const char *destination; /* the page that comes next, or NULL */
};

/* Returns the new link's id. */
int64_t sign_in_add(struct db *db, const struct sign_in *sign_in, int64_t seconds);
void sign_in_remove(struct db *db, int64_t id);

struct link_counts {
	int64_t this_hour, open, unused_today, unused_this_week;
};

/* The links for this address's mailbox. Until the commit, nobody else can count them. */
struct link_counts links_count(struct db *db, const char *address);
/* Those for people who are not verified. */
int64_t links_to_strangers_today(struct db *db);

/* Even of a link that is spent or expired; or NULL. */
const char *sign_in_destination(struct db *db, int64_t id);

/* Both fail for a link that is unknown, spent or expired. */
MUST_CHECK bool sign_in_find(struct db *db, int64_t id, struct sign_in *sign_in);
MUST_CHECK bool sign_in_spend(struct db *db, int64_t id, struct sign_in *sign_in);

void cookie_add(struct db *db, const char *hash, int64_t person_id, int64_t seconds);
/* Returns the person's id, or 0 for a cookie that is unknown or expired. */
int64_t cookie_holder(struct db *db, const char *hash);
void cookie_end(struct db *db, const char *hash);

/* Ends all the person's cookies, API tokens and calendar feed, and spends their links. */
void sign_out_everywhere(struct db *db, int64_t person_id);

#endif
