/* N5: a seat's orders for one round, read, judged and spelt. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_ORDERS_SHEET_H
#define TURNPOST_GAMES_NEUTRONIUM_ORDERS_SHEET_H

#include "games/neutronium/model/board.h"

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

struct nt_order {
	enum verb verb;
	int number; /* of armies, or the seat of an offer */
	segment_t path[MAX_PATH];
	int length; /* how many segments it names */
};

struct nt_sheet {
	struct nt_order *items;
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
					       struct nt_order *order);
const char *nt_order_spell(struct arena *arena, const struct nt_order *order);
/* For ARG_ORDERS, which then names the seat by its nickname. */
const char *nt_order_show(struct arena *arena, const struct nt_order *order);
struct strings nt_sheet_spell(struct arena *arena, struct nt_sheet sheet);

/* Whether the seat's race and the variant let it give such an order. */
bool nt_may_order(const struct nt_board *board, seat_t seat, enum verb verb);

/* Reads and judges a whole message. Armies, holdings and money have no bearing on it. */
MUST_CHECK bool nt_sheet_read(struct arena *arena, const struct nt_board *board, viewer_t sender,
			      struct strings orders, struct nt_sheet *sheet,
			      struct refusal *refusal);

/*
 * Both return NULL for none. The subject is the segment of a `defend` or `counter` or the seat of
 * an `offer`, and otherwise 0.
 */
const struct nt_order *nt_sheet_find(struct nt_sheet sheet, enum verb verb, int subject);
const struct nt_order *nt_sheet_action(struct nt_sheet sheet, int index);

#endif
