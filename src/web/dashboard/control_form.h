/* Controls as forms, and forms as the lines that a mail would hold. */
#ifndef TURNPOST_WEB_DASHBOARD_CONTROL_FORM_H
#define TURNPOST_WEB_DASHBOARD_CONTROL_FORM_H

#include "web/dashboard/controls.h"
#include "web/http/exchange.h"

/* Adds `groups`, with the controls open to the master now. `draft` is a form to refill, or NULL. */
void control_forms_put(const struct exchange *exchange, json_t *values, const json_t *draft);

/* Spells the exchange's form. Returns NULL, or what is wrong with it. */
MUST_CHECK const struct message *control_form_read(const struct exchange *exchange,
						   const struct control *control,
						   const char **text);

/* Makes bare addresses of a pasted list, so that no part of it can be taken for a command. */
MUST_CHECK const struct message *control_list_read(struct arena *arena, const char *typed,
						   const char **words);

#endif
