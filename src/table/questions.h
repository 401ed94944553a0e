/* Letters that ask the registered address for a yes before something is done. */
#ifndef TURNPOST_TABLE_QUESTIONS_H
#define TURNPOST_TABLE_QUESTIONS_H

#include "table/door.h"

/*
 * Keeps the request, and makes `letter` ask whether to carry it out. `alias`, unless NULL, is the
 * unknown address that it came from.
 */
void question_ask(struct visit *visit, const struct request *request, const char *alias,
		  struct letter *letter);

/*
 * Takes a message under a question's key: a yes or a no, and then whatever else it holds. Only the
 * registered address can say yes, or an alias could add more.
 */
struct answer question_answer(struct visit *visit, const struct question *question,
			      const struct request *request, bool from_registered);

/* Refuses such a message, and says which address the yes must come from. */
struct answer question_insist(struct visit *visit, const struct question *question,
			      const struct request *request);

/* Asks someone to take a seat. Returns NULL, or why they were not asked. */
MUST_CHECK const struct message *question_invite(struct table *table, const struct person *master,
						 const char *address);

#endif
