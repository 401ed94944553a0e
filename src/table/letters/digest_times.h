/*
 * When a reader's talk is mailed. All that goes into it is public, or the reader's own mail, so no
 * time can tell of talk that they do not hear. doc/players/talk.md gives the rules in words.
 */
#ifndef TURNPOST_TABLE_LETTERS_DIGEST_TIMES_H
#define TURNPOST_TABLE_LETTERS_DIGEST_TIMES_H

#include "base/arena.h"
#include "base/time/instant.h"

/* A conversation's mails lie further apart with each mail of talk that the reader has had that day.
 */
#define GATHERING_WIDENS (-1)

/* With no more mails left than this, a reader's talk is spread over the rest of the phase. */
#define FEW_MAILS 3

struct digest_pace {
	instant_t now;
	instant_t opened_at, deadline; /* the deadline is 0 while no clock runs */
	int64_t gathering;             /* in seconds, or GATHERING_WIDENS */
	int64_t allowance;             /* mails of talk in any 24 hours; 0 for no limit */
	LIST_OF(instant_t) mailed;     /* those of the last 24 hours, oldest first */
};

/* One conversation's part in that. */
struct gathered_talk {
	bool is_table;
	instant_t since;     /* when its oldest waiting post was made */
	instant_t mailed_at; /* its latest mail to the reader, or 0 */
};

/* Ask again when the time comes, since other mail may have gone meanwhile. */
instant_t digest_due(const struct digest_pace *pace, struct gathered_talk talk);

/* How many mails may go now. At least one, if a digest is due. */
int64_t digest_mails_left(const struct digest_pace *pace);

#endif
