/*
 * A letter is all that one reader is told at one time, already filtered for them and not yet put
 * in words. The table writes it, the outbox stores it, and mail and pages are made from it alone.
 */
#ifndef TURNPOST_BASE_LETTER_H
#define TURNPOST_BASE_LETTER_H

#include "base/clock.h"
#include "base/facts.h"

enum letter_kind {
	LETTER_TURN,        /* a phase has opened or changed, or the game has ended */
	LETTER_ANSWER,      /* to a message of the reader's */
	LETTER_LAST_ANSWER, /* says that the reader has reached the hour's limit of answers */
	LETTER_TALK,
	LETTER_NOTICE,
	LETTER_INVITATION,
};

/* The game that a letter is about. Everything here but the view is public. */
struct letter_game {
	const char *name, *uid;
	const char *kind;  /* the id in the registry */
	const char *title; /* a message id */
	int seats;
	struct facts options;
	struct strings nicks;
	int64_t phase_id;
	instant_t deadline; /* 0 while the clock does not run */
	bool is_over;
	viewer_t viewer;
	struct facts view; /* empty before the start, and when the letter needs none */
};

/* The parts stand in the order in which they are shown. */
struct letter {
	enum letter_kind kind;
	const char *zone;
	const char *language; /* a code, for a reader who has chosen none; NULL for English */

	/* The subject and the headline show on a locked phone, and must hold no secret. */
	const struct message *subject; /* NULL for the phase's title */
	struct messages headline;
	struct messages paragraphs;
	struct messages list;
	const char *document; /* lines to show as they are: facts or a rulebook */
	struct strings unread;
	struct messages news;
	struct messages footnotes;

	struct letter_game game; /* with no name if the letter is about none */
	bool shows_sheet;
	bool shows_position;
	bool shows_whole_past;
	bool teaches;

	/* The reply key names this question, or else the member that the outbox row names. */
	int64_t question_id;
	/* The sign-in link to show. Only its id is stored. */
	int64_t sign_in_id;
	bool offers_unsubscribe;
};

const char *letter_kind_name(enum letter_kind kind);

const char *letter_write(struct arena *arena, const struct letter *letter);
/* Fails for text that is not a letter of a version we know. */
MUST_CHECK bool letter_read(struct arena *arena, const char *text, struct letter *letter);

#endif
