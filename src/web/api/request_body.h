/* What all of a program's requests to change a game share: the body, its id, and the answer. */
#ifndef TURNPOST_WEB_API_REQUEST_BODY_H
#define TURNPOST_WEB_API_REQUEST_BODY_H

#include "web/pages/submission.h"

/*
 * Parses the body, or its part `request`, into `arena`. Returns NULL, or why it is no object with
 * a sound id. That may be NULL, and belongs to the exchange.
 */
MUST_CHECK const struct message *api_body_read(struct exchange *exchange, struct arena *arena,
					       json_t **body, const char **request_id);

/* For submit_once. It is empty without an id. */
struct strings api_identity(struct arena *arena, int64_t member_id, const char *request_id);

/* Also sets the header that marks a repeat. The exchange's arena owns it. */
json_t *api_answer(struct exchange *exchange, const struct submission *submission);

#endif
