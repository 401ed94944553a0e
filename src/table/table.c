#include "table/table.h"

#include "base/language.h"
#include "store/history.h"
#include "table/clocks.h"
#include "table/letters.h"
#include "table/scheduler.h"
#include "table/seats.h"

#define YEAR (365 * DAY)

const struct option_spec table_options[] = {
	{"period", OPTION_DURATION, "1d", 1, YEAR, .help = "option.period"},
	{"settle", OPTION_DURATION, "10m", 0, YEAR, .help = "option.settle"},
	{"early", OPTION_WORD, "on", .words = "on off", .help = "option.early"},
	{"at", OPTION_TIME_OF_DAY, NULL, .help = "option.at"},
	{"weekdays", OPTION_WEEKDAYS, NULL, .help = "option.weekdays"},
	{"grace", OPTION_DURATION, "0", 0, YEAR, .help = "option.grace"},
	{"remind", OPTION_DURATION, "6h", 0, YEAR, .help = "option.remind"},
	{"pool", OPTION_DURATION, "0", 0, YEAR, .help = "option.pool"},
	{"recovery", OPTION_DURATION, "1h30m", 0, YEAR, .help = "option.recovery"},
	{"misses", OPTION_NUMBER, "2", 1, 1000, .help = "option.misses"},
	{"absence", OPTION_WORD, "pass", .words = "pass pause bot", .help = "option.absence"},
	{"away", OPTION_NUMBER, "14", 0, 365, .help = "option.away"},
	{"digest", OPTION_DURATION, "1h", 0, YEAR, .help = "option.digest"},
	{"zone", OPTION_ZONE, "UTC", .help = "option.zone"},
	{"language", OPTION_WORD, "en", .words = LANGUAGE_CODES, .help = "option.language"},
	{"seating", OPTION_WORD, "drawn", .words = "drawn listed", .help = "option.seating"},
	{"blind", OPTION_WORD, "off", .words = "on off", .help = "option.blind"},
	{"seed", OPTION_NUMBER, NULL, 0, INT64_MAX, .help = "option.seed"},
	{0},
};

void table_take_state(struct table *table, struct game_state *state)
{
	const struct game_views *views = table->game->views;

	table->state = state;
	table->pace = view_pace(views, views->pace ? table_view(table, VIEWER_PUBLIC) : NULL,
				table->setup.seats);
}

static bool load_game(struct table *table)
{
	const struct game_row *row = &table->row;
	const struct message *wrong = NULL;
	struct facts snapshot;

	table->game = game_find(row->kind);
	table->setup.seats = row->seats;
	if (!table->game || table->game->rules_version != row->rules_version ||
	    facts_read(table->arena, row->options, &table->setup.options) ||
	    facts_read(table->arena, row->settings, &table->settings))
		return false;
	if (!row->snapshot)
		return true;
	if (facts_read(table->arena, row->snapshot, &snapshot))
		return false;

	struct game_state *state =
		table->game->rules->read(table->arena, &table->setup, &snapshot, &wrong);

	if (state)
		table_take_state(table, state);
	return state != NULL;
}

static struct stored_game *fetch(struct visit *visit, int64_t id, enum locking locking)
{
	return id ? games_load(visit->db, (struct ids){&id, 1}, locking).items : NULL;
}

static struct table *lay_table(struct visit *visit, const struct stored_game *stored)
{
	struct table *table = NEW(visit->arena, struct table);

	*table = (struct table){visit, visit->arena, stored->row, .members = stored->members,
				.latest_events = stored->latest_events};
	return table;
}

static struct stored_game *take_reserved(struct visit *visit, int64_t id)
{
	struct stored_games *reserved = &visit->ahead.reserved;
	struct stored_game *found = stored_game_find(*reserved, id);

	if (!found)
		return NULL;

	struct stored_game *taken = arena_copy(visit->arena, found, sizeof *found);

	*found = reserved->items[--reserved->count];
	return taken;
}

struct table *table_open(struct visit *visit, int64_t game_id)
{
	FOR_EACH (open, visit->tables)
		if ((*open)->row.id == game_id)
			return *open;

	const struct stored_game *stored = take_reserved(visit, game_id);
	enum locking locking = visit->never_waits ? LOCK_OR_FAIL : LOCK_IN_TURN;

	if (!stored)
		stored = fetch(visit, game_id, visit->read_only ? LOCK_NONE : locking);
	if (!stored)
		return NULL;

	struct table *table = lay_table(visit, stored);

	if (!load_game(table))
		db_fail(visit->db, "game %s: this program cannot read its position (%s, rules %d)",
			table->row.name, table->row.kind, table->row.rules_version);
	if (db_failed(visit->db))
		return NULL;
	PUSH(visit->arena, visit->tables, table);
	if (!visit->read_only)
		clock_charge_pools(table);
	return table;
}

const struct table *table_peek(struct visit *visit, int64_t game_id)
{
	const struct stored_game *stored = fetch(visit, game_id, LOCK_NONE);
	struct table *table = stored ? lay_table(visit, stored) : NULL;

	return table && load_game(table) ? table : NULL;
}

struct table *table_open_for(struct visit *visit, int64_t member_id)
{
	FOR_EACH (open, visit->tables)
		if (table_member(*open, member_id))
			return *open;
	FOR_EACH (game, visit->ahead.reserved)
		FOR_EACH (member, game->members)
			if ((*member)->id == member_id)
				return table_open(visit, game->row.id);
	return table_open(visit, game_of_member(visit->db, member_id));
}

static void update_agenda(struct table *table)
{
	struct game_row *row = &table->row;
	instant_t due_at = clock_plan(table);
	bool bots_to_play = seats_for_bots(table);

	FOR_EACH (member, table->members)
		if (member_reads_mail(*member))
			due_at = earlier(due_at, (*member)->digest_at);

	/* The scheduler looks again by itself in good time for anything further off. */
	bool is_near = due_at && due_at < table->visit->now + 2 * IDLE_SECONDS;

	if (is_near && (due_at != row->due_at || (row->bots_due_at && !bots_to_play)))
		db_notify(table->visit->db, CHANNEL_CLOCK);
	if (bots_to_play)
		db_notify(table->visit->db, CHANNEL_BOTS);
	row->due_at = due_at;
	row->bots_due_at = bots_to_play ? earlier(row->bots_due_at, table->visit->now) : 0;
}

const char *table_snapshot(const struct table *table)
{
	struct facts facts = table->game->rules->write(table->arena, table->state);

	return facts_write(table->arena, &facts);
}

void table_save(struct table *table)
{
	if (!table->changed)
		return;
	clock_review_pause(table);
	FOR_EACH_SEAT (seat, table->row.seats)
		if (table->owes_turn_mail & AUDIENCE_OF(seat))
			table_send_turn_mail_to(table, table_seat(table, seat), false);
	update_agenda(table);
	if (table->state)
		table->row.snapshot = table_snapshot(table);
	game_row_save(table->visit->db, &table->row);
	members_save(table->visit->db, table->members);
	table->changed = false;
}

static void add_event(struct table *table, audience_t audience, bool is_talk,
		      const struct message *message)
{
	table->row.event_count++;
	table->changed = true;
	PUSH(table->arena, table->latest_events,
	     event_add(table->visit->db, &table->row, audience, is_talk, message));
}

static void recall_events(struct table *table, int64_t after)
{
	struct event_rows known = table->latest_events;
	int64_t through = known.count ? known.items[0].number - 1 : table->row.event_count;

	if (after >= through)
		return;
	table->latest_events = events_between(table->visit->db, table->row.id, after, through);
	FOR_EACH (event, known)
		PUSH(table->arena, table->latest_events, *event);
}

struct messages table_news(struct table *table, const struct member *member, int64_t after)
{
	audience_t hearing = table_hearing(table, member);
	struct messages news = {0};

	recall_events(table, after);
	FOR_EACH (event, table->latest_events)
		if (event->number > after && (event->audience & hearing))
			PUSH(table->arena, news, event_message(table->arena, event));
	return news;
}

void table_announce(struct table *table, audience_t audience, const struct message *message)
{
	add_event(table, audience, false, message);
}

/* Talk waits for more talk, but goes out while there is still time to act on it. */
static instant_t digest_time(const struct table *table)
{
	instant_t now = table->visit->now, gathering = option_seconds(&table->settings, "digest");
	instant_t deadline = table->row.clock.paused_at ? 0 : table->row.clock.deadline;
	instant_t halfway_to_deadline = deadline ? (now + deadline) / 2 : 0;

	return earlier(now + gathering, halfway_to_deadline);
}

void table_pass_on(struct table *table, const struct member *speaker, audience_t audience,
		   const struct message *message)
{
	add_event(table, audience, true, message);
	table_call_digest(table, speaker, audience);
}

void table_call_digest(struct table *table, const struct member *speaker, audience_t audience)
{
	FOR_EACH (each, table->members) {
		struct member *member = *each;
		audience_t addressed =
			member->role == ROLE_MASTER ? AUDIENCE_MASTERS : AUDIENCE_OF(member->seat);

		/* Spectators, and game masters not spoken to, read it in the next turn mail. */
		if (member->role == ROLE_PLAYER)
			addressed |= AUDIENCE_ALL;
		if (member->role != ROLE_WATCHER && member_reads_mail(member) &&
		    !member->away_until && member != speaker && (audience & addressed))
			member->digest_at = earlier(member->digest_at, digest_time(table));
	}
}
