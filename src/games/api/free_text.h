/* Orders and facts are one line each, so in an order's free text a mark stands for a line break. */
#ifndef TURNPOST_GAMES_API_FREE_TEXT_H
#define TURNPOST_GAMES_API_FREE_TEXT_H

#include "base/text.h"

#define FREE_TEXT_BREAK "↵"

/* Other white space becomes single spaces. */
const char *free_text_in_one_line(struct arena *arena, const char *text);
const char *free_text_in_lines(struct arena *arena, const char *text);

#endif
