/* Spells a mention as an order, and mends orders that are near to legal ones, from one view. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_SPELLING_H
#define TURNPOST_TABLE_PARSE_SENTENCES_SPELLING_H

#include "table/parse/sentences/grammar.h"

struct spelt_order {
	const char *order; /* NULL if no one order fits */
	enum force force;
	const struct mention *mention;
};

NAMED_LIST(spelt_orders, struct spelt_order);

struct spelt_order mention_spell(struct arena *arena, const struct vocabulary *vocabulary,
				 const struct mention *mention);

/* The orders in canonical spelling, after the standing ones if `adds`; none unless they are legal.
 */
struct strings orders_if_legal(struct arena *arena, const struct vocabulary *vocabulary,
			       struct strings orders, bool adds);

/* Makes them legal by a change to one of them, if just one such change does. */
bool orders_mend(struct arena *arena, const struct vocabulary *vocabulary,
		 struct spelt_orders orders, bool adds, struct strings *mended);

#endif
