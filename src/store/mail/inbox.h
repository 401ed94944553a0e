/* Incoming mail, kept raw from before it is acknowledged. */
#ifndef TURNPOST_STORE_MAIL_INBOX_H
#define TURNPOST_STORE_MAIL_INBOX_H

#include "store/games/dashboard_logs.h"

/* No message of this size takes long to read. */
#define SHORT_MESSAGE ((size_t)32 * 1024)

/*
 * Each lane has one judge at a time, who takes its messages in order of arrival. Between the first
 * two, the mail for any one game keeps its order as well. The numbers are in the database.
 */
enum lane {
	LANE_SHORT = 0,
	/* Large mail or a flood that may bear on a game, mail for a locked game, and what follows.
	 */
	LANE_MEMBERS = 1,
	LANE_STRANGERS = 2, /* large mail or a flood that bears on no game: nothing waits for it */
	LANE_COUNT,
};

struct inbox_row {
	int64_t id;
	instant_t arrived_at; /* when adding: 0 for now, and never later than now */
	const char *recipient, *sender;
	const char *raw;
	size_t size;
	bool oversized;
	int attempts;
	int64_t source;
	bool may_overtake; /* it is short, and some mail is waiting in LANE_MEMBERS */
};

/* What shows of a message's sender before it is parsed. Any of it may be absent. */
struct sender_signs {
	int64_t member_id, question_id; /* from a key of ours */
	int key_generation;
	const char *envelope_sender;
};

struct inbox_source {
	/*
	 * The person whose valid key it is; else minus the player or master whose address the
	 * envelope gives, which anyone can forge; else 0, which all strangers share.
	 */
	int64_t id;
	int64_t waiting; /* messages of theirs that are yet to be judged, counted up to `most` */
};

struct inbox_source inbox_source(struct db *db, struct sender_signs signs, int64_t most);

/* Commits the row in a transaction of its own. Returns its id, or 0 on failure. */
MUST_CHECK int64_t inbox_add(struct db *db, const struct inbox_row *row, enum lane lane,
			     struct ids games);

/* The member's game, and the unfinished games of whoever writes from this address. */
struct ids inbox_games_concerned(struct db *db, int64_t member_id, const char *from);
/* Moves a taken message to LANE_MEMBERS, if an earlier one there is for any of these games. */
MUST_CHECK bool inbox_queue_behind(struct db *db, int64_t id, struct ids games);
bool inbox_has_waiting(struct db *db, enum lane lane);
/* Whether any waiting message may be for the game of this name or, with NULL, for any game. */
bool inbox_may_have_mail_for(struct db *db, const char *game);

/*
 * Waits to be the lane's only judge, then counts an attempt at the earliest waiting message and
 * loads it; the id is 0 if there is none. Call it outside a transaction, so that the count outlasts
 * a crash, and inbox_step_down afterwards. LANE_MEMBERS gives nothing that arrived after a waiting
 * short message, since the game of that is not yet known.
 */
struct inbox_row inbox_take_earliest(struct db *db, enum lane lane);
void inbox_step_down(struct db *db, enum lane lane);

/* Takes back the count of an attempt that failed through no fault of the message. */
void inbox_excuse(struct db *db, int64_t id);
/* The same, and has it wait a moment in LANE_MEMBERS, with later mail for these games behind it. */
void inbox_put_off(struct db *db, int64_t id, struct ids games);
/* Whether it has been put off, or waits behind a message that has. */
bool inbox_is_put_off(struct db *db, int64_t id);
void inbox_settle(struct db *db, int64_t id, const struct received *received);
/* Drops all of a message but its first bytes. */
void inbox_cut(struct db *db, int64_t id, size_t size);
/* Call it before committing what was settled. */
void inbox_wake_scheduler(struct db *db);
/* Where the message is waiting, or LANE_COUNT once it is judged. */
enum lane inbox_lane_of(struct db *db, int64_t id);

#endif
