#include "web/oversight/needs.h"

#include "store/games/dashboard_logs.h"
#include "store/games/phase_history.h"
#include "table/adjudication/reports.h"
#include "table/core/masters.h"
#include "table/engines/runs.h"
#include "table/letters/brevity.h"
#include "table/letters/failures.h"
#include "table/letters/mail_health.h"
#include "table/letters/roster.h"
#include "table/letters/terms.h"
#include "table/play/restoring.h"
#include "web/chat/conversation_list.h"
#include "web/http/layout.h"
#include "web/oversight/seat_troubles.h"

struct need_list {
	json_t *values;
	const struct table *table;
	const struct member *master;
};

/* `page` is under the game's path. */
static void put_need_on(const struct need_list *list, const char *page, const struct message *need)
{
	const struct table *table = list->table;
	struct reader reader = table_reader(table, list->master);
	json_t *item = put_item(list->values, "needs");

	put_text(item, "text", message_words(table->arena, need, &reader));
	put_text(item, "place", text_format(table->arena, "/games/%s/%s", table->row.name, page));
}

static void put_need(const struct need_list *list, const char *place, const struct message *need)
{
	put_need_on(list, text_format(list->table->arena, "dashboard%s", place), need);
}

static void put_needs_of_turn(const struct need_list *list)
{
	const struct table *table = list->table;
	enum run_stage stage = engine_present_run(table).stage;
	bool is_blind = table_is_blind(table, list->master);
	struct argument turn = ARG_NUMBER("turn", table->phase_info.turn);

	if (table_engine(table) && stage == RUN_FAILED)
		put_need(list, "#engine", MESSAGE(table->arena, "workplace.engine.failed", turn));
	if (is_blind || engine_bars_drafts(table))
		return;

	/* An engine's turn is whole with whatever reports it has made. */
	int missing = table_engine(table) ? 0 : audience_size(seats_without_drafts(table));

	put_need(list, "/reports",
		 MESSAGE(table->arena,
			 missing ? "dashboard.need.reports" : "dashboard.need.release", turn,
			 ARG_NUMBER("n", missing)));
}

/* Nothing moves until the master acts. */
static void put_needs_of_standstill(const struct need_list *list)
{
	const struct table *table = list->table;
	const struct game_clock *clock = &table->row.clock;

	if (table->row.awaits_review) {
		put_need(list, "#seats", restore_notice(table->transaction, true));
		return;
	}
	if (table_is_adjudicated(table) && turn_is_closed(table))
		put_needs_of_turn(list);
	else if (table->state && table->phase_info.timing == UNTIMED &&
		 audience_is_empty(table->phase_info.awaited) &&
		 !table_is_blind(table, list->master))
		put_need(list, "#game-orders-0", MESSAGE(table->arena, "dashboard.need.orders"));
	if (clock->paused_by_master && !clock->resumes_at)
		put_need(list, "#resume", MESSAGE(table->arena, "dashboard.need.paused"));
}

static void put_needs_of_script(const struct need_list *list)
{
	struct messages troubles = table_script_troubles(list->table, list->master);
	bool is_halted = list->table->row.clock.is_halted;

	if (is_halted)
		put_need(list, "#resume", MESSAGE(list->table->arena, "failure.halted"));
	FOR_EACH (trouble, troubles)
		put_need(list, is_halted ? "#resume" : "", *trouble);
}

struct messages needs_unanswered(const struct table *table, const struct member *master)
{
	struct db *db = table->transaction->db;
	struct messages news = {0};

	if (!table->game->views->unanswered || table->row.stage != STAGE_RUNNING ||
	    table->row.awaits_review || table_is_blind(table, master))
		return news;

	struct phase_history_events events = phase_history_events(
		db, (struct phase_history_search){
			    table->row.id, phase_history_phase_back(db, table->row.id, 1),
			    table->row.phase_id, .news_hearing = AUDIENCE_SEATS,
			    .most_news = INT64_MAX});

	FOR_EACH (event, events)
		PUSH(table->arena, news, event->message);
	return table->game->views->unanswered(table->arena, news);
}

static void put_needs_of_actions(const struct need_list *list)
{
	struct arena *arena = list->table->arena;
	struct messages actions = needs_unanswered(list->table, list->master);
	audience_t seats = {0};

	FOR_EACH (action, actions)
		seats = audience_union(seats, argument_seats(message_argument(*action, "seat")));
	if (actions.count)
		put_need(list, "#unanswered",
			 MESSAGE(arena, "dashboard.need.actions", seats_in_brief(arena, seats)));
}

static const char *notes_page(struct arena *arena, seat_t seat)
{
	return text_format(arena, "talk?as=master&in=%s", conversation_notes_name(arena, seat));
}

/* It leads to the first writer's, and so to each in turn. */
static void put_needs_of_notes(const struct need_list *list)
{
	const struct table *table = list->table;
	struct arena *arena = table->arena;
	struct listener listener = listener_of(table, list->master);
	struct progress_list progress = reading_progress(table->transaction->db, &listener);
	viewer_t own = master_own_seat(table, list->master);
	struct strings unread = {0};
	audience_t writers = {0};

	FOR_EACH (each, progress)
		if (each->unread)
			PUSH(arena, unread, each->conversation);
	FOR_EACH_SEAT (seat, unread.count ? table->row.seats : 0)
		if (seat != own && strings_contain(unread, conversation_notes_name(arena, seat)))
			audience_add(&writers, seat);
	if (!audience_is_empty(writers))
		put_need_on(list, notes_page(arena, audience_first_seat(writers)),
			    MESSAGE(arena, "dashboard.need.notes", seats_in_brief(arena, writers)));
	if (strings_contain(unread, conversation_notes_name(arena, 0)))
		put_need_on(list, notes_page(arena, 0),
			    MESSAGE(arena, "dashboard.need.lobby-notes"));
}

static void put_needs_of_lobby(const struct need_list *list)
{
	const struct table *table = list->table;
	const struct member *master = list->master;
	struct arena *arena = table->arena;
	struct outline outline = table_outline(table);
	int players = (int)table_players(table).count;

	if (!outline.sizes.count || (outline.hides_sizes && table_is_blind(table, master)))
		return;
	if (sizes_contain(outline.sizes, players))
		put_need(list, "#start", MESSAGE(arena, "dashboard.need.start"));
	else if (players > outline.sizes.items[outline.sizes.count - 1])
		put_need(list, "#remove", MESSAGE(arena, "dashboard.need.too-many"));
}

static void put_needs_of_seats(const struct need_list *list)
{
	const struct table *table = list->table;
	const struct member *master = list->master;
	struct arena *arena = table->arena;
	struct members players = table_players(table);
	struct strings bouncing = nicks_bouncing(table, master);
	audience_t late = {0};

	FOR_EACH (player, players)
		if (seat_is_late(table, master, *player))
			audience_add(&late, (*player)->seat);
	if (!audience_is_empty(late))
		put_need(list, "#nudge",
			 MESSAGE(arena, "dashboard.need.late", seats_in_brief(arena, late)));
	if (!audience_is_empty(seats_wanting_players(table)))
		put_need(list, "#replace",
			 MESSAGE(arena, "roll.wanted",
				 seats_in_brief(arena, seats_wanting_players(table))));
	if (bouncing.count)
		put_need(
			list, "#seats",
			MESSAGE(arena, "dashboard.need.bouncing", nicks_in_brief(arena, bouncing)));
	if (table->row.stage == STAGE_LOBBY)
		put_needs_of_lobby(list);
}

static void put_needs_of_guests(const struct need_list *list)
{
	const struct table *table = list->table;
	struct guests guests = roster_guests(table);
	struct strings bounced = {0};
	int64_t applicants = 0;

	FOR_EACH (guest, guests) {
		applicants += guest->kind == GUEST_APPLICANT;
		if (guest->kind == GUEST_INVITED && guest->needs_master)
			PUSH(table->arena, bounced, guest->address);
	}
	if (applicants)
		put_need(list, "#guests",
			 MESSAGE(table->arena, "dashboard.need.applicants",
				 ARG_NUMBER("n", applicants)));
	if (bounced.count)
		put_need(list, "#guests",
			 MESSAGE(table->arena, "dashboard.need.bounced-invitation",
				 ARG_TEXT("addresses", strings_join(table->arena, bounced, ", "))));
}

static void put_needs_of_mail(const struct need_list *list)
{
	const struct table *table = list->table;
	struct messages troubles = table->row.stage == STAGE_OVER ? (struct messages){0}
								  : mail_health(table->transaction);
	int64_t stuck = log_count_stuck(
		table->transaction->db,
		(struct log_window){table->row.id, table_is_blind(table, list->master)
							   ? list->master->person_id
							   : 0});

	FOR_EACH (trouble, troubles)
		put_need(list, "/outbox", *trouble);
	if (stuck)
		put_need(list, "/outbox",
			 MESSAGE(table->arena, "dashboard.need.stuck", ARG_NUMBER("n", stuck)));
}

bool needs_put(json_t *values, const struct table *table, const struct member *master)
{
	struct need_list list = {values, table, master};

	if (table->fault) {
		put_need(&list, "", MESSAGE(table->arena, "unreadable.short"));
		put_flag(values, "has_needs", true);
		return true;
	}
	if (table->row.stage != STAGE_OVER) {
		put_needs_of_standstill(&list);
		put_needs_of_script(&list);
		put_needs_of_actions(&list);
		put_needs_of_notes(&list);
		put_needs_of_seats(&list);
	}
	put_needs_of_guests(&list);
	put_needs_of_mail(&list);

	bool has_needs = json_object_get(values, "needs") != NULL;

	put_flag(values, "has_needs", has_needs);
	return has_needs;
}
