/* What the server and the players sign, as the record and a letter's foot hold it. */
#ifndef TURNPOST_TABLE_CORE_CLAIMS_H
#define TURNPOST_TABLE_CORE_CLAIMS_H

#include "model/letter.h"
#include "proof/signed_text.h"
#include "table/core/table.h"

/* The seat whose message a table is carrying out. */
struct speaker {
	seat_t seat;
	struct letter *answer;
	const struct signed_text *signed_text; /* NULL for a seat with no pinned key */
};

/* For table_record, before and after it hashes an entry. They act only on the speaker's moves. */
void signing_attach(const struct table *table, json_t *entry);
void signing_give_receipt(const struct table *table, const json_t *entry, const char *hash);

/* The claim with the server's signature after it. */
const char *signed_claim(const struct table *table, const char *claim);
/* Adds a footnote of this id, which holds the content in armour. */
void letter_add_proof(struct letter *letter, struct arena *arena, const char *id,
		      const char *content);

/* The server's word that this block will not be carried out. */
void letter_add_declining(struct letter *letter, const struct table *table,
			  const struct signed_text *text);

#endif
