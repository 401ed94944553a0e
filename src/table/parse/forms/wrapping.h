/* Mends an order that a mail client has broken at the end of a long line. */
#ifndef TURNPOST_TABLE_PARSE_FORMS_WRAPPING_H
#define TURNPOST_TABLE_PARSE_FORMS_WRAPPING_H

#include "table/parse/clauses.h"

/* Moves the start of such an order down to the second of two lines. Returns whether it did. */
bool lines_unwrap_order(const struct reader_state *state, struct strings lines);

#endif
