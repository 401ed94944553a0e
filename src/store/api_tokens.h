/* Tokens for the API. Only a hash of each is stored. */
#ifndef TURNPOST_STORE_API_TOKENS_H
#define TURNPOST_STORE_API_TOKENS_H

#include "store/people.h"

/* Returns the new token, which cannot be had again. */
const char *api_token_add(struct db *db, int64_t person_id);

/* All that a request needs before it opens a game, since each further query would slow it. */
struct api_caller {
	struct person *person; /* NULL for a token that is unknown or revoked */
	instant_t now;
	int64_t game_id;   /* 0 unless they have an active part in the game */
	int64_t member_id; /* the first such part, in the order of the roles */
};

/* Returns a caller for each token and the name beside it. Either may be NULL. */
struct api_caller *api_callers_find(struct db *db, struct strings tokens,
				    struct strings game_names);

void api_token_revoke(struct db *db, const char *token);
/* Returns how many the person had. */
int64_t api_tokens_revoke_all(struct db *db, int64_t person_id);

#endif
