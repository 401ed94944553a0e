/* What the server signs at the foot of its mail, so that players can hold it to one history. */
#ifndef TURNPOST_TABLE_LETTERS_PROOF_FOOTER_H
#define TURNPOST_TABLE_LETTERS_PROOF_FOOTER_H

#include "model/letter.h"
#include "table/core/table.h"

/*
 * The letter with the foot that its kind and its reader call for: the signed head, the server's
 * key, how to sign, and at the end the seed and the record. It takes over the first letter's
 * footnotes.
 */
NEVER_NULL const struct letter *letter_with_proof_footer(const struct letter *letter,
							 struct table *table,
							 const struct member *member);

/* Gives a pinned player the command that signs for this phase. */
void letter_add_signing_hint(struct letter *letter, const struct table *table,
			     const struct member *member);

#endif
