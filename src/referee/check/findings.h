/* What `turnpost game check` has found in a script so far. */
#ifndef TURNPOST_REFEREE_CHECK_FINDINGS_H
#define TURNPOST_REFEREE_CHECK_FINDINGS_H

#include <glib.h>

#include "games/lua/script.h"

enum weight {
	WEIGHT_FAULT,
	WEIGHT_NOTE,
	WEIGHT_DISCLOSURE, /* something that a phase gives away, perhaps as the rules intend */
};

struct finding {
	enum weight weight;
	const char *key;   /* findings with the same key are one */
	const char *place; /* "FILE, line N", or NULL */
	const char *words;
	struct strings items; /* a list that the words lead up to */
	const char *moment;   /* the game and phase in which it was found, or NULL */
	const char *script;   /* with that, the referee's lines that lead to it */
};

struct check {
	struct arena *arena;
	const struct game *game;
	const struct script *script;
	const char *path; /* by which a referee's script names the game */
	struct facts files;
	LIST_OF(struct finding) findings;
	GHashTable *tallies;

	struct strings parts; /* of the state, by the first words of their keys */
	struct strings texts; /* the ids of the script's words that have been seen */
	struct facts missed;  /* the parts that a view lacked, with where each was looked for */
	struct facts orders;  /* each pattern's usage, with the pattern as it is written */
};

/* Returns the finding of that key, which is this one unless there was one before. It is copied. */
struct finding *finding_add(struct check *check, enum weight weight, const char *key,
			    const char *place, const struct message *words);
void finding_add_item(struct check *check, struct finding *finding, const char *item);
size_t findings_count(const struct check *check, enum weight weight);

/* Counts something under a name. Both give how many times it had been counted before. */
int tally_add(struct check *check, const char *kind, const char *name);
int tally_of(const struct check *check, const char *kind, const char *name);

/* The first line of the script that has this text, in either kind of quotes; or NULL. */
const char *place_of_text(const struct check *check, struct arena *arena, const char *text);
const char *place_of_showing(const struct check *check, struct arena *arena,
			     const struct showing *showing);
/* Of "FILE:LINE". NULL for "". */
const char *place_in_words(struct arena *arena, const char *place);

/* The first word of a fact's key. */
const char *part_of_key(struct arena *arena, const char *key);
const struct message *viewer_words(struct arena *arena, viewer_t viewer);
/* As the referee spells it. */
const char *viewer_spelling(struct arena *arena, viewer_t viewer);

#endif
