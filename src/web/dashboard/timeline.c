#include "web/dashboard/timeline.h"

#include "table/core/masters.h"
#include "table/letters/past.h"
#include "web/dashboard/common.h"

static struct moments timeline_load(const struct exchange *exchange, struct log_window window)
{
	const struct table *table = exchange->table;
	const struct member *master = exchange->member;

	return log_of_game(
		exchange->transaction->db, window,
		audience_with(table_hearing(table, master), master_own_seat(table, master)),
		!table_is_blind(table, master));
}

struct moments timeline_load_latest(const struct exchange *exchange, struct log_window window)
{
	return log_of_game(exchange->transaction->db, window,
			   table_hearing(exchange->table, exchange->member),
			   !table_is_blind(exchange->table, exchange->member));
}

/* The nicknames of those who held the seats then. */
static struct strings nicks_at(const struct table *table, const struct moment *moment)
{
	struct strings now = table->nicks;
	struct strings then = {NEW_ARRAY(table->arena, const char *, now.count + 1), now.count};
	audience_t named = {0};

	FOR_EACH (nick, now)
		then.items[nick - now.items] = *nick;
	/* Members are in the order of their coming. */
	FOR_EACH (each, table->members) {
		const struct member *holder = *each;
		int64_t came_after =
			moment->event ? holder->came_after_event : holder->came_after_entry;

		if (!viewer_is_seat(holder->seat) || (size_t)holder->seat > then.count ||
		    (came_after >= moment->number && audience_has(named, holder->seat)))
			continue;
		then.items[holder->seat - 1] = holder->nick;
		audience_add(&named, holder->seat);
	}
	return then;
}

static const char *words_at(const struct exchange *exchange, const struct moment *moment,
			    const struct message *message)
{
	struct reader reader = table_reader(exchange->table, exchange->member);

	if (exchange->table->row.seats && !table_hides_names(exchange->table, exchange->member))
		reader.nicks = nicks_at(exchange->table, moment);
	return message_words(exchange->arena, message, &reader);
}

static const struct message *change_of_fact(struct arena *arena, const json_t *change)
{
	const char *before = json_string_value(json_array_get(change, 1));
	const char *after = json_string_value(json_array_get(change, 2));

	return MESSAGE(arena,
		       !before  ? "dashboard.timeline.fact-added"
		       : !after ? "dashboard.timeline.fact-dropped"
				: "dashboard.timeline.fact-changed",
		       ARG_TEXT("key", json_string_value(json_array_get(change, 0))),
		       ARG_TEXT("before", before), ARG_TEXT("after", after));
}

/* An entry from 0.1.0 has only the lines that were typed. */
static const struct message *correction_of(struct arena *arena, const json_t *entry)
{
	json_t *changed = json_object_get(entry, "changed"), *change;
	struct strings lines =
		changed ? (struct strings){0} : json_strings_at(arena, entry, "changes");
	size_t index;

	json_array_foreach (changed, index, change)
		PUSH(arena, lines, message_words(arena, change_of_fact(arena, change), NULL));
	return MESSAGE(arena,
		       lines.count ? "dashboard.timeline.corrected"
				   : "dashboard.timeline.unchanged",
		       ARG_TEXT("changes", strings_join(arena, lines, "\n")));
}

static const struct message *orders_of(const struct table *table, const json_t *entry)
{
	struct arena *arena = table->arena;
	seat_t seat = (seat_t)json_number_at(entry, "seat");
	struct strings orders = json_strings_at(arena, entry, "orders");
	const char *id = !seat                       ? "dashboard.timeline.moderated"
			 : json_text_at(entry, "by") ? "dashboard.timeline.stood-in"
						     : "dashboard.timeline.sent";

	if (text_equal(json_text_at(entry, "by"), "replacement"))
		return MESSAGE(arena, "dashboard.timeline.dropped");
	/* There the record has only a sheet's hashes. */
	if (table->game->views->is_adjudicated)
		id = strings_contain(orders, EMPTY_SHEET) ? "dashboard.timeline.no-sheet"
							  : "dashboard.timeline.sheet";
	return MESSAGE(arena, id, ARG_SEAT("seat", seat),
		       ARG_ORDERS("orders", table_named_orders(table, seat, orders)));
}

static const struct message *story_of_entry(const struct table *table, const json_t *entry)
{
	struct arena *arena = table->arena;
	const char *kind = json_text_at(entry, "kind");

	if (text_equal(kind, "correct"))
		return correction_of(arena, entry);
	if (text_equal(kind, "release"))
		return MESSAGE(arena, "dashboard.timeline.released");
	if (text_equal(kind, "resolve"))
		return MESSAGE(arena, text_equal(json_text_at(entry, "by"), "deadline")
					      ? "dashboard.timeline.deadline"
					      : "dashboard.timeline.all-ready");
	return orders_of(table, entry);
}

static const struct message *privacy_of_entry(struct arena *arena, const char *kind)
{
	if (text_equal(kind, "resolve") || text_equal(kind, "release"))
		return NULL;
	return MESSAGE(arena, text_equal(kind, "orders") ? "dashboard.timeline.orders"
							 : "dashboard.timeline.private");
}

/* NULL if everyone heard it. Who else did is not for a blind master to know. */
static const struct message *privacy_of(const struct exchange *exchange,
					const struct moment *moment)
{
	struct arena *arena = exchange->arena;
	audience_t seats = audience_seats(moment->audience);

	if (audience_is_public(moment->audience))
		return NULL;
	if (!moment->event)
		return privacy_of_entry(arena, json_text_at(moment->entry, "kind"));
	if (audience_is_empty(seats) || table_is_blind(exchange->table, exchange->member))
		return MESSAGE(arena, "dashboard.timeline.private");
	return MESSAGE(arena, "dashboard.timeline.only", ARG_SEATS("seats", seats));
}

void timeline_put_moment(const struct exchange *exchange, json_t *object,
			 const struct moment *moment)
{
	viewer_t own_seat = master_own_seat(exchange->table, exchange->member);
	json_t *item = put_item(object, "moments");
	const struct message *what =
		moment->event ? moment->event : story_of_entry(exchange->table, moment->entry);

	put_flag(item, "is_own_secret",
		 viewer_is_seat(own_seat) && !audience_is_public(moment->audience) &&
			 audience_has(moment->audience, own_seat));
	dashboard_put_time(exchange, item, moment->at);
	put_text(item, "privacy", words_at(exchange, moment, privacy_of(exchange, moment)));
	dashboard_put_lines(exchange, item, words_at(exchange, moment, what));
}

/* Phases in a row that have one name, as turns in a round may, share a heading. */
static json_t *put_phase(const struct exchange *exchange, json_t *values, json_t *previous,
			 const struct moment *moment)
{
	const char *heading = words_at(
		exchange, moment,
		moment->phase_id ? past_phase_title(exchange->table, moment->phase_id)
				 : MESSAGE(exchange->arena, "dashboard.timeline.beginning"));
	json_t *phase = text_equal(heading, json_text_at(previous, "heading"))
				? previous
				: put_item(values, "phases");

	put_text(phase, "heading", heading);
	return phase;
}

struct response show_timeline(struct exchange *exchange)
{
	struct log_window window = dashboard_page(exchange);
	struct moments moments = timeline_load(exchange, window);
	json_t *values = dashboard_values(exchange, "timeline"), *phase = NULL;

	put_flag(values, "has_begun", exchange->table->state != NULL);
	dashboard_put_pager(values, window, &moments.count);
	FOR_EACH (moment, moments) {
		if (!phase || moment->phase_id != moment[-1].phase_id)
			phase = put_phase(exchange, values, phase, moment);
		timeline_put_moment(exchange, phase, moment);
	}
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/timeline.html", values);
}
