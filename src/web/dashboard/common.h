/* What the pages of the dashboard share. */
#ifndef TURNPOST_WEB_DASHBOARD_COMMON_H
#define TURNPOST_WEB_DASHBOARD_COMMON_H

#include "i18n/format.h"
#include "store/games/dashboard_logs.h"
#include "web/dashboard/handlers.h"
#include "web/pages/membership.h"

/* For a page about no one game. */
json_t *dashboard_plain_values(struct arena *arena, const struct message *title);
/* For a page of the exchange's game: its heading, and the tabs with this one current. */
json_t *dashboard_values(const struct exchange *exchange, const char *tab);

/* The words of a message, as this member of the table reads them. */
const char *dashboard_words(const struct table *table, const struct member *member,
			    const struct message *message);
void dashboard_put_words(const struct exchange *exchange, json_t *object, const char *name,
			 const struct message *message);
void dashboard_put_time(const struct exchange *exchange, json_t *object, instant_t time);

/* Text that came from outside, with no key left in it. */
const char *dashboard_scrub(const struct exchange *exchange, const char *text);
/* Makes the object a passage of such text, for web/passage.html. */
void dashboard_put_lines(const struct exchange *exchange, json_t *object, const char *text);

/* What an overview is made from. A game master who plays gets the public's. NULL in a lobby. */
const struct game_view *dashboard_view(const struct table *table, const struct member *master);

/* The phase's title, or the game's stage. */
const struct message *dashboard_phase(const struct table *table);
/* When the phase ends, or why it does not. NULL unless the game is running. */
const struct message *dashboard_clock(const struct table *table);

/* Whether the game master can enter this player's orders now. */
bool dashboard_takes_orders_for(const struct table *table, const struct member *master,
				const struct member *player);

const char *dashboard_seat_label(const struct exchange *exchange, seat_t seat);

/* All the mail that the game master may know of. */
struct log_window dashboard_mail(const struct table *table, const struct member *master);
/* The page of it that the query asks for, and one row more. */
struct log_window dashboard_page(const struct exchange *exchange);
/* Adds the links to the pages either side, and takes the extra row off `count`. */
void dashboard_put_pager(json_t *values, struct log_window window, size_t *count);

#endif
