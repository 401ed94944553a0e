/* Players' signatures: what the door asks of a seat that has pinned a key. */
#ifndef TURNPOST_TABLE_SIGNING_H
#define TURNPOST_TABLE_SIGNING_H

#include "base/signed_text.h"
#include "table/door.h"
#include "table/reading.h"

/* The seat whose message a table is carrying out. */
struct speaker {
	seat_t seat;
	struct letter *answer;
	const struct signed_text *signed_text; /* NULL for a seat with no pinned key */
	bool is_overtaken;                     /* a later signed text has been carried out */
};

/*
 * For a pinned seat, checks the signed block, spends its counter, and puts its text and phase in
 * the request. Returns NULL, or the refusal and its verdict. Either way, call signing_close.
 */
MUST_CHECK const struct message *signing_open(struct call *call, struct request *request,
					      enum verdict *verdict);
/* Refuses a signed text that was read as anything but the moves that the record will show. */
MUST_CHECK const struct message *signing_check(const struct call *call,
					       const struct reading *reading);
void signing_close(struct call *call);

/* For table_record, before and after it hashes an entry. They act only on the speaker's moves. */
void signing_attach(const struct table *table, json_t *entry);
void signing_give_receipt(const struct table *table, const json_t *entry, const char *hash);

/* The text inside the signed block, unchecked, if there is one; or else the text itself. */
const char *signing_shown_text(struct arena *arena, const char *typed);

/* The moves of a text that is about to be signed. */
struct strings signing_moves(struct arena *arena, const char *text);

/* Gives a pinned player the command that signs for this phase. */
void letter_add_signing_hint(struct letter *letter, const struct table *table,
			     const struct member *member);

#endif
