#include "web/dashboard/timeline.h"

#include "table/masters.h"
#include "web/dashboard/desk.h"

struct moments timeline_load(const struct exchange *exchange, struct log_window window)
{
	const struct table *table = exchange->table;
	const struct member *master = exchange->member;

	return log_of_game(exchange->visit->db, window,
			   table_hearing(table, master) |
				   AUDIENCE_OF(master_own_seat(table, master)),
			   !table_is_blind(table, master));
}

/* NULL if everyone heard it. Who else did is not for a blind master to know. */
static const struct message *privacy_of(const struct exchange *exchange,
					const struct moment *moment)
{
	struct arena *arena = exchange->arena;
	audience_t seats = moment->audience & ~AUDIENCE_MASTERS;

	if (moment->audience & AUDIENCE_ALL)
		return NULL;
	if (!moment->event)
		return MESSAGE(arena, "dashboard.timeline.orders");
	if (!seats || table_is_blind(exchange->table, exchange->member))
		return MESSAGE(arena, "dashboard.timeline.private");
	return MESSAGE(arena, "dashboard.timeline.only", ARG_SEATS("seats", seats));
}

void timeline_put_moment(const struct exchange *exchange, json_t *object,
			 const struct moment *moment)
{
	struct arena *arena = exchange->arena;
	json_t *item = put_item(object, "moments");
	const struct message *what =
		moment->event
			? moment->event
			: MESSAGE(arena, "dashboard.timeline.sent", ARG_SEAT("seat", moment->seat),
				  ARG_ORDERS("orders", strings_join(arena, moment->orders, "; ")));

	desk_put_time(exchange, item, moment->at);
	desk_put_words(exchange, item, "privacy", privacy_of(exchange, moment));
	desk_put_lines(exchange, item, desk_words(exchange->table, exchange->member, what));
}

struct response show_timeline(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct log_window window = desk_page(exchange);
	struct moments moments = timeline_load(exchange, window);
	json_t *values = desk_values(exchange, "timeline"), *phase = NULL;

	put_flag(values, "has_begun", exchange->table->state != NULL);
	desk_put_pager(values, window, &moments.count);
	FOR_EACH (moment, moments) {
		if (!phase || moment->phase_id != moment[-1].phase_id) {
			phase = put_item(values, "phases");
			desk_put_words(exchange, phase, "heading",
				       moment->phase_id
					       ? MESSAGE(arena, "dashboard.timeline.phase",
							 ARG_NUMBER("number", moment->phase_id))
					       : MESSAGE(arena, "dashboard.timeline.beginning"));
		}
		timeline_put_moment(exchange, phase, moment);
	}
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/timeline.html", values);
}
