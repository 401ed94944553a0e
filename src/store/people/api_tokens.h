/* Tokens for the API, and the keys of calendar feeds. Only a hash of each is stored. */
#ifndef TURNPOST_STORE_PEOPLE_API_TOKENS_H
#define TURNPOST_STORE_PEOPLE_API_TOKENS_H

#include "store/people/people.h"

/* Returns the new token, which cannot be had again. The label may be NULL. */
const char *api_token_add(struct db *db, int64_t person_id, const char *label);

struct api_token {
	const char *handle; /* names it, and is of no use as a token */
	const char *label;  /* or NULL */
	instant_t made_at;  /* or 0 */
};

NAMED_LIST(api_tokens, struct api_token);

/* Oldest first. */
struct api_tokens api_tokens_of(struct db *db, int64_t person_id);
void api_token_revoke_by_handle(struct db *db, int64_t person_id, const char *handle);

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

/* Returns a key that opens only the person's feed, and cannot be had again. It ends any other. */
const char *calendar_begin(struct db *db, int64_t person_id);
/* Both return 0 for none. */
instant_t calendar_made_at(struct db *db, int64_t person_id);
int64_t calendar_owner(struct db *db, const char *key);
void calendar_end(struct db *db, int64_t person_id);

#endif
