/* Puts a letter into words, as values for a template. It sees nothing but the letter. */
#ifndef TURNPOST_RENDER_WORDING_H
#define TURNPOST_RENDER_WORDING_H

#include "base/catalogue.h"
#include "base/letter.h"
#include "base/picture.h"

/*
 * Returns an object that the arena owns, or NULL if the letter's view cannot be read. Members that
 * do not apply are absent. A text is a string. A passage is {lines: [{text, first}]}, since
 * players' words can have line breaks.
 *
 *     subject, title                    texts; the subject starts with the game's name
 *     game {name, title, deadline}, you texts; `you` names the reader's part
 *     headline, paragraphs, list, news, footnotes, primer, secrets     lists of passages
 *     document (a passage), unread (texts)
 *     sheet {orders}                    `orders` is absent when none stand
 *     diagram                           a text of several lines, for want of a picture
 *     position, past                    [{heading, rows: [{label, value}]}]
 *     menus   [{title, is_secret, choices: [{label, opening, usage, example, canonical_example,
 *                                            likely, fields: [{label, values: [{words,
 * label}]}]}]}] example                           a sheet that is legal now
 */
json_t *letter_wording(struct arena *arena, const struct letter *letter);

struct illustrations {
	struct pictures pictures;
	struct reader reader;
};

/* Also gives the pictures for mail, if the letter shows a position. */
json_t *letter_wording_illustrated(struct arena *arena, const struct letter *letter,
				   struct illustrations *illustrations);

#endif
