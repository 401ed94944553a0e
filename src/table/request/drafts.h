/* Text that has not been passed on comes back to its writer, and one word then sends it. */
#ifndef TURNPOST_TABLE_REQUEST_DRAFTS_H
#define TURNPOST_TABLE_REQUEST_DRAFTS_H

#include "table/commands/context.h"
#include "table/parse/post.h"
#include "table/talk/conversations.h"

/* Somewhere that a draft can go. */
struct draft_choice {
	const char *word; /* as draft_word_read gives it */
	const char *conversation;
	struct readers readers; /* as its writer was told */
	const char *text;       /* what goes there */
};

NAMED_LIST(draft_choices, struct draft_choice);

struct talk_draft {
	const char *text;
	struct draft_choices choices;
};

/*
 * Keeps the text, and adds it to the answer with the words that send it. Returns false, and does
 * neither, if there is nowhere for it to go or its seat must sign all that it sends.
 */
bool draft_offer(struct command_context *context, const struct held_talk *held);

/* Returns the member's draft, which is then gone; or NULL. */
const struct talk_draft *draft_take(struct command_context *context, int64_t route);

/* The places that have a word of their own, and that the member can now write to. */
struct draft_choices draft_places(const struct command_context *context);
const struct draft_choice *draft_choice_find(struct draft_choices choices, const char *word);

/* Whether a post there would tell someone of the secret order that it holds. */
bool post_betrays(const struct table *table, const struct post_orders *orders, audience_t audience);

#endif
