/* The dashboard's pages for an adjudicated game. A blind game master has none of them. */
#ifndef TURNPOST_WEB_WORKPLACE_HANDLERS_H
#define TURNPOST_WEB_WORKPLACE_HANDLERS_H

#include "web/http/exchange.h"

/* turn_page.c */
struct response show_turn(struct exchange *exchange);
struct response show_turn_stamp(struct exchange *exchange);

/* turn_forms.c */
struct response take_turn_form(struct exchange *exchange);

/* editor.c */
struct response show_editor(struct exchange *exchange);
struct response show_editor_stamp(struct exchange *exchange);

/* editor_form.c */
struct response take_editor_form(struct exchange *exchange);

#endif
