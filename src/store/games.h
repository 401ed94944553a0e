/* The rows of a game and its members. Only table/ changes them. */
#ifndef TURNPOST_STORE_GAMES_H
#define TURNPOST_STORE_GAMES_H

#include "base/chance.h"
#include "base/seat.h"
#include "store/db.h"

#define RECORD_HASH_SIZE 32

enum stage {
	STAGE_LOBBY,
	STAGE_RUNNING,
	STAGE_OVER,
};

struct game_clock {
	instant_t opened_at, deadline;
	instant_t settles_at; /* when the phase resolves early, if every seat stays ready */
	instant_t remind_at;
	instant_t pools_charged_at;
	instant_t paused_at;  /* by the game master, or for an absent seat */
	instant_t resumes_at; /* when the game master's pause ends by itself */
	instant_t extended_at;
	int64_t extended_by; /* the latest extension, to know a double click by */
	bool paused_by_master;
	bool deadline_is_chosen; /* the game master named the very time */
	bool has_slipped;        /* an outage has moved this phase's deadline */
};

/* sql/ explains the columns. */
struct game_row {
	int64_t id;
	const char *uid, *name, *kind;
	int rules_version;
	const char *options, *settings;
	struct seed seed;
	bool seed_chosen;
	enum stage stage;
	int seats;
	int64_t phase_id;
	const char *snapshot;
	struct game_clock clock;
	instant_t due_at, bots_due_at;
	int64_t record_length;
	unsigned char record_head[RECORD_HASH_SIZE];
	int64_t event_count;
	unsigned char position_head[RECORD_HASH_SIZE];
	int64_t phase_floor;
};

enum role {
	ROLE_PLAYER,
	ROLE_MASTER,
	ROLE_WATCHER,
};

enum standing {
	STANDING_ACTIVE,
	STANDING_RESIGNED,
	STANDING_LEFT,
};

/* As the database spells them. Each list ends in NULL. */
extern const char *const stage_names[], *const role_names[], *const standing_names[];

struct member {
	int64_t id;
	enum role role;
	int64_t person_id; /* 0 for a bot */
	const char *nick;
	seat_t seat;
	enum standing standing;
	int key_generation;
	bool ready, holding;
	instant_t sheet_written_at;
	int64_t told_through;
	instant_t digest_at;
	int misses;
	bool abandoned;
	instant_t away_until, returned_at;
	double away_used, pool_used;
	const char *zone;            /* the person's */
	const char *pinned_key;      /* in hex, or NULL */
	const struct member *stored; /* as the database has it */
};

struct members {
	struct member **items;
	size_t count;
};

/* Returns the new game's id, or 0 if the name is taken. */
int64_t game_row_add(struct db *db, const struct game_row *row);
void game_row_save(struct db *db, const struct game_row *row);

/* These return 0 if there is none. Names compare without regard to case. */
int64_t game_named(struct db *db, const char *name);
int64_t game_of_member(struct db *db, int64_t member_id);
/* In no order. */
struct ids games_of_members(struct db *db, struct ids member_ids);
struct ids games_not_over(struct db *db);

/* Sets the member's id. */
void member_add(struct db *db, int64_t game_id, struct member *member);
/* Writes only those that have changed. */
void members_save(struct db *db, struct members members);

/* A game in a list. For a game that the person is not in, member_id is 0. */
struct game_entry {
	int64_t game_id, member_id;
	const char *name, *kind;
	enum stage stage;
	enum role role;
	instant_t deadline; /* 0 while paused */
	bool awaited;       /* the person is a player who has yet to be ready */
	const char *vacant; /* "3, 5": the seats that want a player; only the table can say */
	bool is_paused;
};

struct game_entries {
	struct game_entry *items;
	size_t count;
};

/* One entry for each of the person's active parts, those awaited first. */
struct game_entries games_of_person(struct db *db, int64_t person_id);
/* The same for one game. */
struct game_entries parts_in_game(struct db *db, int64_t person_id, const char *name);
/* Games that have not started, and running ones with a seat that wants a player. */
struct game_entries games_wanting_players(struct db *db, int limit);

#endif
