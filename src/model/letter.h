/*
 * A letter is all that one reader is told at one time, already filtered for them and not yet put
 * in words. The table writes it, the outbox stores it, and mail and pages are made from it alone.
 */
#ifndef TURNPOST_MODEL_LETTER_H
#define TURNPOST_MODEL_LETTER_H

#include "files/file_ref.h"
#include "files/listing.h"
#include "i18n/format.h"
#include "i18n/time_text.h"
#include "model/facts.h"
#include "model/thread.h"

/* For `texts`. With the rest of a mail, this stays under the size at which Gmail clips it. */
#define LETTER_ROOM_FOR_TEXTS 40000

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
	const char *words; /* its views' game_id; NULL stands for `kind`; not stored */
	int rules_version;
	int seats;
	struct facts options;
	struct strings nicks, seat_names; /* as in struct reader */
	int64_t phase_id;
	instant_t deadline; /* 0 while the clock does not run */
	bool is_over;
	viewer_t viewer;
	struct facts view; /* empty before the start, and when the letter needs none */
};

/* A gzip file. */
struct letter_attachment {
	const char *name; /* NULL for none */
	const char *base64;
};

/* What a letter has taken over from earlier ones that were still waiting. */
struct letter_carried {
	struct messages news;
	size_t answer_count;
	struct messages answers; /* their paragraphs */
};

/* One of a letter's `texts`, as it has been read from the store. */
struct shown_text {
	const char *text;
	bool is_markdown;
	const struct message *heading; /* or NULL */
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
	/* Stored files whose text is part of the letter: as Markdown, if the name ends in ".md". */
	struct file_refs texts;
	struct messages text_headings;          /* one for each of those, or none */
	LIST_OF(struct shown_text) shown_texts; /* those that there is room for; not stored */
	struct messages list;
	const char *document; /* lines to show as they are: facts or a rulebook */
	struct strings unread;
	struct messages news;
	size_t news_left_out; /* for want of room */
	/* A letter with any is talk, and has no other part between its headline and footnotes. */
	struct letter_threads threads;
	struct messages replies; /* single words to answer with, each of which gets a button */
	struct messages footnotes;
	struct file_refs files; /* to attach, as are those of its news and threads */
	struct listing zip;     /* packed as the mail is sent, and attached under this name: */
	const char *zip_name;
	struct letter_attachment attachment;
	struct letter_carried carried;

	struct letter_game game; /* with no name if the letter is about none */
	bool shows_sheet;
	bool shows_position;
	bool shows_whole_past;
	bool teaches;
	const char *talk_primer; /* a message id for how to talk; NULL for the usual one */
	bool tells_of_left_out;  /* so it is owed even for a post; not stored */

	/* The reply key names this question, or else the member that the outbox row names. */
	int64_t question_id;
	int64_t guess_number; /* which the key has in place of the id of such a question */
	const char *guess;    /* the orders that the question is about, a line each; or NULL */
	/* The member's reply route, which says what a reply is for; or 0. */
	int64_t route;
	/* The sign-in link to show. Only its id is stored. */
	int64_t sign_in_id;
	bool offers_unsubscribe;
	bool unsubscribes_from_talk; /* and not from watching or invitations */
};

const char *letter_kind_name(enum letter_kind kind);

/* How its messages are worded. It calls nobody "you". */
struct reader letter_reader(const struct letter *letter);

/* Tells of something that the reader sent, and that was not read or passed on. */
void letter_add_left_out(struct letter *letter, struct arena *arena, const struct message *message);

const char *letter_write(struct arena *arena, const struct letter *letter);
/* Fails for text that is not a letter of a version we know. */
MUST_CHECK bool letter_read(struct arena *arena, const char *text, struct letter *letter);

#endif
