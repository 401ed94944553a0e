#include "web/dashboard/desk.h"

#include "base/catalogue.h"
#include "table/letters.h"

#define ROWS_PER_PAGE 50

void desk_change_sides(struct exchange *exchange)
{
	const struct demo *demo = exchange->site->demo;
	struct person *master = demo ? person_load(exchange->visit->db, demo->master_id) : NULL;

	if (master)
		exchange->person = master;
}

bool desk_open(struct exchange *exchange)
{
	desk_change_sides(exchange);

	/* Starting from the person's own games, an outsider never locks or loads another. */
	struct game_entries entries =
		parts_in_game(exchange->visit->db, exchange->person->id, exchange->word);

	FOR_EACH (entry, entries)
		if (entry->role == ROLE_MASTER)
			exchange->table = table_open(exchange->visit, entry->game_id);
	if (exchange->table)
		exchange->member =
			table_part_of(exchange->table, exchange->person->id, ROLE_MASTER);
	return exchange->member != NULL;
}

json_t *desk_plain_values(struct arena *arena, const struct message *title)
{
	json_t *values = page_values(arena, title);

	put_flag(values, "is_dashboard", true);
	return values;
}

static const char *desk_path(const struct exchange *exchange, const char *tab)
{
	return text_format(exchange->arena, "/games/%s/dashboard%s%s", exchange->table->row.name,
			   *tab ? "/" : "", tab);
}

static void put_tabs(const struct exchange *exchange, json_t *values, const char *current)
{
	static const struct fact tabs[] = {
		{"", "dashboard.tab.overview"},         {"view", "dashboard.tab.view"},
		{"timeline", "dashboard.tab.timeline"}, {"inbox", "dashboard.tab.inbox"},
		{"outbox", "dashboard.tab.outbox"},
	};
	struct arena *arena = exchange->arena;

	for (size_t i = 0; i < COUNT_OF(tabs); i++) {
		json_t *tab = put_item(values, "tabs");
		const struct message *label = MESSAGE(arena, tabs[i].value);

		put_text(tab, "path", desk_path(exchange, tabs[i].key));
		desk_put_words(exchange, tab, "label", label);
		put_flag(tab, "is_current", text_equal(tabs[i].key, current));
		if (text_equal(tabs[i].key, current))
			put_text(values, "page_title",
				 text_format(arena, "%s · %s", exchange->table->row.name,
					     json_text_at(tab, "label")));
	}
}

json_t *desk_values(const struct exchange *exchange, const char *tab)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	json_t *values = desk_plain_values(arena, NULL), *desk = json_object();

	put_text(desk, "name", table->row.name);
	put_text(desk, "kind", table->row.kind);
	put_text(desk, "path",
		 text_format(arena, "%s%s", exchange->frame.root, desk_path(exchange, "")));
	desk_put_words(exchange, desk, "title", MESSAGE(arena, table->game->title));
	desk_put_words(exchange, desk, "phase", desk_phase(table));
	desk_put_words(exchange, desk, "clock", desk_clock(table));
	json_object_set_new(desk, "phase_id", json_integer(table->row.phase_id));
	put_flag(desk, "is_blind", table_is_blind(table, exchange->member));
	put_flag(desk, "plays", table_part_of(table, exchange->person->id, ROLE_PLAYER));
	if (exchange->site->demo)
		put_flag(desk, "has_guest",
			 table_part_of(table, exchange->site->demo->person_id, ROLE_PLAYER));
	json_object_set_new(values, "desk", desk);
	put_tabs(exchange, values, tab);
	return values;
}

static const char *zone_of(const struct table *table, const struct member *reader)
{
	return reader->zone ? reader->zone : facts_get(&table->settings, "zone");
}

const char *desk_words(const struct table *table, const struct member *reader,
		       const struct message *message)
{
	return message_words(
		table->arena, message,
		&(struct reader){zone_of(table, reader), table_nicks(table), table->row.kind});
}

void desk_put_words(const struct exchange *exchange, json_t *object, const char *name,
		    const struct message *message)
{
	put_text(object, name, desk_words(exchange->table, exchange->member, message));
}

void desk_put_time(const struct exchange *exchange, json_t *object, instant_t time)
{
	desk_put_words(exchange, object, "time",
		       MESSAGE(exchange->arena, "dashboard.time", ARG_TIME("time", time)));
}

const char *desk_scrub(const struct exchange *exchange, const char *text)
{
	return keys_scrub(exchange->arena, &exchange->site->service->secret, text ? text : "");
}

void desk_put_lines(const struct exchange *exchange, json_t *object, const char *text)
{
	struct arena *arena = exchange->arena;
	struct strings lines =
		text_split(arena, text_trim(arena, desk_scrub(exchange, text)), '\n');

	FOR_EACH (each, lines) {
		json_t *line = put_item(object, "lines");

		put_text(line, "text", *each);
		put_flag(line, "first", each == lines.items);
	}
}

const struct message *desk_phase(const struct table *table)
{
	if (table->row.stage == STAGE_LOBBY)
		return MESSAGE(table->arena, "dashboard.stage.lobby");
	if (table->row.stage == STAGE_OVER)
		return MESSAGE(table->arena, "dashboard.stage.over");
	return table->game->views
		->describe(table->arena, table_view(table, VIEWER_PUBLIC), DEPTH_RECENT)
		.title;
}

const struct message *desk_clock(const struct table *table)
{
	const struct game_clock *clock = &table->row.clock;

	if (table->row.stage != STAGE_RUNNING)
		return NULL;
	if (clock->paused_at && clock->resumes_at)
		return MESSAGE(table->arena, "dashboard.clock.paused-until",
			       ARG_TIME("time", clock->resumes_at));
	if (clock->paused_at)
		return MESSAGE(table->arena, "dashboard.clock.paused");
	if (!clock->deadline)
		return MESSAGE(table->arena, "dashboard.clock.none");
	return MESSAGE(table->arena, "dashboard.clock.deadline", ARG_TIME("time", clock->deadline));
}

const char *desk_seat_label(const struct table *table, seat_t seat)
{
	return text_format(table->arena, "%d · %s", seat, table_seat(table, seat)->nick);
}

struct log_window desk_mail(const struct table *table, const struct member *master)
{
	return (struct log_window){table->row.id,
				   table_is_blind(table, master) ? master->person_id : 0, 0,
				   ROWS_PER_PAGE + 1};
}

struct log_window desk_page(const struct exchange *exchange)
{
	struct log_window window = desk_mail(exchange->table, exchange->member);
	int64_t page;

	if (text_number(exchange_query(exchange, "page"), 1, INT32_MAX, &page))
		window.skip = (page - 1) * ROWS_PER_PAGE;
	return window;
}

void desk_put_pager(json_t *values, struct log_window window, size_t *count)
{
	json_int_t page = window.skip / ROWS_PER_PAGE + 1;

	if (page > 1)
		json_object_set_new(values, "newer", json_integer(page - 1));
	if (*count > ROWS_PER_PAGE) {
		json_object_set_new(values, "older", json_integer(page + 1));
		*count = ROWS_PER_PAGE;
	}
}
