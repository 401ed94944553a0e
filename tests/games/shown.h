/* All that the platform shows one viewer, as text that the twin test compares. */
#ifndef TURNPOST_TESTS_GAMES_SHOWN_H
#define TURNPOST_TESTS_GAMES_SHOWN_H

#include "games/random_play.h"
#include "table/letters/letters.h"

/* Each of these is followed by a digest in hex. */
#define SVG_MARK "\nthe SVG: "
#define PNG_MARK "\nthe PNG: "
#define DRAFTS_MARK "\nthe drafts: "

/* The stored letter, which holds the view's facts; then its choices, its mail, JSON and page. */
void show_mail(struct buffer *shown, const struct table *table, viewer_t viewer,
	       struct messages news);

/* The refusal or the receipt that the platform gives, and the rules' own verdict. */
void show_answer(struct buffer *shown, const struct played_position *position,
		 const struct table *table, seat_t seat, struct strings orders);

/* The draft after each of some random clicks, if the seat can click. The page has the first. */
void show_drafts(struct buffer *shown, const struct table *table, seat_t seat,
		 struct stream *bot_random);

#endif
