#include "store/games/games.h"

#include "store/db/query.h"

#define MEMBERS_AT_ONCE 32

const char *const stage_names[] = {"lobby", "running", "over", NULL};
const char *const role_names[] = {"player", "master", "watcher", NULL};
const char *const standing_names[] = {"active", "resigned", "left", NULL};

int64_t game_row_add(struct db *db, const struct game_row *row)
{
	return first_number(
		QUERY(db,
		      "INSERT INTO game (uid, name, kind, rules_version, options, settings, seed,"
		      " seed_chosen) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
		      " ON CONFLICT DO NOTHING RETURNING id",
		      TEXT(row->uid), TEXT(row->name), TEXT(row->kind), NUMBER(row->rules_version),
		      TEXT(row->options), TEXT(row->settings), BYTES(row->seed.bytes, SEED_SIZE),
		      FLAG(row->seed_chosen)));
}

void game_row_save(struct db *db, const struct game_row *row)
{
	const struct game_clock *clock = &row->clock;

	UPDATE(db, "game",
	       "settings, stage, seats, phase_id, snapshot, opened_at, deadline, settles_at,"
	       " remind_at, pools_charged_at, paused_at, resumes_at, extended_at, extended_by,"
	       " paused_by_master, deadline_is_chosen, has_slipped, due_at, bots_due_at,"
	       " record_length, record_head, event_count, position_head, phase_floor,"
	       " resumed_by_players, awaits_review, was_unreadable, is_halted",
	       ID(row->id), TEXT(row->settings), LABEL("stage", stage_names[row->stage]),
	       NUMBER(row->seats), NUMBER(row->phase_id), TEXT(row->snapshot),
	       TIME(clock->opened_at), TIME(clock->deadline), TIME(clock->settles_at),
	       TIME(clock->remind_at), TIME(clock->pools_charged_at), TIME(clock->paused_at),
	       TIME(clock->resumes_at), TIME(clock->extended_at), NUMBER(clock->extended_by),
	       FLAG(clock->paused_by_master), FLAG(clock->deadline_is_chosen),
	       FLAG(clock->has_slipped), TIME(row->due_at), TIME(row->bots_due_at),
	       NUMBER(row->record_length), BYTES(row->record_head, RECORD_HASH_SIZE),
	       NUMBER(row->event_count), BYTES(row->position_head, RECORD_HASH_SIZE),
	       NUMBER(row->phase_floor), FLAG(clock->resumed_by_players), FLAG(row->awaits_review),
	       FLAG(row->was_unreadable), FLAG(clock->is_halted));
}

void game_row_save_setup(struct db *db, const struct game_row *row)
{
	QUERY(db,
	      "UPDATE game SET options = $2, seed = $3, seed_chosen = $4, rules_version = $5"
	      " WHERE id = $1",
	      ID(row->id), TEXT(row->options), BYTES(row->seed.bytes, SEED_SIZE),
	      FLAG(row->seed_chosen), NUMBER(row->rules_version));
}

int64_t game_named(struct db *db, const char *name)
{
	return first_number(
		QUERY(db, "SELECT id FROM game WHERE lower(name) = lower($1)", TEXT(name)));
}

int64_t game_with_uid(struct db *db, const char *uid)
{
	return first_number(QUERY(db, "SELECT id FROM game WHERE uid = $1", TEXT(uid)));
}

int64_t game_of_member(struct db *db, int64_t member_id)
{
	return first_number(
		QUERY(db, "SELECT game_id FROM member WHERE id = $1::bigint", ID(member_id)));
}

struct ids games_all(struct db *db)
{
	return read_ids(QUERY(db, "SELECT id FROM game ORDER BY stage = 'over', id"));
}

void member_add(struct db *db, int64_t game_id, struct member *member)
{
	member->id = first_number(
		QUERY(db,
		      "INSERT INTO member (game_id, role, person_id, nick, came_after_event,"
		      " came_after_entry) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
		      ID(game_id), TEXT(role_names[member->role]), ID(member->person_id),
		      TEXT(member->nick), NUMBER(member->came_after_event),
		      NUMBER(member->came_after_entry)));
	member->stored = NEW(db->arena, struct member);
}

void member_copy_counters(struct db *db, int64_t from_id, int64_t to_id)
{
	QUERY(db,
	      "INSERT INTO spent_counter (member_id, phase_id, counter)"
	      " SELECT $2, phase_id, counter FROM spent_counter WHERE member_id = $1",
	      ID(from_id), ID(to_id));
}

static bool is_as_stored(const struct member *now)
{
	const struct member *then = now->stored;

	return now->seat == then->seat && now->standing == then->standing &&
	       now->key_generation == then->key_generation && now->ready == then->ready &&
	       now->holding == then->holding && now->sheet_written_at == then->sheet_written_at &&
	       now->told_through == then->told_through && now->digest_at == then->digest_at &&
	       now->misses == then->misses && now->abandoned == then->abandoned &&
	       now->away_until == then->away_until && now->returned_at == then->returned_at &&
	       now->away_used == then->away_used && now->pool_used == then->pool_used &&
	       text_equal(now->pinned_key, then->pinned_key) && text_equal(now->nick, then->nick) &&
	       now->restored_generations == then->restored_generations &&
	       now->was_removed == then->was_removed && now->away_since == then->away_since &&
	       now->asks_to_resume == then->asks_to_resume &&
	       now->talk_due_at == then->talk_due_at && text_equal(now->threads, then->threads) &&
	       text_equal(now->ranking, then->ranking);
}

static void member_save(struct db *db, struct member *member)
{
	UPDATE(db, "member",
	       "seat, standing, key_generation, ready, holding, sheet_written_at, told_through,"
	       " digest_at, misses, abandoned, away_until, returned_at, away_used, pool_used,"
	       " pinned_key, nick, restored_generations, was_removed, away_since, asks_to_resume,"
	       " digest_caused_by, talk_due_at, threads, ranking",
	       ID(member->id), NUMBER(member->seat),
	       LABEL("standing", standing_names[member->standing]), NUMBER(member->key_generation),
	       FLAG(member->ready), FLAG(member->holding), TIME(member->sheet_written_at),
	       NUMBER(member->told_through), TIME(member->digest_at), NUMBER(member->misses),
	       FLAG(member->abandoned), TIME(member->away_until), TIME(member->returned_at),
	       SECONDS(member->away_used), SECONDS(member->pool_used), TEXT(member->pinned_key),
	       TEXT(member->nick), NUMBER(member->restored_generations), FLAG(member->was_removed),
	       TIME(member->away_since), FLAG(member->asks_to_resume), ID(member->digest_caused_by),
	       TIME(member->talk_due_at), TEXT(member->threads), TEXT(member->ranking));
	*member->stored = *member;
}

/* After the first few, the rows are written a few at a time, and their memory is freed. */
void members_save(struct db *db, struct members members)
{
	struct arena *lasting = NULL;
	int saved = 0;

	FOR_EACH (member, members) {
		if (is_as_stored(*member))
			continue;
		if (++saved % MEMBERS_AT_ONCE == 0) {
			if (lasting)
				db_end_scratch(db, lasting);
			lasting = db_begin_scratch(db);
		}
		member_save(db, *member);
	}
	if (lasting)
		db_end_scratch(db, lasting);
}

static struct game_entries read_entries(struct rows rows)
{
	struct game_entries entries = {0};

	while (rows_next(&rows)) {
		struct game_entry entry = {0};

		entry.game_id = read_number(&rows);
		entry.member_id = read_number(&rows);
		entry.name = read_text(&rows);
		entry.kind = read_text(&rows);
		entry.stage = read_choice(&rows, stage_names);
		entry.role = read_choice(&rows, role_names);
		entry.deadline = read_time(&rows);
		entry.awaited = read_flag(&rows);
		entry.is_paused = read_flag(&rows);
		entry.script = read_text(&rows);
		PUSH(rows.arena, entries, entry);
	}
	return entries;
}

#define SELECT_PARTS                                                                               \
	"SELECT game.id, member.id, name, kind, stage, role,"                                      \
	" CASE WHEN paused_at IS NULL THEN extract(epoch FROM deadline) END,"                      \
	" role = 'player' AND stage = 'running' AND NOT ready AS awaited,"                         \
	" paused_at IS NOT NULL, substring(options FROM '(?n)^script = (.*)$')"                    \
	" FROM member JOIN game ON game.id = game_id"                                              \
	" WHERE person_id = $1 AND standing = 'active'"

struct game_entries games_of_person(struct db *db, int64_t person_id)
{
	return read_entries(QUERY(
		db,
		SELECT_PARTS " ORDER BY awaited DESC, stage = 'over', deadline, game.id, member.id",
		ID(person_id)));
}

struct game_entries parts_in_game(struct db *db, int64_t person_id, const char *name)
{
	return read_entries(
		QUERY(db, SELECT_PARTS " AND lower(name) = lower($2)", ID(person_id), TEXT(name)));
}

struct game_entries games_wanting_players(struct db *db, struct strings kinds, int64_t skip,
					  int limit)
{
	return read_entries(QUERY(
		db,
		"SELECT id, 0, name, kind, stage, NULL, NULL, false, false, NULL FROM game"
		" WHERE (stage = 'lobby' OR (stage = 'running'"
		" AND (kind = ANY (string_to_array($2, ' ')) OR id IN (SELECT game_id FROM member"
		"  WHERE standing = 'resigned' OR (standing = 'active' AND abandoned)))))"
		" AND settings ~ '(?n)^entry = open$' AND NOT was_unreadable"
		" ORDER BY stage DESC, id DESC OFFSET $3 LIMIT $1",
		NUMBER(limit), TEXT(strings_join(db->arena, kinds, " ")), NUMBER(skip)));
}
