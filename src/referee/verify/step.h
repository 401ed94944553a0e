/* What the files of the replay share. */
#ifndef TURNPOST_REFEREE_VERIFY_STEP_H
#define TURNPOST_REFEREE_VERIFY_STEP_H

#include "referee/verify/replay.h"

/* One entry being replayed. */
struct replay_step {
	struct replay *replay;
	struct arena *arena;
	struct match *match;
	const json_t *entry;
	seat_t seat; /* 0 unless the entry names one of the game's */
	bool by_master;
	int64_t at;
	/* Message ids. The second is used in place of the first for a game master's entry. */
	const char *remark, *masters_remark;
};

/* Each of these returns NULL, or what is wrong with the entry. */

/* roll_steps.c: a roll must be its roller's next, and what the seed gives. */
MUST_CHECK const struct message *step_roll(struct replay_step *step);

/* signed_steps.c: a pinned seat's moves must be what its key signed. */
MUST_CHECK const struct message *step_check_signed_orders(struct replay_step *step,
							  struct strings orders);
MUST_CHECK const struct message *step_check_signed_away(struct replay_step *step);
MUST_CHECK const struct message *step_check_signed_resign(struct replay_step *step);
MUST_CHECK const struct message *step_pin(struct replay_step *step);

/* document_steps.c: call the first two before the rules take the orders. */
void step_note_sheet(const struct replay_step *step, struct strings orders);
MUST_CHECK const struct message *step_note_release(const struct replay_step *step);
MUST_CHECK const struct message *step_correct_report(struct replay_step *step);

/* seating_steps.c: who comes and goes, in a game whose rules are told of that. */
MUST_CHECK const struct message *step_join(struct replay_step *step);
/* Call this when the entry's seat has lost its player, or has a new one. */
MUST_CHECK const struct message *step_set_left(struct replay_step *step, bool has_left);
/* Call this with a state that was read from facts. */
void step_reseat(const struct replay_step *step);

/* absence_steps.c: a bot plays a pinned seat only in an absence that the record bears out. */
MUST_CHECK const struct message *step_check_stand_in(struct replay_step *step,
						     struct strings orders);
MUST_CHECK const struct message *step_away(struct replay_step *step);
MUST_CHECK const struct message *step_back(struct replay_step *step);
MUST_CHECK const struct message *step_abandon(struct replay_step *step);
MUST_CHECK const struct message *step_resign(struct replay_step *step);
MUST_CHECK const struct message *step_readdress(struct replay_step *step);
/* Call these before the rules take the seat's own orders, or resolve the phase. */
void step_note_own_orders(const struct replay_step *step);
void step_note_silence(const struct replay_step *step);

#endif
