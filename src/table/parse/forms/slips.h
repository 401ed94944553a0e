/* Puts right one mistyped word of an order. */
#ifndef TURNPOST_TABLE_PARSE_FORMS_SLIPS_H
#define TURNPOST_TABLE_PARSE_FORMS_SLIPS_H

#include "table/parse/forms/matching.h"

struct correction {
	struct form_match match; /* of the first reading; its length is 0 if there is none */
	struct strings orders;   /* one for each word that may have been meant */
	bool is_first_word;      /* so it may as well be chat */
	bool is_sure;            /* a long name, which nothing else is near to */
};

/* The orders that the pieces would start with, but for a typo where `exact` came to a stop. */
struct correction slip_correct(struct matcher *matcher, struct pieces pieces,
			       struct form_match exact);

#endif
