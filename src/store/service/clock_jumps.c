#include "store/service/clock_jumps.h"

#include <math.h>

#include "base/log.h"
#include "store/db/query.h"
#include "store/service/time_shift.h"

/* A step back of less is left to pass. */
#define SMALLEST_STEP 5
/* A smaller step, such as a wrong zone in the hardware clock, leaves announced times alone. */
#define SMALLEST_JUMP DAY
/* How far the size of a jump may be misjudged, as the clock is only looked at now and then. */
#define MARGIN (2 * MINUTE)
#define JUMPS_KEPT 4

#define PATIENCE_TRIES 100
#define PATIENCE_MICROSECONDS 50000

struct jump {
	int64_t id; /* 0 for none */
	instant_t left_at, arrived_at;
};

bool clock_was_changed(instant_t last_read, instant_t now)
{
	return last_read && (last_read - now > SMALLEST_STEP || now - last_read >= SMALLEST_JUMP);
}

static struct jump read_jump(struct rows *rows)
{
	struct jump jump = {read_number(rows)};

	jump.left_at = read_time(rows);
	jump.arrived_at = read_time(rows);
	return jump;
}

/* From the last reading of the clock to this one. */
static struct jump read_clock(struct db *db)
{
	struct rows rows = QUERY(db, "SELECT " CLOCK_LAST_READ
				     ", extract(epoch FROM service_now()) FROM service");
	struct jump move = {0};

	if (rows_next(&rows)) {
		move.left_at = read_time(&rows);
		move.arrived_at = read_time(&rows);
	}
	return move;
}

/* Work that read the clock before it changed would store the old time after we had moved it. */
static void await_transactions(struct db *db)
{
	struct strings open = read_texts(QUERY(
		db, "SELECT array_agg(virtualxid) FROM pg_locks JOIN pg_stat_activity USING (pid)"
		    " WHERE locktype = 'virtualxid' AND datname = current_database()"
		    " AND usename = session_user AND pid <> pg_backend_pid()"));

	for (int tries = 0; open.count && tries < PATIENCE_TRIES; tries++) {
		if (!first_number(QUERY(db,
					"SELECT count(*) FROM pg_locks"
					" WHERE virtualxid = ANY ($1::text[])",
					TEXT(open.items[0]))))
			return;
		g_usleep(PATIENCE_MICROSECONDS);
	}
}

/* A move back undoes a gap that it lands in; a move forward, a jump back of about its size. */
static struct jump find_undone(struct db *db, struct jump move)
{
	struct rows rows = QUERY(
		db,
		"SELECT id, left_at, arrived_at FROM clock_jump WHERE NOT is_undone AND CASE"
		" WHEN $2::float8 < $1::float8 THEN $2 BETWEEN left_at - $3::float8 AND arrived_at"
		"  AND arrived_at > left_at"
		" ELSE $2 - $1 BETWEEN left_at - arrived_at - $4::float8"
		"  AND 2 * (left_at - arrived_at) END ORDER BY id LIMIT 1",
		SECONDS(move.left_at), SECONDS(move.arrived_at), SECONDS(SMALLEST_JUMP),
		SECONDS(MARGIN));
	struct jump undone = {0};

	if (rows_next(&rows)) {
		undone = read_jump(&rows);
		QUERY(db, "UPDATE clock_jump SET is_undone = true WHERE id >= $1", ID(undone.id));
	}
	return undone;
}

/* What was done in the moments since the jump was reckoned by the new clock, and is left out. */
#define BEFORE_JUMP(time)                                                                          \
	"coalesce(abs(extract(epoch FROM " time ") - $2::float8) > $3::float8, true)"

static void remember(struct db *db, struct jump jump)
{
	int64_t id = first_number(QUERY(
		db, "INSERT INTO clock_jump (left_at, arrived_at) VALUES ($1, $2) RETURNING id",
		SECONDS(jump.left_at), SECONDS(jump.arrived_at)));

	QUERY(db,
	      "INSERT INTO game_before_jump SELECT $1, id, phase_id,"
	      " CASE WHEN paused_at IS NULL THEN extract(epoch FROM deadline) END,"
	      " extract(epoch FROM resumes_at) FROM game WHERE stage = 'running'"
	      " AND " BEFORE_JUMP("opened_at") " AND " BEFORE_JUMP(
		      "extended_at") " AND " BEFORE_JUMP("paused_at"),
	      ID(id), SECONDS(jump.arrived_at), SECONDS(MARGIN));
	QUERY(db,
	      "INSERT INTO absence_before_jump SELECT $1, id, extract(epoch FROM away_until)"
	      " FROM member WHERE away_until IS NOT NULL AND " BEFORE_JUMP("away_since"),
	      ID(id), SECONDS(jump.arrived_at), SECONDS(MARGIN));
	QUERY(db,
	      "DELETE FROM clock_jump WHERE id NOT IN"
	      " (SELECT id FROM clock_jump ORDER BY id DESC LIMIT $1)"
	      " AND NOT EXISTS (SELECT FROM pending_shift WHERE undone_jump_id = clock_jump.id)",
	      NUMBER(JUMPS_KEPT));
}

/* Chooses the stored times that were reckoned by the clock which has now been left. */
static struct time_shift plan_shift(struct jump move, struct jump undone)
{
	instant_t now = move.arrived_at;
	double seconds = now - move.left_at;
	struct span all = {-INFINITY, INFINITY}, future = {now, INFINITY};

	if (undone.id && seconds > 0) {
		struct span past = {-INFINITY, now};

		return (struct time_shift){
			undone.left_at - undone.arrived_at, past, past, past, past, now};
	}
	if (undone.id) {
		struct span since = {undone.arrived_at - MARGIN, INFINITY};

		return (struct time_shift){seconds, since, since, since, since, now};
	}
	if (-seconds < SMALLEST_JUMP)
		return (struct time_shift){seconds, .stamps = future, .waits = future,
					   .expiries = {now, move.left_at}, .noticed_at = now};

	struct span pending = {now - seconds / 2, INFINITY};

	return (struct time_shift){seconds, all, pending, pending, all, now};
}

static void list_games(struct db *db, double seconds, struct jump undone, struct ids games)
{
	QUERY(db,
	      "INSERT INTO retimed_game SELECT id, $1, extract(epoch FROM deadline), $2"
	      " FROM game WHERE stage = 'running' AND id IN (SELECT unnest($3::bigint[]))"
	      " ON CONFLICT (game_id) DO UPDATE SET"
	      " seconds = excluded.seconds, undone_jump_id = excluded.undone_jump_id",
	      SECONDS(seconds), ID(undone.id), array_of_ids(db->arena, games));
}

/* A game takes its shifts in the order that they came. */
static void shift_free_games(struct db *db, int64_t shift_id, struct jump move, struct jump undone)
{
	struct time_shift shift = plan_shift(move, undone);
	struct ids games = read_ids(QUERY(
		db,
		"SELECT id FROM game WHERE id IN (SELECT unnest(games) FROM pending_shift WHERE id = $1"
		" EXCEPT SELECT unnest(games) FROM pending_shift WHERE id < $1)"
		" FOR NO KEY UPDATE SKIP LOCKED",
		ID(shift_id)));

	if (games.count && fabs(move.arrived_at - move.left_at) >= SMALLEST_JUMP)
		list_games(db, shift.seconds, undone, games);
	times_shift_games(db, &shift, games);
	QUERY(db,
	      "UPDATE pending_shift SET games = ARRAY(SELECT unnest(games)"
	      " INTERSECT SELECT id FROM game EXCEPT SELECT unnest($2::bigint[])) WHERE id = $1",
	      ID(shift_id), games.count ? array_of_ids(db->arena, games) : TEXT(NULL));
	QUERY(db, "DELETE FROM pending_shift WHERE games = '{}'");
}

void clock_shift_freed_games(struct db *db)
{
	struct rows rows = QUERY(
		db,
		"SELECT own.id, own.left_at, own.arrived_at, undone.id, undone.left_at,"
		" undone.arrived_at FROM pending_shift AS own"
		" LEFT JOIN clock_jump AS undone ON undone.id = undone_jump_id ORDER BY own.id");

	while (rows_next(&rows)) {
		struct jump move = read_jump(&rows);

		shift_free_games(db, move.id, move, read_jump(&rows));
	}
}

static void follow(struct db *db, struct jump move)
{
	double seconds = move.arrived_at - move.left_at;
	bool is_jump = fabs(seconds) >= SMALLEST_JUMP;
	struct jump undone = is_jump ? find_undone(db, move) : (struct jump){0};

	if (is_jump && !undone.id)
		remember(db, move);
	if (seconds > 0 && !undone.id) {
		/* Nothing was tried in the gap, so it brings no letter nearer to being given up. */
		QUERY(db,
		      "UPDATE outbox SET refused_since = least(service_now(),"
		      " refused_since + make_interval(secs => $1))"
		      " WHERE outcome IS NULL AND refused_since IS NOT NULL",
		      SECONDS(seconds));
		return;
	}

	struct time_shift shift = plan_shift(move, undone);

	log_info("the clock has been put %s by %s, and the stored times are moved with it",
		 seconds < 0 ? "back" : "forward",
		 duration_write(db->arena, llround(fabs(shift.seconds))));
	/* The wait for a game that is only busy is too short to count as a deadlock. */
	QUERY(db, "SELECT lock_game_soon(id) FROM game"
		  " WHERE id NOT IN (SELECT id FROM game FOR NO KEY UPDATE SKIP LOCKED)");
	QUERY(db,
	      "INSERT INTO pending_shift (games, left_at, arrived_at, undone_jump_id)"
	      " VALUES (ARRAY(SELECT id FROM game), $1, $2, $3)",
	      SECONDS(move.left_at), SECONDS(move.arrived_at), ID(undone.id));
	clock_shift_freed_games(db);
	times_shift_rest(db, &shift);
	for (enum channel channel = CHANNEL_INBOX; channel <= CHANNEL_OUTBOX; channel++)
		db_notify(db, channel);
}

void clock_follow(struct db *db)
{
	struct jump move = read_clock(db);

	if (clock_was_changed(move.left_at, move.arrived_at))
		await_transactions(db);
	else if (move.arrived_at - move.left_at < MINUTE)
		return;
	db_open(db, false);
	QUERY(db, "SELECT FROM service FOR UPDATE");
	move = read_clock(db);
	clock_shift_freed_games(db);
	if (clock_was_changed(move.left_at, move.arrived_at))
		follow(db, move);
	QUERY(db, "UPDATE service SET clock_read_at = to_timestamp($1)", TIME(move.arrived_at));
	if (!db_commit(db))
		log_error("the clock could not be checked");
}

static void load_absences(struct db *db, struct retimed_game *game, int64_t jump_id)
{
	struct rows rows = QUERY(db,
				 "SELECT id, former.away_until FROM member"
				 " JOIN absence_before_jump AS former ON member_id = id"
				 " WHERE game_id = $1 AND jump_id = $2",
				 ID(game->id), ID(jump_id));

	while (rows_next(&rows)) {
		struct former_absence absence = {read_number(&rows)};

		absence.away_until = read_time(&rows);
		PUSH(db->arena, game->absences, absence);
	}
}

struct retimed_game retimed_game_take(struct db *db)
{
	struct retimed_game game = {0};
	struct rows rows = QUERY(
		db,
		"SELECT own.game_id, seconds, told_deadline, left_at, arrived_at, phase_id, deadline,"
		" resumes_at, undone_jump_id FROM (SELECT * FROM retimed_game"
		"  WHERE NOT EXISTS (SELECT FROM pending_shift WHERE game_id = ANY (games))"
		"  AND EXISTS (SELECT FROM game WHERE id = game_id FOR NO KEY UPDATE SKIP LOCKED)"
		"  LIMIT 1 FOR UPDATE SKIP LOCKED) AS own"
		" LEFT JOIN clock_jump ON id = undone_jump_id LEFT JOIN game_before_jump AS former"
		"  ON former.game_id = own.game_id AND jump_id = undone_jump_id");

	if (!rows_next(&rows))
		return game;
	game.id = read_number(&rows);
	game.seconds = read_time(&rows);
	game.told_deadline = read_time(&rows);
	game.left_at = read_time(&rows);
	game.arrived_at = read_time(&rows);
	game.phase_id = read_number(&rows);
	game.deadline = read_time(&rows);
	game.resumes_at = read_time(&rows);
	load_absences(db, &game, read_number(&rows));
	retimed_game_drop(db, game.id);
	return game;
}

void retimed_game_drop(struct db *db, int64_t game_id)
{
	QUERY(db, "DELETE FROM retimed_game WHERE game_id = $1", ID(game_id));
}
