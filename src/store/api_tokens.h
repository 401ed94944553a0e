/* Tokens for the API. Only a hash of each is stored. */
#ifndef TURNPOST_STORE_API_TOKENS_H
#define TURNPOST_STORE_API_TOKENS_H

#include "store/db.h"

/* Returns the new token, which cannot be had again. */
const char *api_token_add(struct db *db, int64_t person_id);
/* Returns the person's id, or 0 for a token that is unknown or revoked. */
int64_t api_token_holder(struct db *db, const char *token);

void api_token_revoke(struct db *db, const char *token);
/* Returns how many the person had. */
int64_t api_tokens_revoke_all(struct db *db, int64_t person_id);

#endif
