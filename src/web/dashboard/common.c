#include "web/dashboard/common.h"

#include "games/registry.h"
#include "i18n/format.h"
#include "table/commands/seat_orders.h"
#include "table/core/masters.h"
#include "web/chat/conversation_list.h"
#include "web/documents/turn_zip.h"

#define ROWS_PER_PAGE 50

bool dashboard_open(struct exchange *exchange)
{
	demo_change_sides(exchange);

	/* Starting from the person's own games, an outsider never locks or loads another. */
	struct game_entries entries =
		parts_in_game(exchange->transaction->db, exchange->person->id, exchange->word);

	FOR_EACH (entry, entries)
		if (entry->role == ROLE_MASTER)
			exchange->table = table_open(exchange->transaction, entry->game_id);
	if (exchange->table)
		exchange->member =
			table_part_of(exchange->table, exchange->person->id, ROLE_MASTER);
	return exchange->member != NULL;
}

json_t *dashboard_plain_values(struct arena *arena, const struct message *title)
{
	json_t *values = page_values(arena, title);

	put_flag(values, "is_dashboard", true);
	return values;
}

static const char *dashboard_path(const struct exchange *exchange, const char *tab)
{
	return text_format(exchange->arena, "/games/%s/dashboard%s%s", exchange->table->row.name,
			   *tab ? "/" : "", tab);
}

static void put_tabs(const struct exchange *exchange, json_t *values, const char *current)
{
	static const struct fact tabs[] = {
		{"", "dashboard.tab.overview"},   {"reports", "workplace.tab"},
		{"view", "dashboard.tab.view"},   {"timeline", "dashboard.tab.timeline"},
		{"inbox", "dashboard.tab.inbox"}, {"outbox", "dashboard.tab.outbox"},
	};
	struct arena *arena = exchange->arena;

	for (size_t i = 0; i < COUNT_OF(tabs); i++) {
		if (text_equal(tabs[i].key, "reports") && !sees_all_documents(exchange))
			continue;

		json_t *tab = put_item(values, "tabs");
		const struct message *label = MESSAGE(arena, tabs[i].value);

		put_text(tab, "path", dashboard_path(exchange, tabs[i].key));
		dashboard_put_words(exchange, tab, "label", label);
		put_flag(tab, "is_first", i == 0);
		put_flag(tab, "is_current", text_equal(tabs[i].key, current));
		if (text_equal(tabs[i].key, current))
			put_text(values, "page_title",
				 text_format(arena, "%s · %s", exchange->table->row.name,
					     json_text_at(tab, "label")));
	}
}

json_t *dashboard_values(const struct exchange *exchange, const char *tab)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	json_t *values = dashboard_plain_values(arena, NULL), *dashboard = json_object();

	put_text(dashboard, "name", table->row.name);
	put_text(dashboard, "kind", table->row.kind);
	put_text(dashboard, "rules_path",
		 game_rulebook_path(table->arena, table->row.kind, &table->setup.options));
	put_text(dashboard, "path",
		 text_format(arena, "%s%s", exchange->frame.root, dashboard_path(exchange, "")));
	put_text(dashboard, "page_url", json_text_at(dashboard, "path"));
	put_text(dashboard, "stamp_url",
		 text_format(arena, "%s/stamp", json_text_at(dashboard, "path")));
	dashboard_put_words(exchange, dashboard, "title", MESSAGE(arena, table->game->title));
	dashboard_put_words(exchange, dashboard, "phase", dashboard_phase(table));
	dashboard_put_words(exchange, dashboard, "clock", dashboard_clock(table));
	json_object_set_new(dashboard, "phase_id", json_integer(table->row.phase_id));
	put_flag(dashboard, "is_blind", table_is_blind(table, exchange->member));
	put_flag(dashboard, "plays", table_part_of(table, exchange->person->id, ROLE_PLAYER));
	if (exchange->site->demo)
		put_flag(dashboard, "has_guest",
			 table_part_of(table, exchange->site->demo->person_id, ROLE_PLAYER));
	put_count(dashboard, "unread", unread_at_a_glance(table, exchange->member));
	json_object_set_new(values, "dashboard", dashboard);
	put_tabs(exchange, values, tab);
	return values;
}

const char *dashboard_words(const struct table *table, const struct member *member,
			    const struct message *message)
{
	struct reader reader = table_reader(table, member);

	return message_words(table->arena, message, &reader);
}

void dashboard_put_words(const struct exchange *exchange, json_t *object, const char *name,
			 const struct message *message)
{
	put_text(object, name, dashboard_words(exchange->table, exchange->member, message));
}

void dashboard_put_time(const struct exchange *exchange, json_t *object, instant_t time)
{
	dashboard_put_words(exchange, object, "time",
			    MESSAGE(exchange->arena, "dashboard.time", ARG_TIME("time", time)));
}

const char *dashboard_scrub(const struct exchange *exchange, const char *text)
{
	return keys_scrub(exchange->arena, &exchange->site->service->secret, text ? text : "");
}

void dashboard_put_lines(const struct exchange *exchange, json_t *object, const char *text)
{
	struct arena *arena = exchange->arena;
	struct strings lines =
		text_split(arena, text_trim(arena, dashboard_scrub(exchange, text)), '\n');

	FOR_EACH (each, lines) {
		json_t *line = put_item(object, "lines");

		put_text(line, "text", *each);
		put_flag(line, "first", each == lines.items);
	}
}

const struct game_view *dashboard_view(const struct table *table, const struct member *master)
{
	if (!table->state)
		return NULL;
	return table_view(table,
			  master_may_view(table, master, VIEWER_GM) ? VIEWER_GM : VIEWER_PUBLIC);
}

const struct message *dashboard_phase(const struct table *table)
{
	if (table->row.stage == STAGE_LOBBY)
		return MESSAGE(table->arena, "dashboard.stage.lobby");
	if (table->row.stage == STAGE_OVER)
		return MESSAGE(table->arena, "dashboard.stage.over");
	return table->game->views
		->describe(table->arena, table_view(table, VIEWER_PUBLIC), DEPTH_RECENT)
		.title;
}

const struct message *dashboard_clock(const struct table *table)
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

bool dashboard_takes_orders_for(const struct table *table, const struct member *master,
				const struct member *player)
{
	return table->row.stage == STAGE_RUNNING && !table->row.awaits_review &&
	       !table_is_blind(table, master) && !seat_orders_barred(table, player);
}

const char *dashboard_seat_label(const struct exchange *exchange, seat_t seat)
{
	const struct table *table = exchange->table;
	const struct member *player =
		table->row.seats ? table_seat(table, seat) : table_players(table).items[seat - 1];

	return text_format(exchange->arena, "%d · %s", seat,
			   player_label(table, player, exchange->member));
}

struct log_window dashboard_mail(const struct table *table, const struct member *master)
{
	return (struct log_window){table->row.id,
				   table_is_blind(table, master) ? master->person_id : 0, 0,
				   ROWS_PER_PAGE + 1};
}

struct log_window dashboard_page(const struct exchange *exchange)
{
	struct log_window window = dashboard_mail(exchange->table, exchange->member);
	int64_t page;

	if (text_number(exchange_query(exchange, "page"), 1, INT32_MAX, &page))
		window.skip = (page - 1) * ROWS_PER_PAGE;
	return window;
}

void dashboard_put_pager(json_t *values, struct log_window window, size_t *count)
{
	json_int_t page = window.skip / ROWS_PER_PAGE + 1;

	if (page > 1)
		json_object_set_new(values, "newer", json_integer(page - 1));
	if (*count > ROWS_PER_PAGE) {
		json_object_set_new(values, "older", json_integer(page + 1));
		*count = ROWS_PER_PAGE;
	}
}
