/* Decides which orders a seat's text gives, in a game that has forms of order. */
#ifndef TURNPOST_TABLE_PARSE_FORMS_SHEET_TEXT_H
#define TURNPOST_TABLE_PARSE_FORMS_SHEET_TEXT_H

#include "table/parse/sentences/meaning.h"

/* Whatever is listed like an order is taken, be it legal or not, or is named as passed over. */
struct meaning meaning_by_forms(struct arena *arena, const struct vocabulary *vocabulary,
				struct passages passages);

#endif
