/* The rows of a game and its members. Only table/ changes them. */
#ifndef TURNPOST_STORE_GAMES_GAMES_H
#define TURNPOST_STORE_GAMES_GAMES_H

#include "base/seat.h"
#include "model/random.h"
#include "store/db/db.h"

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
	bool resumed_by_players; /* so a game master with a seat cannot pause this phase again */
	bool is_halted;          /* paused, because the game's script failed to end this phase */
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
	bool awaits_review; /* it was restored, and a game master has yet to check its seats */
	bool was_unreadable;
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
	/* So many generations before this one are those of keys from before a restore. */
	int restored_generations;
	int64_t came_after_event, came_after_entry; /* the game's last before they came */
	bool was_removed;                           /* by a game master */
	bool asks_to_resume;
	bool ready, holding;
	instant_t sheet_written_at;
	int64_t told_through;
	instant_t digest_at;
	int64_t digest_caused_by; /* a person, or 0 */
	const char *threads;      /* see table/talk/waiting_talk.h */
	instant_t talk_due_at;
	int misses;
	bool abandoned;
	instant_t away_since, away_until, returned_at;
	double away_used, pool_used;
	const char *zone;       /* the person's */
	const char *ranking;    /* see proof/seating.h; a secret until the game ends */
	const char *pinned_key; /* in hex, or NULL */
	struct member *stored;  /* as the database has it */
};

NAMED_LIST(members, struct member *);

/* Returns the new game's id, or 0 if the name is taken. */
int64_t game_row_add(struct db *db, const struct game_row *row);
void game_row_save(struct db *db, const struct game_row *row);
/* Saves what that leaves out, as only the lobby changes it: options, seed and rules version. */
void game_row_save_setup(struct db *db, const struct game_row *row);

/* These return 0 if there is none. Names compare without regard to case. */
int64_t game_named(struct db *db, const char *name);
int64_t game_with_uid(struct db *db, const char *uid);
int64_t game_of_member(struct db *db, int64_t member_id);
/* Those that are over come last. */
struct ids games_all(struct db *db);

/* Sets the member's id. */
void member_add(struct db *db, int64_t game_id, struct member *member);
/* Gives a member the signing counters that another has spent. */
void member_copy_counters(struct db *db, int64_t from_id, int64_t to_id);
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
	const char *vacant; /* "3, 5": the seats that want a player; NULL if it has new ones */
	bool is_paused;
	const char *script; /* the hash of its edition, if the person is in it and it has one */
};

NAMED_LIST(game_entries, struct game_entry);

/* One entry for each of the person's active parts, those awaited first. */
struct game_entries games_of_person(struct db *db, int64_t person_id);
/* The same for one game. */
struct game_entries parts_in_game(struct db *db, int64_t person_id, const char *name);
/* Open games that have not started, have a seat that wants a player, or run and are of these kinds.
 */
struct game_entries games_wanting_players(struct db *db, struct strings kinds, int64_t skip,
					  int limit);

#endif
