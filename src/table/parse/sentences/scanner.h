/* Tells words from marks in one passage, and follows bold type and quotation marks. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_SCANNER_H
#define TURNPOST_TABLE_PARSE_SENTENCES_SCANNER_H

#include "table/parse/sentences/tokens.h"

/* The tokens have no meanings yet. A quotation may run on from one passage to the next. */
struct tokens scan_passage(struct arena *arena, const char *text, bool *is_quoted);

#endif
