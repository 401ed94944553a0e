/* Tells what stands above or before a list of orders, and says nothing about them. */
#ifndef TURNPOST_TABLE_PARSE_FORMS_HEADINGS_H
#define TURNPOST_TABLE_PARSE_FORMS_HEADINGS_H

#include "table/parse/forms/matching.h"

/* How many of the first pieces are a heading, such as "France, Spring 1901:" or "3"; or 0. */
size_t heading_length(struct matcher *matcher, struct pieces pieces);

/* Whether a folded word is such as "orders" or "spring". */
bool is_heading_word(const char *word);

#endif
