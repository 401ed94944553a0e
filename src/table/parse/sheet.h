/* Judging a message's game orders, from the sender's view alone. */
#ifndef TURNPOST_TABLE_PARSE_SHEET_H
#define TURNPOST_TABLE_PARSE_SHEET_H

#include "table/parse/message.h"

struct sheet_change {
	struct strings orders;  /* the whole new sheet, in canonical spelling */
	struct strings dropped; /* what stood before and no longer does */
};

/* Returns NULL, or a refusal that says which line is wrong, why, and what would do. */
MUST_CHECK const struct message *
sheet_judge(struct arena *arena, const struct vocabulary *vocabulary, const struct game_view *view,
	    const struct parsed_message *parsed, struct sheet_change *change);

#endif
