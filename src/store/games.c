#include "store/games.h"

#include <inttypes.h>

#include "store/query.h"

static const char *const stage_names[] = {"lobby", "running", "over", NULL};
static const char *const role_names[] = {"player", "master", "watcher", NULL};
static const char *const standing_names[] = {"active", "resigned", "left", NULL};

#define SELECT_GAME                                                                                \
	"SELECT uid, name, kind, rules_version, options, settings, seed, seed_chosen, stage,"      \
	" seats, phase_id, snapshot, extract(epoch FROM opened_at), extract(epoch FROM deadline)," \
	" extract(epoch FROM settles_at), extract(epoch FROM remind_at),"                          \
	" extract(epoch FROM pools_charged_at), extract(epoch FROM paused_at),"                    \
	" extract(epoch FROM resumes_at), extract(epoch FROM extended_at), extended_by,"           \
	" paused_by_master, deadline_is_chosen, has_slipped, extract(epoch FROM due_at),"          \
	" extract(epoch FROM bots_due_at), record_length, record_head, event_count,"               \
	" position_head, phase_floor FROM game WHERE id = $1"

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

static void remember_as_stored(struct db *db, struct member *member)
{
	member->stored = arena_copy(db->arena, member, sizeof *member);
}

static struct rows ask_for_members(struct db *db, int64_t game_id)
{
	return QUERY(
		db,
		"SELECT member.id, role, person_id, nick, seat, standing, key_generation, ready,"
		" holding, extract(epoch FROM sheet_written_at), told_through,"
		" extract(epoch FROM digest_at), misses, abandoned, extract(epoch FROM away_until),"
		" extract(epoch FROM returned_at), away_used, pool_used,"
		" (SELECT zone FROM person WHERE person.id = person_id), pinned_key"
		" FROM member WHERE game_id = $1 ORDER BY member.id",
		ID(game_id));
}

static struct members read_members(struct db *db, struct rows rows)
{
	struct members members = {0};

	while (rows_next(&rows)) {
		struct member *member = NEW(db->arena, struct member);

		member->id = read_number(&rows);
		member->role = read_choice(&rows, role_names);
		member->person_id = read_number(&rows);
		member->nick = read_text(&rows);
		member->seat = (seat_t)read_number(&rows);
		member->standing = read_choice(&rows, standing_names);
		member->key_generation = (int)read_number(&rows);
		member->ready = read_flag(&rows);
		member->holding = read_flag(&rows);
		member->sheet_written_at = read_time(&rows);
		member->told_through = read_number(&rows);
		member->digest_at = read_time(&rows);
		member->misses = (int)read_number(&rows);
		member->abandoned = read_flag(&rows);
		member->away_until = read_time(&rows);
		member->returned_at = read_time(&rows);
		member->away_used = read_time(&rows);
		member->pool_used = read_time(&rows);
		member->zone = read_text(&rows);
		member->pinned_key = read_text(&rows);
		remember_as_stored(db, member);
		PUSH(db->arena, members, member);
	}
	return members;
}

struct members members_load(struct db *db, int64_t game_id)
{
	return read_members(db, ask_for_members(db, game_id));
}

bool game_load(struct db *db, int64_t id, bool lock, struct game_row *row, struct members *members)
{
	struct rows rows = QUERY(db, lock ? SELECT_GAME " FOR NO KEY UPDATE" : SELECT_GAME, ID(id));

	/* A statement of its own sees what was committed while we waited for the lock. */
	*members = read_members(db, ask_for_members(db, id));
	if (!rows_next(&rows))
		return false;
	*row = (struct game_row){.id = id};
	row->uid = read_text(&rows);
	row->name = read_text(&rows);
	row->kind = read_text(&rows);
	row->rules_version = (int)read_number(&rows);
	row->options = read_text(&rows);
	row->settings = read_text(&rows);
	read_exactly(&rows, row->seed.bytes, SEED_SIZE);
	row->seed_chosen = read_flag(&rows);
	row->stage = read_choice(&rows, stage_names);
	row->seats = (int)read_number(&rows);
	row->phase_id = read_number(&rows);
	row->snapshot = read_text(&rows);
	read_clock(&rows, &row->clock);
	row->due_at = read_time(&rows);
	row->bots_due_at = read_time(&rows);
	row->record_length = read_number(&rows);
	read_exactly(&rows, row->record_head, RECORD_HASH_SIZE);
	row->event_count = read_number(&rows);
	read_exactly(&rows, row->position_head, RECORD_HASH_SIZE);
	row->phase_floor = read_number(&rows);
	return true;
}

void game_row_save(struct db *db, const struct game_row *row)
{
	const struct game_clock *clock = &row->clock;

	QUERY(db,
	      "UPDATE game SET settings = $2, stage = $3, seats = $4, phase_id = $5, snapshot = $6,"
	      " opened_at = to_timestamp($7), deadline = to_timestamp($8),"
	      " settles_at = to_timestamp($9), remind_at = to_timestamp($10),"
	      " pools_charged_at = to_timestamp($11), paused_at = to_timestamp($12),"
	      " resumes_at = to_timestamp($13), extended_at = to_timestamp($14), extended_by = $15,"
	      " paused_by_master = $16, deadline_is_chosen = $17, has_slipped = $18,"
	      " due_at = to_timestamp($19), bots_due_at = to_timestamp($20), record_length = $21,"
	      " record_head = $22, event_count = $23, position_head = $24, phase_floor = $25"
	      " WHERE id = $1",
	      ID(row->id), TEXT(row->settings), TEXT(stage_names[row->stage]), NUMBER(row->seats),
	      NUMBER(row->phase_id), TEXT(row->snapshot), TIME(clock->opened_at),
	      TIME(clock->deadline), TIME(clock->settles_at), TIME(clock->remind_at),
	      TIME(clock->pools_charged_at), TIME(clock->paused_at), TIME(clock->resumes_at),
	      TIME(clock->extended_at), NUMBER(clock->extended_by), FLAG(clock->paused_by_master),
	      FLAG(clock->deadline_is_chosen), FLAG(clock->has_slipped), TIME(row->due_at),
	      TIME(row->bots_due_at), NUMBER(row->record_length),
	      BYTES(row->record_head, RECORD_HASH_SIZE), NUMBER(row->event_count),
	      BYTES(row->position_head, RECORD_HASH_SIZE), NUMBER(row->phase_floor));
}

int64_t game_named(struct db *db, const char *name)
{
	return first_number(
		QUERY(db, "SELECT id FROM game WHERE lower(name) = lower($1)", TEXT(name)));
}

int64_t game_of_member(struct db *db, int64_t member_id)
{
	return first_number(
		QUERY(db, "SELECT game_id FROM member WHERE id = $1::bigint", ID(member_id)));
}

void member_add(struct db *db, int64_t game_id, struct member *member)
{
	member->id = first_number(QUERY(db,
					"INSERT INTO member (game_id, role, person_id, nick)"
					" VALUES ($1, $2, $3, $4) RETURNING id",
					ID(game_id), TEXT(role_names[member->role]),
					ID(member->person_id), TEXT(member->nick)));
	member->stored = NEW(db->arena, struct member);
}

/* These columns change with every phase, and mostly alike for all the members. */
static bool have_same_progress(const struct member *one, const struct member *other)
{
	return one->ready == other->ready && one->holding == other->holding &&
	       one->sheet_written_at == other->sheet_written_at &&
	       one->told_through == other->told_through && one->digest_at == other->digest_at;
}

static void save_progress(struct db *db, struct members members, const struct member *model)
{
	struct strings ids = {0};

	FOR_EACH (member, members) {
		if (!have_same_progress(*member, model) ||
		    have_same_progress(*member, (*member)->stored))
			continue;
		PUSH(db->arena, ids, text_format(db->arena, "%" PRId64, (*member)->id));
		remember_as_stored(db, *member);
	}
	QUERY(db,
	      "UPDATE member SET ready = $2, holding = $3, sheet_written_at = to_timestamp($4),"
	      " told_through = $5, digest_at = to_timestamp($6) WHERE id = ANY ($1)",
	      TEXT(text_format(db->arena, "{%s}", strings_join(db->arena, ids, ","))),
	      FLAG(model->ready), FLAG(model->holding), TIME(model->sheet_written_at),
	      NUMBER(model->told_through), TIME(model->digest_at));
}

static bool has_same_rest(const struct member *now, const struct member *then)
{
	return now->seat == then->seat && now->standing == then->standing &&
	       now->key_generation == then->key_generation && now->misses == then->misses &&
	       now->abandoned == then->abandoned && now->away_until == then->away_until &&
	       now->returned_at == then->returned_at && now->away_used == then->away_used &&
	       now->pool_used == then->pool_used && text_equal(now->pinned_key, then->pinned_key);
}

static void save_whole(struct db *db, struct member *member)
{
	QUERY(db,
	      "UPDATE member SET seat = $2, standing = $3, key_generation = $4, ready = $5,"
	      " holding = $6, sheet_written_at = to_timestamp($7), told_through = $8,"
	      " digest_at = to_timestamp($9), misses = $10, abandoned = $11,"
	      " away_until = to_timestamp($12), away_used = coalesce($13::float8, 0),"
	      " pool_used = coalesce($14::float8, 0), returned_at = to_timestamp($15),"
	      " pinned_key = $16 WHERE id = $1",
	      ID(member->id), NUMBER(member->seat), TEXT(standing_names[member->standing]),
	      NUMBER(member->key_generation), FLAG(member->ready), FLAG(member->holding),
	      TIME(member->sheet_written_at), NUMBER(member->told_through), TIME(member->digest_at),
	      NUMBER(member->misses), FLAG(member->abandoned), TIME(member->away_until),
	      TIME(member->away_used), TIME(member->pool_used), TIME(member->returned_at),
	      TEXT(member->pinned_key));
	remember_as_stored(db, member);
}

void members_save(struct db *db, struct members members)
{
	FOR_EACH (member, members)
		if (!has_same_rest(*member, (*member)->stored))
			save_whole(db, *member);
	FOR_EACH (member, members)
		if (!have_same_progress(*member, (*member)->stored))
			save_progress(db, members, *member);
}

static struct game_entries read_entries(struct rows rows)
{
	struct game_entries entries = {0};

	while (rows_next(&rows)) {
		struct game_entry entry;

		entry.game_id = read_number(&rows);
		entry.member_id = read_number(&rows);
		entry.name = read_text(&rows);
		entry.kind = read_text(&rows);
		entry.stage = read_choice(&rows, stage_names);
		entry.role = read_choice(&rows, role_names);
		entry.deadline = read_time(&rows);
		entry.awaited = read_flag(&rows);
		entry.vacant = read_text(&rows);
		entry.is_paused = read_flag(&rows);
		PUSH(rows.arena, entries, entry);
	}
	return entries;
}

#define SELECT_PARTS                                                                               \
	"SELECT game.id, member.id, name, kind, stage, role,"                                      \
	" CASE WHEN paused_at IS NULL THEN extract(epoch FROM deadline) END,"                      \
	" role = 'player' AND stage = 'running' AND NOT ready AS awaited, NULL,"                   \
	" paused_at IS NOT NULL"                                                                   \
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

struct game_entries games_wanting_players(struct db *db, int limit)
{
	return read_entries(QUERY(
		db,
		"SELECT id, 0, name, kind, stage, NULL, NULL, false, vacant, false"
		" FROM game LEFT JOIN"
		" (SELECT game_id, string_agg(seat::text, ', ' ORDER BY seat) AS vacant FROM member"
		"  WHERE standing = 'resigned' OR (standing = 'active' AND abandoned)"
		"  GROUP BY game_id) AS seats ON game_id = id"
		" WHERE stage = 'lobby' OR (stage = 'running' AND vacant IS NOT NULL)"
		" ORDER BY stage DESC, id DESC LIMIT $1",
		NUMBER(limit)));
}
