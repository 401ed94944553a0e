/* Who is in a game and at which address. It is for game masters only, blind or not. */
#ifndef TURNPOST_TABLE_LETTERS_ROSTER_H
#define TURNPOST_TABLE_LETTERS_ROSTER_H

#include "model/letter.h"
#include "store/people/questions.h"
#include "table/core/table.h"

enum guest_kind {
	GUEST_MASTER,
	GUEST_WATCHER,
	GUEST_INVITED,
	GUEST_APPLICANT,
};

/* Someone with no seat who is in the game, or on the way in. */
struct guest {
	enum guest_kind kind;
	const char *address;
	const struct message *part;  /* what they are, or would be */
	const struct message *state; /* NULL for one who is in */
	bool needs_master;
};

NAMED_LIST(guests, struct guest);

struct guests roster_guests(const struct table *table);

/* Lists who holds each seat, and the guests. */
void letter_add_roster(struct letter *letter, const struct table *table,
		       const struct member *master);

/* Whether the part that was offered can still be had. */
bool offer_stands(const struct table *table, const struct question *offer);

#endif
