/* N5: a seat's orders for one round, read, judged and spelt. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_SHEET_H
#define TURNPOST_GAMES_NEUTRONIUM_SHEET_H

#include "games/neutronium/board.h"

enum verb {
	MOVE,
	RECRUIT,
	PORT,
	RESEARCH,
	CAPTURE,
	DEFEND,
	COUNTER,
	OFFER,
	ACCEPT,
	PASS,
	VERBS,
};

struct order {
	enum verb verb;
	int number; /* of armies, or the seat of an offer */
	segment_t path[MAX_PATH];
	int length; /* how many segments it names */
};

struct sheet {
	struct order *items;
	size_t count;
};

/* By verb, and ending at one with no word. */
extern const struct order_word nt_order_words[VERBS + 1];
extern const char *const nt_usages[VERBS];
extern const int nt_segments_needed[VERBS];

static inline bool nt_is_action(enum verb verb)
{
	return verb <= RESEARCH;
}

/* Reads one order and judges its form. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *nt_order_read(struct arena *arena, int seats, const char *text,
					       struct order *order);
const char *nt_order_spell(struct arena *arena, const struct order *order);
struct strings nt_sheet_spell(struct arena *arena, struct sheet sheet);

/* Whether the seat's race and the variant let it give such an order. */
bool nt_may_order(const struct board *board, seat_t seat, enum verb verb);

/* Reads and judges a whole message. Armies, holdings and money have no bearing on it. */
MUST_CHECK bool nt_sheet_read(struct arena *arena, const struct board *board, viewer_t sender,
			      struct strings orders, struct sheet *sheet, struct refusal *refusal);

/*
 * Both return NULL for none. The subject is the segment of a `defend` or `counter` or the seat of
 * an `offer`, and otherwise 0.
 */
const struct order *nt_sheet_find(struct sheet sheet, enum verb verb, int subject);
const struct order *nt_sheet_action(struct sheet sheet, int index);

#endif
