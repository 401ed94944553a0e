/* Players' signatures: what is asked of a seat that has pinned a key. */
#ifndef TURNPOST_TABLE_REQUEST_SIGNING_H
#define TURNPOST_TABLE_REQUEST_SIGNING_H

#include "proof/signed_text.h"
#include "table/parse/message.h"
#include "table/request/request.h"

/*
 * For a pinned seat, checks the signed block, spends its counter, and puts its text and phase in
 * the request, which then needs no yes for its moves. Returns NULL, or the refusal and its verdict.
 * Either way, call signing_close.
 */
MUST_CHECK const struct message *signing_open(struct command_context *context,
					      struct request *request, enum verdict *verdict);
/* Refuses a signed text that was read as anything but the moves that the record will show. */
MUST_CHECK const struct message *signing_check(const struct command_context *context,
					       const struct parsed_message *parsed);
void signing_close(struct command_context *context);

/*
 * The member, who may be 0, said no to the question about this text. If it holds a block of theirs,
 * that can never be carried out, and the answer gets the server's signed word for it.
 */
void signing_decline(struct transaction *transaction, int64_t member_id, const char *typed,
		     struct letter *answer);

/* The text inside the signed block, unchecked, if there is one; or else the text itself. */
const char *signing_shown_text(struct arena *arena, const char *typed);

/* The moves of a text that is about to be signed. */
struct strings signing_moves(struct arena *arena, const char *text);

#endif
