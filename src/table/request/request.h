/*
 * The one way in. Mail, the web, the command line and the bots each work out who is asking, and
 * hand the same command language to request_submit.
 */
#ifndef TURNPOST_TABLE_REQUEST_REQUEST_H
#define TURNPOST_TABLE_REQUEST_REQUEST_H

#include "store/games/conversations.h"
#include "store/mail/outbox.h"
#include "store/people/questions.h"
#include "table/commands/context.h"

/* How well the asker is known. */
enum proof {
	PROOF_NONE,     /* only a From address */
	PROOF_KEY,      /* a reply key or a cookie */
	PROOF_YES,      /* they have also confirmed this very request */
	PROOF_OPERATOR, /* the command line, where chat is an error too */
};

#define CURRENT_PHASE (-1)

struct document_edit;

struct request {
	const char *text;
	enum proof proof;
	int64_t person_id;
	/* The part in a game that they speak for, if any. The caller vouches for it. */
	int64_t member_id;
	int key_generation;
	int64_t phase_id;            /* that the text was written for, or CURRENT_PHASE */
	instant_t written_at;        /* 0 for now */
	const struct person *person; /* as the transaction has just loaded them, or NULL */
	struct attachments attachments;
	bool omits_position; /* the caller has no way to show one */
	bool is_mail;
	bool is_from_program; /* so it is asked nothing, and exact orders come before sentences */
	const struct question *offer;     /* what they said yes to, in place of a text */
	const struct document_edit *edit; /* also in place of one; see documents/edits.h */
	const char *guess;                /* the orders that their page is asking about, or NULL */
	int64_t answers; /* the offer to them that their page's yes or no is for, or 0 */

	int64_t route;            /* of the reply key, or 0 */
	const char *conversation; /* the text is a post there; or NULL */
	/* Whom its writer was shown; NULL for whoever reads it now. */
	const struct readers *expected;
	const char *answered; /* quotes left out of the text, for post_with_quotes; or NULL */
	bool is_plain;        /* no line of the post is a command */
	bool shows_question;  /* the caller can ask whether a likely vote in the post shall count */
	bool is_confirmed;    /* what looks like a secret order in it is mere text */
	bool answers_question; /* one that is still open, and is asked again for mere prose */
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
	/* It tells of a changed sheet or new keys, so no limit on answers may hold it back. */
	bool must_be_told;
	bool is_silent;        /* all that it would say is that a post went as it was written */
	bool needs_confirming; /* the post was held, and may be mere text; see is_confirmed */
};

enum need answer_need(const struct answer *answer);

/* Gives a member's request the phase and the conversation of this reply route, which may be 0. */
void request_follow_route(struct transaction *transaction, struct request *request, int64_t number);

/*
 * Carries out all of the request, or none of it, within the transaction. The answer holds only if
 * the transaction then commits. Tables opened before the call are stale after it.
 */
struct answer request_submit(struct transaction *transaction, const struct request *request);

/* Whether a mail is a sheet or reports, whose text is to be found in another way than orders. */
bool request_takes_text_as_written(struct transaction *transaction, const struct request *request,
				   const char *as_written, bool is_cut_at_end);

/* The answer to a request that its caller refused unread. */
struct answer request_refuse(struct transaction *transaction, const struct request *request,
			     const struct message *reason);

/* Keeps the request unread, and asks for a yes. `cause` has the purpose, and what goes with it. */
struct answer request_ask(struct transaction *transaction, const struct request *request,
			  struct question cause);

/* "accepted", "refused" and so on. */
const char *verdict_name(enum verdict verdict);

/*
 * A request must not be submitted twice. Its identity is what tells it from every other, such as
 * its sender and its id. This says whether it has come before, for a caller that keeps no answers.
 */
MUST_CHECK bool request_is_repeat(struct transaction *transaction, struct strings identity);

/* For a caller that answers a repeat as it did the first time. A pruned answer has no letter. */
MUST_CHECK bool request_recall_answer(struct transaction *transaction, struct strings identity,
				      struct answer *earlier);
void request_keep_answer(struct transaction *transaction, struct strings identity,
			 const struct answer *answer);
/* Spares request_recall_answer a query for each of these, which are for games that are reserved. */
void request_expect(struct transaction *transaction, const struct strings *identities,
		    size_t count);

#endif
