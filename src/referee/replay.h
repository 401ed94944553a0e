/* Playing a recorded game again, entry by entry. It trusts nothing in the record. */
#ifndef TURNPOST_REFEREE_REPLAY_H
#define TURNPOST_REFEREE_REPLAY_H

#include "referee/match.h"

struct replayed_seat {
	const char *key;        /* NULL unless one is pinned */
	int64_t pinned_in;      /* the phase */
	int64_t orders_counter; /* the highest in the open phase */
};

struct opening {
	int64_t phase_id;
	struct facts position;
};

/* Start it as {{arena}}, with the seed in match.chance. */
struct replay {
	struct match match;
	const char *uid, *name, *server_key;
	bool seed_chosen, is_over;
	int64_t next_phase_id;
	struct strings nicks;
	struct replayed_seat seats[MAX_SEATS + 1];
	LIST_OF(struct opening) openings;
	int64_t signatures;
};

/*
 * Returns NULL, or what is wrong with the entry. `remark` gets a message if the entry is sound but
 * is no plain play, such as an intervention.
 */
MUST_CHECK const struct message *replay_entry(struct replay *replay, const json_t *entry,
					      const struct message **remark);

#endif
