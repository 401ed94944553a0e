/* Handing a form's request to the door, once however often it is sent, and showing the answer. */
#ifndef TURNPOST_WEB_SUBMISSION_H
#define TURNPOST_WEB_SUBMISSION_H

#include "table/door.h"
#include "web/exchange.h"

struct submission {
	struct request request;
	/* Optional: refuses the request unread, with this verdict. */
	const struct message *objection;
	enum verdict objection_verdict;

	struct answer answer;
	bool is_repeat;
};

/* A request of the person who is signed in, for no game. */
struct submission submission_of_person(const struct exchange *exchange, const char *text);

/*
 * Sets the answer, and mails it if it asks for a yes or brings a new reply key. The exchange's
 * table and member are opened anew. The caller commits.
 */
MUST_CHECK bool submission_send(struct exchange *exchange, struct submission *submission);

unsigned submission_status(const struct submission *submission);

/* Whether a field can stand as one word of a command, with no way to add another. */
bool field_is_one_word(const char *text);

/* Adds the answer to the values and commits. */
struct response respond_with_answer(struct exchange *exchange, const struct submission *submission,
				    const char *template, json_t *values);

#endif
