/* Taking the yes or no that answers a question. */
#ifndef TURNPOST_TABLE_REQUEST_CONFIRMATIONS_H
#define TURNPOST_TABLE_REQUEST_CONFIRMATIONS_H

#include "table/request/request.h"

/* Whether a text says yes or no. */
bool question_is_answered_by(struct arena *arena, const char *typed);

/*
 * Takes a message under a question's key: a yes or a no, and then whatever else it holds. Only the
 * registered address can say yes, or an alias could add more.
 */
struct answer question_answer(struct transaction *transaction, const struct question *question,
			      const struct request *request, bool from_registered);

/* As request_submit, but a yes or a no answers the guess or offer that the request's page shows. */
struct answer request_submit_from_page(struct transaction *transaction,
				       const struct request *request);

/* Refuses such a message, and says which address the yes must come from. */
struct answer question_insist(struct transaction *transaction, const struct question *question,
			      const struct request *request);

#endif
