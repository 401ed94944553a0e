/* NAME=VALUE options, checked against tables and kept as facts. */
#ifndef TURNPOST_MODEL_OPTIONS_H
#define TURNPOST_MODEL_OPTIONS_H

#include "model/facts.h"

enum option_kind {
	OPTION_NUMBER,   /* from min to max */
	OPTION_DURATION, /* from min to max seconds */
	OPTION_WORD,     /* one of `words` */
	OPTION_TEXT,     /* up to max bytes in lower case, for the game to judge */
	OPTION_ZONE,
	OPTION_TIME_OF_DAY,
	OPTION_WEEKDAYS,
	OPTION_DOCUMENT, /* up to max bytes of text, or one of `words`: a document that we ship */
	/* Up to max bytes, perhaps in quotes, for the game to judge. It is hidden as a document is.
	 */
	OPTION_SECRET_LINE,
	OPTION_FIXED, /* always its fallback: it is stored with the others, but nobody sets it */
};

/* A table of these ends at one with no name. */
struct option_spec {
	const char *name;
	enum option_kind kind;
	const char *fallback; /* NULL leaves the option unset */
	int64_t min, max;
	const char *words; /* separated by spaces */
	/* A message id. Forms also use ID.label, ID.WORD for each word, and ID.unset beside those.
	 */
	const char *help;

	/* For a document. */
	const char *folder; /* we ship FOLDER/WORD.txt; FOLDER/0.1.0/ has those of that release */
	const struct message *(*judge)(struct arena *arena,
				       const char *text); /* NULL if it is sound */
	/* What is refused in a new game only: one that has begun keeps what its document meant. */
	const struct message *(*judge_new)(struct arena *arena, const char *text);
};

/*
 * Checks NAME=VALUE words against the tables, a list that ends in NULL, and gives `options` every
 * value and fallback in one spelling. A shipped document is kept twice: NAME has its name, and
 * "NAME text" its text, which later releases cannot change. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *options_read(struct arena *arena,
					      const struct option_spec *const *tables,
					      struct strings words, struct facts *options);

/* The same, but an option that no word gives keeps its value in `former`, if it has one there. */
MUST_CHECK const struct message *options_read_over(struct arena *arena,
						   const struct option_spec *const *tables,
						   struct strings words, struct facts former,
						   struct facts *options);

/*
 * Checks what this or an earlier release stored, and gives it as options_read would. An option that
 * has been added since gets its fallback. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *options_recall(struct arena *arena,
						const struct option_spec *table,
						const struct facts *stored, struct facts *options);

/* Makes one word of each option that was typed with spaces, as "period = 2 days". */
struct strings options_gather(struct arena *arena, struct strings words);

/* For options that options_read wrote, of a game that is yet to begin. */
MUST_CHECK const struct message *options_judge_new(struct arena *arena,
						   const struct option_spec *table,
						   const struct facts *options);

/* Returns NULL if the table has none of that name. */
const struct option_spec *options_find(const struct option_spec *table, const char *name);

/* These read what options_read wrote. */
int64_t option_number(const struct facts *options, const char *name, int64_t unset);
int64_t option_seconds(const struct facts *options, const char *name);
bool option_is(const struct facts *options, const char *name, const char *word);
/* The text of a document, or NULL if it is unset. */
const char *options_document(struct arena *arena, const struct option_spec *spec,
			     const struct facts *options);
/* The text of an OPTION_SECRET_LINE, or NULL if it is unset. */
const char *options_secret_line(struct arena *arena, const struct facts *options, const char *name);
/* Whether it was chosen by name, from those that we ship. */
bool options_name_document(const struct option_spec *spec, const struct facts *options);

/*
 * A document is given as the one word that this makes of a file's bytes, "data:," and the text
 * with percent escapes. So options_read never opens a file, and each caller says what it may read.
 */
const char *option_spell_document(struct arena *arena, const char *bytes, size_t size);
/* The text of a value as it is typed: such a word, or a name that we ship today. Otherwise NULL. */
const char *option_document(struct arena *arena, const struct option_spec *spec, const char *value);
/* The table's option that takes a document, or NULL. */
const struct option_spec *options_find_document(const struct option_spec *table);

/* A text fit to quote, with an ellipsis for each document in it. */
const char *options_elide(struct arena *arena, const char *text);
/* The options without their documents, which may hold secrets. */
struct facts options_public(struct arena *arena, const struct facts *options);

#endif
