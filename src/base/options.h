/* NAME=VALUE options, checked against tables and kept as facts. */
#ifndef TURNPOST_BASE_OPTIONS_H
#define TURNPOST_BASE_OPTIONS_H

#include "base/facts.h"

enum option_kind {
	OPTION_NUMBER,   /* from min to max */
	OPTION_DURATION, /* from min to max seconds */
	OPTION_WORD,     /* one of `words` */
	OPTION_TEXT,     /* up to max bytes in lower case, for the game to judge */
	OPTION_ZONE,
	OPTION_TIME_OF_DAY,
	OPTION_WEEKDAYS,
	OPTION_DOCUMENT, /* up to max bytes of text, or one of `words`: a document that we ship */
};

/* A table of these ends at one with no name. */
struct option_spec {
	const char *name;
	enum option_kind kind;
	const char *fallback; /* NULL leaves the option unset */
	int64_t min, max;
	const char *words; /* separated by spaces */
	const char *help;  /* a message id */

	/* For a document. */
	const char *folder; /* the assets FOLDER/WORD.txt are the shipped ones */
	const struct message *(*judge)(struct arena *arena,
				       const char *text); /* NULL if it is sound */
};

/*
 * Checks NAME=VALUE words against the tables, a list that ends in NULL, and gives `options` every
 * value and fallback in one spelling. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *options_read(struct arena *arena,
					      const struct option_spec *const *tables,
					      struct strings words, struct facts *options);

/* These read what options_read wrote. */
int64_t option_number(const struct facts *options, const char *name, int64_t unset);
int64_t option_seconds(const struct facts *options, const char *name);
bool option_is(const struct facts *options, const char *name, const char *word);

/*
 * A document is given as the one word that this makes of a file's bytes, "data:," and the text
 * with percent escapes. So options_read never opens a file, and each door says what it may read.
 */
const char *option_spell_document(struct arena *arena, const char *bytes, size_t size);
/* The text of a checked value. */
const char *option_document(struct arena *arena, const struct option_spec *spec, const char *value);
bool option_is_shipped(struct arena *arena, const struct option_spec *spec, const char *value);
/* The table's option that takes a document, or NULL. */
const struct option_spec *options_find_document(const struct option_spec *table);

/* A text fit to quote, with an ellipsis for each document in it. */
const char *options_elide(struct arena *arena, const char *text);
/* The options without their documents, which may hold secrets. */
struct facts options_public(struct arena *arena, const struct facts *options);

#endif
