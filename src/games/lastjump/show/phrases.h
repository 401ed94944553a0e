/* Things of the game as parts of sentences. */
#ifndef TURNPOST_GAMES_LASTJUMP_SHOW_PHRASES_H
#define TURNPOST_GAMES_LASTJUMP_SHOW_PHRASES_H

#include "games/lastjump/model/board.h"

/* A word of the orders, as the reader would type it, and a list of such words. */
const struct message *lj_word_phrase(struct arena *arena, const char *word);
struct argument lj_words_argument(struct arena *arena, const char *name, struct strings words);

const struct message *lj_cards_phrase(struct arena *arena, struct cards cards);

/* Each of these is an argument with the name of its kind: {place}, {colours}, and so on. */
struct argument lj_place_argument(struct arena *arena, enum place place);
struct argument lj_rooms_argument(struct arena *arena, const struct rooms *rooms);
struct argument lj_cards_argument(struct arena *arena, struct cards cards);
struct argument lj_colours_argument(struct arena *arena, const enum colour colours[2]);
struct argument lj_route_argument(struct arena *arena, struct jump_card card);
struct argument lj_group_argument(struct arena *arena, const struct lj_board *board,
				  const struct ban *ban);
struct argument lj_penalty_argument(struct arena *arena, const struct crisis *crisis);
/* What an open vote is about. */
struct argument lj_vote_argument(struct arena *arena, const struct lj_board *board, int vote);

/* One sentence after another. The first may be NULL. */
const struct message *lj_and_then(struct arena *arena, const struct message *first,
				  const struct message *second);

#endif
