/* Sign-in links, and the cookies that they are exchanged for. */
#ifndef TURNPOST_STORE_SIGN_INS_H
#define TURNPOST_STORE_SIGN_INS_H

#include "store/db.h"

struct sign_in {
	int64_t person_id;
	const char *destination; /* a game's name, or NULL */
};

/* Returns the new link's id. */
int64_t sign_in_add(struct db *db, const struct sign_in *sign_in, int64_t seconds);
/* The links made in the last hour. Until the commit, nobody else can count this person's. */
int64_t sign_ins_this_hour(struct db *db, int64_t person_id);

/* Both fail for a link that is unknown, spent or expired. */
MUST_CHECK bool sign_in_find(struct db *db, int64_t id, struct sign_in *sign_in);
MUST_CHECK bool sign_in_spend(struct db *db, int64_t id, struct sign_in *sign_in);

void cookie_add(struct db *db, const char *hash, int64_t person_id, int64_t seconds);
/* Returns the person's id, or 0 for a cookie that is unknown or expired. */
int64_t cookie_holder(struct db *db, const char *hash);
void cookie_end(struct db *db, const char *hash);

/* Ends all the person's cookies and API tokens, and spends their links. */
void sign_out_everywhere(struct db *db, int64_t person_id);

#endif
