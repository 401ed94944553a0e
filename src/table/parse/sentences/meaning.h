/* Decides which orders a seat's message gives, of all that its sentences mention. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_MEANING_H
#define TURNPOST_TABLE_PARSE_SENTENCES_MEANING_H

#include "table/parse/sentences/spelling.h"

/* In words. What is not understood and is longer is rather a remark than a mistyped order. */
#define LONGEST_STRAY_ORDER 3

struct meaning {
	struct strings orders, typed; /* perhaps illegal, for the game to refuse */
	bool replaces_sheet;
	bool is_guess;
	const char *doubted; /* the text that makes it one, if that is known */
	/* Why a line that starts like an order did not count, if its writer must be told. */
	const struct message *passed_over;
	bool is_incomplete; /* without that line, the orders would be half of a sheet */
	bool *has_order;    /* by passage */
	struct sentences sentences;
};

struct meaning meaning_of_passages(struct arena *arena, const struct vocabulary *vocabulary,
				   struct passages passages);

/* For canonical orders that amend a sheet: whether they differ at most in their choice. */
bool order_replaces(const char *later, const char *earlier);

/* Says why a mention of this force does not count. */
const struct message *why_passed_over(struct arena *arena, const char *typed, enum force force);

/* Whether so many sentences mention orders that no person can have meant them. */
bool mentions_are_too_many(struct mentions mentions);

#endif
