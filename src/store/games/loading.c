#include "store/games/loading.h"

#include "store/db/query.h"

/* Enough for the news of an ordinary turn, which then takes no further query. */
#define EVENTS_LOADED "8"

#define EPOCH(column) " date_part('epoch', " column "),"

/* clang-format off */
#define SELECT_GAMES \
	"SELECT id, uid, name, kind, rules_version, options, settings, seed, seed_chosen, stage," \
	" seats, phase_id, snapshot," EPOCH("opened_at") EPOCH("deadline") EPOCH("settles_at") \
	EPOCH("remind_at") EPOCH("pools_charged_at") EPOCH("paused_at") EPOCH("resumes_at") \
	EPOCH("extended_at") " extended_by, paused_by_master, deadline_is_chosen, has_slipped," \
	EPOCH("due_at") EPOCH("bots_due_at") " record_length, record_head, event_count," \
	" position_head, phase_floor, resumed_by_players, awaits_review, was_unreadable," \
	" is_halted" \
	" FROM game WHERE id = ANY ($1::bigint[])"

#define SELECT_MEMBERS \
	"SELECT game_id, id, role, person_id, nick, seat, standing, key_generation, ready, holding," \
	EPOCH("sheet_written_at") " told_through," EPOCH("digest_at") " misses, abandoned," \
	EPOCH("away_until") EPOCH("returned_at") " away_used, pool_used," \
	" (SELECT zone FROM person WHERE person.id = person_id), pinned_key," \
	EPOCH("away_since") " restored_generations, came_after_event, came_after_entry," \
	" was_removed, asks_to_resume, digest_caused_by," EPOCH("talk_due_at") " threads, ranking" \
	" FROM member WHERE game_id = ANY ($1::bigint[]) ORDER BY game_id, id"
/* clang-format on */

/* OFFSET keeps the planner from a join that reads every event. */
#define SELECT_EVENTS                                                                              \
	"SELECT latest.* FROM game, LATERAL (SELECT game_id, " EVENT_COLUMNS " FROM event"         \
	" WHERE game_id = game.id AND number > event_count - " EVENTS_LOADED                       \
	" OFFSET 0) AS latest"                                                                     \
	" WHERE id = ANY ($1::bigint[]) ORDER BY number"

static void read_clock(struct rows *rows, struct game_clock *clock)
{
	clock->opened_at = read_time(rows);
	clock->deadline = read_time(rows);
	clock->settles_at = read_time(rows);
	clock->remind_at = read_time(rows);
	clock->pools_charged_at = read_time(rows);
	clock->paused_at = read_time(rows);
	clock->resumes_at = read_time(rows);
	clock->extended_at = read_time(rows);
	clock->extended_by = read_number(rows);
	clock->paused_by_master = read_flag(rows);
	clock->deadline_is_chosen = read_flag(rows);
	clock->has_slipped = read_flag(rows);
}

static void read_game(struct rows *rows, struct game_row *row)
{
	row->id = read_number(rows);
	row->uid = read_text(rows);
	row->name = read_text(rows);
	row->kind = read_text(rows);
	row->rules_version = (int)read_number(rows);
	row->options = read_text(rows);
	row->settings = read_text(rows);
	read_exactly(rows, row->seed.bytes, SEED_SIZE);
	row->seed_chosen = read_flag(rows);
	row->stage = read_choice(rows, stage_names);
	row->seats = (int)read_number(rows);
	row->phase_id = read_number(rows);
	row->snapshot = read_text(rows);
	read_clock(rows, &row->clock);
	row->due_at = read_time(rows);
	row->bots_due_at = read_time(rows);
	row->record_length = read_number(rows);
	read_exactly(rows, row->record_head, RECORD_HASH_SIZE);
	row->event_count = read_number(rows);
	read_exactly(rows, row->position_head, RECORD_HASH_SIZE);
	row->phase_floor = read_number(rows);
	row->clock.resumed_by_players = read_flag(rows);
	row->awaits_review = read_flag(rows);
	row->was_unreadable = read_flag(rows);
	row->clock.is_halted = read_flag(rows);
}

static struct member *read_member(struct rows *rows)
{
	struct member *member = NEW(rows->arena, struct member);

	member->id = read_number(rows);
	member->role = read_choice(rows, role_names);
	member->person_id = read_number(rows);
	member->nick = read_text(rows);
	member->seat = (seat_t)read_number(rows);
	member->standing = read_choice(rows, standing_names);
	member->key_generation = (int)read_number(rows);
	member->ready = read_flag(rows);
	member->holding = read_flag(rows);
	member->sheet_written_at = read_time(rows);
	member->told_through = read_number(rows);
	member->digest_at = read_time(rows);
	member->misses = (int)read_number(rows);
	member->abandoned = read_flag(rows);
	member->away_until = read_time(rows);
	member->returned_at = read_time(rows);
	member->away_used = read_time(rows);
	member->pool_used = read_time(rows);
	member->zone = read_text(rows);
	member->pinned_key = read_text(rows);
	member->away_since = read_time(rows);
	member->restored_generations = (int)read_number(rows);
	member->came_after_event = read_number(rows);
	member->came_after_entry = read_number(rows);
	member->was_removed = read_flag(rows);
	member->asks_to_resume = read_flag(rows);
	member->digest_caused_by = read_number(rows);
	member->talk_due_at = read_time(rows);
	member->threads = read_text(rows);
	member->ranking = read_text(rows);
	member->stored = arena_copy(rows->arena, member, sizeof *member);
	return member;
}

struct stored_game *stored_game_find(struct stored_games games, int64_t id)
{
	FOR_EACH (game, games)
		if (game->row.id == id)
			return game;
	return NULL;
}

static void add_members(struct stored_games games, struct rows rows)
{
	while (rows_next(&rows)) {
		struct stored_game *game = stored_game_find(games, read_number(&rows));

		if (game)
			PUSH(rows.arena, game->members, read_member(&rows));
	}
}

static void add_events(struct stored_games games, struct rows rows)
{
	while (rows_next(&rows)) {
		struct stored_game *game = stored_game_find(games, read_number(&rows));

		if (game)
			PUSH(rows.arena, game->latest_events, read_event(&rows));
	}
}

struct stored_games games_load(struct db *db, struct ids ids, enum locking locking)
{
	static const char *const selects[] = {
		[LOCK_NONE] = SELECT_GAMES,
		[LOCK_IN_TURN] = SELECT_GAMES " FOR NO KEY UPDATE",
		[LOCK_IF_FREE] = SELECT_GAMES " FOR NO KEY UPDATE SKIP LOCKED",
	};
	struct stored_games games = {0};

	if (!ids.count)
		return games;

	struct parameter wanted = array_of_ids(db->arena, ids);
	struct rows rows = QUERY(db, selects[locking], wanted), events = {0};
	/* Statements of their own see what was committed while we waited for the lock. */
	struct rows members = QUERY(db, SELECT_MEMBERS, wanted);

	if (locking != LOCK_NONE)
		events = QUERY(db, SELECT_EVENTS, wanted);
	while (rows_next(&rows)) {
		struct stored_game game = {0};

		read_game(&rows, &game.row);
		PUSH(db->arena, games, game);
	}
	add_members(games, members);
	add_events(games, events);
	return games;
}

bool game_lock_soon(struct db *db, int64_t id)
{
	return first_number(QUERY(db, "SELECT lock_game_soon($1)::integer", ID(id)));
}

struct members members_load(struct db *db, int64_t game_id)
{
	struct stored_game game = {{game_id}};

	add_members((struct stored_games){&game, 1},
		    QUERY(db, SELECT_MEMBERS, array_of_ids(db->arena, (struct ids){&game_id, 1})));
	return game.members;
}
