/* How far a campaign has come. None of it is secret: the platform keeps the sheets and reports. */
#ifndef TURNPOST_GAMES_CAMPAIGN_MODEL_PROGRESS_H
#define TURNPOST_GAMES_CAMPAIGN_MODEL_PROGRESS_H

#include "games/api/view.h"

enum cp_stage {
	CP_OPEN,
	CP_CLOSED, /* the reports are being made */
	CP_OVER,
};

struct cp_progress {
	int seats;
	int turn; /* turn 0 has reports, and no sheets */
	enum cp_stage stage;
	seat_t reported; /* the seats above this one are new */
	seat_t playing;  /* those above this one joined later, and send no sheet yet */
	seat_t included; /* an engine's closed turn knows of none above this one; else 0 */
	bool has_engine;
	audience_t left, winners;
	audience_t unreported; /* left before their first report, and so still new if handed on */
	audience_t excluded;   /* new, but left when an engine's turn closed */
};

/* The last seat that this turn's reports are for. */
static inline seat_t cp_last_included(const struct cp_progress *progress)
{
	return progress->included ? progress->included : progress->seats;
}

/* Those that this turn's reports could be the first for, even if they have been left. */
static inline audience_t cp_new_seats(const struct cp_progress *progress)
{
	return audience_union(progress->unreported,
			      audience_minus(audience_up_to(cp_last_included(progress)),
					     audience_up_to(progress->reported)));
}

struct facts cp_progress_facts(struct arena *arena, const struct cp_progress *progress);

/* Returns NULL, or what is wrong. */
MUST_CHECK const struct message *cp_progress_read(struct arena *arena,
						  const struct game_setup *setup,
						  const struct facts *facts,
						  struct cp_progress *progress);

MUST_CHECK bool cp_seats_read(struct strings words, int seats, audience_t *read);

#endif
