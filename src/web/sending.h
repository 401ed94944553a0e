/* What the pages add to a submission: a form's identity, and the answer as part of a page. */
#ifndef TURNPOST_WEB_SENDING_H
#define TURNPOST_WEB_SENDING_H

#include "web/submission.h"

/* A request of the person who is signed in, for no game. */
struct request request_of_person(const struct exchange *exchange, const char *text);

/* Submits the request once, however often the form comes. With an objection it is refused unread.
 */
struct submission send_form(struct exchange *exchange, const struct request *request,
			    const struct message *objection);

/* Returns NULL if a field can stand as one word of a command, or else the objection to it. */
const struct message *unless_one_word(struct arena *arena, const char *text);

/* Adds the answer to the values, for answer.html, and commits. */
struct response respond_with_answer(struct exchange *exchange, const struct submission *submission,
				    const char *template, json_t *values);

#endif
