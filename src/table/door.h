/*
 * The one way in. Mail, the web, the command line and the bots each work out who is asking, and
 * hand the same command language to door_submit.
 */
#ifndef TURNPOST_TABLE_DOOR_H
#define TURNPOST_TABLE_DOOR_H

#include "table/commands.h"

/* How well the asker is known. */
enum proof {
	PROOF_NONE,     /* only a From address */
	PROOF_KEY,      /* a reply key or a cookie */
	PROOF_YES,      /* they have also confirmed this very request */
	PROOF_OPERATOR, /* the command line, where chat is an error too */
};

#define CURRENT_PHASE (-1)

struct request {
	const char *text;
	enum proof proof;
	int64_t person_id;
	/* The part in a game that they speak for, if any. The caller vouches for it. */
	int64_t member_id;
	int key_generation;
	int64_t phase_id;            /* that the text was written for, or CURRENT_PHASE */
	instant_t written_at;        /* 0 for now */
	const struct person *person; /* as the visit has just loaded them, or NULL */
	bool omits_position;         /* the door has no way to show one */
};

enum verdict {
	VERDICT_ACCEPTED,
	VERDICT_REFUSED,
	VERDICT_STALE,  /* refused, because that phase has passed */
	VERDICT_ASKED,  /* the answer asks for a yes */
	VERDICT_UNREAD, /* refused, because nothing in it was understood */
};

struct answer {
	enum verdict verdict;
	struct letter *letter; /* never NULL; for the caller to show or to send */
	int64_t member_id;     /* whose key the letter carries, or 0 */
};

/*
 * Carries out all of the request, or none of it, within the visit. The answer holds only if the
 * visit then commits. Tables opened before the call are stale after it.
 */
struct answer door_submit(struct visit *visit, const struct request *request);

/* The answer to a request that its door refused unread. */
struct answer door_refuse(struct visit *visit, const struct request *request,
			  const struct message *reason);

/* "accepted", "refused" and so on. */
const char *verdict_name(enum verdict verdict);

/*
 * A request must not be submitted twice. Its identity is what tells it from every other, such as
 * its sender and its id. This says whether it has come before, for a door that keeps no answers.
 */
MUST_CHECK bool door_is_repeat(struct visit *visit, struct strings identity);

/* For a door that answers a repeat as it did the first time. */
MUST_CHECK bool door_recall_answer(struct visit *visit, struct strings identity,
				   struct answer *earlier);
void door_keep_answer(struct visit *visit, struct strings identity, const struct answer *answer);
/* Spares door_recall_answer a query for each of these, which are for games that are reserved. */
void door_expect(struct visit *visit, const struct strings *identities, size_t count);

#endif
