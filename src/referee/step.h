/* What the files of the replay share. */
#ifndef TURNPOST_REFEREE_STEP_H
#define TURNPOST_REFEREE_STEP_H

#include "referee/replay.h"

/* One entry being replayed. */
struct step {
	struct replay *replay;
	struct arena *arena;
	struct match *match;
	const json_t *entry;
	seat_t seat; /* 0 unless the entry names one of the game's */
	bool by_master;
	const char *remark; /* a message id */
};

/* Each returns NULL, or what is wrong with the entry. */
MUST_CHECK const struct message *step_check_signed_orders(const struct step *step,
							  struct strings orders);
MUST_CHECK const struct message *step_pin(struct step *step);
MUST_CHECK const struct message *step_resign(struct step *step);

#endif
