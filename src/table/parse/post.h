/* Finds the orders in a post: text for other players, which is passed on as it was written. */
#ifndef TURNPOST_TABLE_PARSE_POST_H
#define TURNPOST_TABLE_PARSE_POST_H

#include "table/parse/vocabulary.h"

/* Orders are canonical. With no view in the vocabulary there are none. */
struct post_orders {
	/* Public, and on a line of their own, in bold, or in the last sentence. */
	struct strings certain;
	/* Public orders that deserve the question. There are none beside certain ones. */
	struct strings likely;
	const char *public_line; /* that holds the last of either */

	const char *secret_line; /* that gives or weighs a secret order of this seat's, or NULL */
	struct strings secret;   /* those orders, if they are legal now */
	audience_t secret_known_to; /* who would learn of them anyway, such as a private ballot's
				       voters */

	/* Why a line that starts like a public order did not count, if its writer must be told. */
	const struct message *passed_over;
};

struct post_orders post_read(struct arena *arena, const struct vocabulary *vocabulary,
			     const char *text);

/* Whether everyone would hear of this order of the seat's. It need not be legal. */
bool order_is_public(struct arena *arena, const struct vocabulary *vocabulary, const char *order);

#endif
