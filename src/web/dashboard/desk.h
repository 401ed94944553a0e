/* What the pages of the dashboard share. */
#ifndef TURNPOST_WEB_DASHBOARD_DESK_H
#define TURNPOST_WEB_DASHBOARD_DESK_H

#include "store/logs.h"
#include "web/dashboard/handlers.h"

/* In the demo, takes the visitor for the game master from here on. */
void desk_change_sides(struct exchange *exchange);

/* For a page about no one game. */
json_t *desk_plain_values(struct arena *arena, const struct message *title);
/* For a page of the exchange's game: its heading, and the tabs with this one current. */
json_t *desk_values(const struct exchange *exchange, const char *tab);

/* The words of a message, as this member of the table reads them. */
const char *desk_words(const struct table *table, const struct member *reader,
		       const struct message *message);
void desk_put_words(const struct exchange *exchange, json_t *object, const char *name,
		    const struct message *message);
void desk_put_time(const struct exchange *exchange, json_t *object, instant_t time);

/* Text that came from outside, with no key left in it. */
const char *desk_scrub(const struct exchange *exchange, const char *text);
/* Makes the object a passage of such text, for web/passage.html. */
void desk_put_lines(const struct exchange *exchange, json_t *object, const char *text);

/* The phase's title, or the game's stage. */
const struct message *desk_phase(const struct table *table);
/* When the phase ends, or why it does not. NULL unless the game is running. */
const struct message *desk_clock(const struct table *table);

const char *desk_seat_label(const struct table *table, seat_t seat);

/* All the mail that the game master may know of. */
struct log_window desk_mail(const struct table *table, const struct member *master);
/* The page of it that the query asks for, and one row more. */
struct log_window desk_page(const struct exchange *exchange);
/* Adds the links to the pages either side, and takes the extra row off `count`. */
void desk_put_pager(json_t *values, struct log_window window, size_t *count);

#endif
