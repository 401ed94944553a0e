/* The new-game form as far as it has been filled in. The page itself is its only store. */
#ifndef TURNPOST_WEB_SETUP_DRAFT_H
#define TURNPOST_WEB_SETUP_DRAFT_H

#include "games/api/builder.h"

struct setup_draft {
	struct arena *arena;
	const struct game *game;
	json_t *fields; /* names and texts */
};

/* With each option at its fallback. The zone may be NULL. */
struct setup_draft draft_new(struct arena *arena, const struct game *game, const char *zone);

/* "" if there is none. */
const char *draft_field(const struct setup_draft *draft, const char *name);

/* These are NULL unless the game has a builder. */
const struct option_spec *draft_cast_option(const struct setup_draft *draft);
const struct option_spec *draft_document_option(const struct setup_draft *draft);

/*
 * A game with a builder gets its roles from one source, which the field `source` names. The fields
 * of the others keep what they hold, and count for nothing.
 */
#define SOURCE_SHIPPED "shipped"
#define SOURCE_CAST "cast"
#define SOURCE_FILE "file"

/* Gives the options as NAME=VALUE words. Returns NULL, or what is missing. */
MUST_CHECK const struct message *draft_options(const struct setup_draft *draft,
					       struct strings *words);

/* Says a refusal of an option's value with the label that the form has for it. */
const struct message *draft_reword(const struct setup_draft *draft, const struct message *wrong);

#endif
