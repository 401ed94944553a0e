/*
 * Guesses whether text is an order or a command. It only ever spares text from a rule that would
 * cut it. `order_words` are the words that start an order in any game.
 */
#ifndef TURNPOST_MAIL_PARSE_REPLY_COMMANDS_H
#define TURNPOST_MAIL_PARSE_REPLY_COMMANDS_H

#include "base/text.h"

/*
 * The list also has the words of orders that may start with a value, as "Paris to Burgundy" does.
 * Each follows one of these signs. The whole list must be sorted.
 */
#define SIGN_OF_ANY_WORD "+"
#define SIGN_OF_VERB "*"

void order_words_sort(struct strings order_words);

bool starts_like_order(struct strings order_words, const char *line);

/* Commands do not count. */
bool starts_like_game_order(struct strings order_words, const char *line);

/* The line starts a message to other players. */
bool starts_like_talk(const char *line);

/* Some line, sentence or clause of the text starts like an order. */
bool holds_order(struct arena *arena, struct strings order_words, const char *text);

#endif
