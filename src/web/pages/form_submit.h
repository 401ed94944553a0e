/* What the pages add to a submission: a form's identity, and the answer as part of a page. */
#ifndef TURNPOST_WEB_PAGES_FORM_SUBMIT_H
#define TURNPOST_WEB_PAGES_FORM_SUBMIT_H

#include "web/game_page/answer.h"
#include "web/pages/submission.h"

/* A request of the person who is signed in, for no game. */
struct request request_of_person(const struct exchange *exchange, const char *text);

/*
 * Submits the request once, however often the form comes. An objection refuses it unread. What was
 * taken under the form's `last_request_id`, and comes again after its phase, is a repeat too.
 */
struct submission send_form(struct exchange *exchange, const struct request *request,
			    const struct message *objection);

/* For a form that is not submitted as a request. The note of having seen it holds only if the
 * transaction commits. */
MUST_CHECK bool form_is_repeat(struct exchange *exchange, const char *action, const char *detail);

/* Returns NULL if a field can stand as one word of a command, or else the objection to it. */
MUST_CHECK const struct message *unless_one_word(struct arena *arena, const char *text);

void page_take_answer(struct game_page *page, const struct submission *submission);

/* Adds the answer to the values, for answer.html, and commits. */
struct response respond_with_answer(struct exchange *exchange, const struct submission *submission,
				    const char *template, json_t *values);

/* For a form that lacks what our pages put in it. */
struct response respond_incomplete(struct exchange *exchange);
struct response commit_and_redirect(struct exchange *exchange, const char *path);

#endif
