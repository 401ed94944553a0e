/* What an answer says of talk: nothing of a post that went, and all of text that did not. */
#ifndef TURNPOST_TABLE_REQUEST_POST_ANSWERS_H
#define TURNPOST_TABLE_REQUEST_POST_ANSWERS_H

#include "table/parse/message.h"
#include "table/request/request.h"

/* Gives back in the finished answer what was not passed on, or finds that it need not be sent. */
void answer_for_talk(struct command_context *context, const struct request *request,
		     const struct parsed_message *parsed, struct answer *answer);

/* Says where the post that waits for a yes, if it is one, will go. */
void post_explain_question(struct command_context *context);

/* Whether a mail is a bare thanks, which is not worth a question about its sender. */
bool request_is_thanks(struct transaction *transaction, const struct request *request);

/* For a post that cannot come back as a draft. */
void letter_add_unsent_post(struct letter *letter, struct transaction *transaction,
			    const char *text);

#endif
