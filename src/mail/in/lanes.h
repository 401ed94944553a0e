/* Which lane of the inbox a message waits in. store/mail/inbox.h says what they are for. */
#ifndef TURNPOST_MAIL_IN_LANES_H
#define TURNPOST_MAIL_IN_LANES_H

#include "mail/parse/incoming.h"
#include "store/mail/inbox.h"
#include "table/core/transaction.h"

/* Enough of a message to know who sent it. */
#define BEGINNING_BYTES ((size_t)64 * 1024)

struct lane_choice {
	enum lane lane;
	struct ids games; /* for LANE_MEMBERS */
};

/* With this many of its sender's messages waiting, a short one is treated as a large one is. */
#define FLOOD_BEGINS 4
/* With this many, a mail server is told to bring it again later. */
#define FLOOD_IS_FULL 100

struct inbox_source lane_find_source(struct transaction *transaction, struct raw_mail mail);

/* `mail` may be only the beginning of a message of this size. Only its headers are parsed. */
struct lane_choice lane_choose(struct transaction *transaction, struct raw_mail mail, size_t size,
			       bool is_of_flood);

/* Has a message wait for a game that is locked, out of the way of other games' mail. */
void lane_put_off(struct transaction *transaction, int64_t id, const struct incoming *incoming,
		  int64_t locked_game);

/* Moves a short message behind an earlier slow one for the same game, if there is one. */
MUST_CHECK bool lane_give_way(struct transaction *transaction, const struct inbox_row *row,
			      const struct incoming *incoming);

#endif
