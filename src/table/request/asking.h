/* Letters that ask the registered address for a yes before something is done. */
#ifndef TURNPOST_TABLE_REQUEST_ASKING_H
#define TURNPOST_TABLE_REQUEST_ASKING_H

#include "table/request/request.h"

/* Keeps the request for a yes, and returns the question's id. `question` has the purpose. */
int64_t question_keep(struct transaction *transaction, const struct request *request,
		      struct question question);

/* Keeps the request, and makes `letter` ask whether to carry it out. `question` has the purpose.
 */
void question_ask(struct transaction *transaction, const struct request *request,
		  struct question question, struct letter *letter);

/* Asks about a request that has been tried out, in the way that the context's question says. */
void question_ask_as_needed(struct command_context *context, struct request request);

#endif
