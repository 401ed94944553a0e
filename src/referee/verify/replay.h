/* Playing a recorded game again, entry by entry. It trusts nothing in the record. */
#ifndef TURNPOST_REFEREE_VERIFY_REPLAY_H
#define TURNPOST_REFEREE_VERIFY_REPLAY_H

#include "referee/match.h"

/* The latest block that a seat's entries rest on. */
struct used_block {
	const char *signature;
	int64_t phase_id, counter;
	int64_t opened_phase_id; /* the phase that its orders opened, or 0 */
	struct strings uses;     /* a word for each entry made of it */
};

/* What the record bears out of a seat's absence. */
struct attendance {
	bool has_left, is_abandoned;
	bool is_being_abandoned; /* once this phase runs out */
	bool has_sent;           /* orders in this phase, since any change by a game master */
	int64_t away_until;      /* 0 unless it is away */
	int64_t away_used;       /* seconds of the allowance */
	int64_t misses;          /* no fewer than the server counted, which also sees `wait` */
	int64_t removed_by;      /* the number of a game master's `resign` entry */
};

struct replayed_seat {
	const char *key;   /* NULL unless one is pinned */
	int64_t pinned_in; /* the phase */
	struct used_block block;
	struct attendance attendance;
};

struct opening {
	int64_t phase_id;
	struct facts position;
};

/* The text, or a file, of some version of a sheet or a report. */
struct recorded_file {
	const char *hash;
	bool is_report;
	int turn;
	viewer_t owner;
};

/* Start it as {{arena}}, with the seed in match.chance. */
struct replay {
	struct match match;
	const char *uid, *name, *server_key;
	bool seed_chosen, is_over;
	bool is_strict; /* false while the entries are those of release 0.1.0 */
	int64_t entries;
	int64_t next_phase_id;
	int64_t opened_at; /* the open phase */
	struct facts settings;
	struct strings nicks;
	struct replayed_seat seats[LAST_SEAT + 1];
	audience_t left; /* the seats whose players have gone, with nobody in their place */
	LIST_OF(struct opening) openings;
	int64_t signatures;
	int64_t sheets, reports;
	LIST_OF(struct recorded_file) files;
	/* How many each seat has made, open and secret. Seat 0 stands for the game masters. */
	int64_t open_rolls[LAST_SEAT + 1], secret_rolls[LAST_SEAT + 1];
	int64_t rolls;
	const char *script; /* the text that comes with the entry in hand, or NULL */
	LIST_OF(const struct game *) editions; /* each script that the game has been under */
};

/*
 * Returns NULL, or what is wrong with the entry. `remark` gets a message if the entry is sound but
 * is no plain play, such as an intervention.
 */
MUST_CHECK const struct message *replay_entry(struct replay *replay, const json_t *entry,
					      const struct message **remark);

#endif
