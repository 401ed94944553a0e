/* Tells words from marks in one passage, and follows bold type and quotation marks. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_SCANNER_H
#define TURNPOST_TABLE_PARSE_SENTENCES_SCANNER_H

#include "table/parse/sentences/tokens.h"

/*
 * The tokens have no meanings yet, and each of the text's stretches is one. A quotation may run on
 * from one passage to the next.
 */
struct tokens scan_passage(struct arena *arena, const char *text, struct stretches stretches,
			   bool *is_quoted);

#endif
