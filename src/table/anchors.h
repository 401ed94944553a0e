/* What the server signs at the foot of its mail, so that players can hold it to one history. */
#ifndef TURNPOST_TABLE_ANCHORS_H
#define TURNPOST_TABLE_ANCHORS_H

#include "base/chain.h"
#include "base/letter.h"
#include "table/table.h"

/*
 * The letter with the foot that its kind and its reader call for: the signed head, the server's
 * key, the seed, and how to sign. It takes over the first letter's footnotes.
 */
NEVER_NULL const struct letter *letter_anchored(const struct letter *letter, struct table *table,
						const struct member *member);

/* `hash` is that of an entry of this seat's, made in the present phase. */
void letter_add_receipt(struct letter *letter, const struct table *table, seat_t seat,
			const char *hash);

#endif
