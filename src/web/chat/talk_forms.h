/* The forms beside the conversations, which spell the commands `roll` and `alliance`. */
#ifndef TURNPOST_WEB_CHAT_TALK_FORMS_H
#define TURNPOST_WEB_CHAT_TALK_FORMS_H

#include "i18n/format.h"
#include "table/talk/conversations.h"
#include "web/http/exchange.h"

void talk_forms_put(json_t *values, const struct table *table, const struct member *member,
		    const struct conversation *open, const struct reader *reader);

struct talk_form {
	const char *command;
	const char *conversation;        /* to show once it is carried out */
	const struct message *objection; /* or NULL */
};

/* Fails if what was sent is none of these forms. */
MUST_CHECK bool talk_form_read(const struct exchange *exchange, struct talk_form *form);

#endif
