/* Finds the text that its writer has struck out, or set apart as someone else's. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_MARKUP_H
#define TURNPOST_TABLE_PARSE_SENTENCES_MARKUP_H

#include "base/text.h"

/*
 * The text without what is in ~~, ~, [s], [quote] and their like, without lines that start with
 * ">", and without words that are struck through letter by letter. Every line end stays.
 */
const char *markup_own_words(struct arena *arena, const char *text);

#endif
