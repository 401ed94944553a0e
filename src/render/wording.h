/* Puts a letter into words, as values for a template. It sees only the letter and the views of its
 * game. */
#ifndef TURNPOST_RENDER_WORDING_H
#define TURNPOST_RENDER_WORDING_H

#include "games/api/view.h"
#include "i18n/format.h"
#include "model/letter.h"
#include "model/picture.h"

/*
 * Returns an object that the arena owns, or NULL if the letter's view cannot be read. Members that
 * do not apply are absent. A text is a string. A passage is {lines: [{text, first}]}, since
 * players' words can have line breaks. A line of news that names a file also has its `file_path`.
 *
 *     subject, title                    texts; the subject starts with the game's name
 *     game {name, title, deadline}, you texts; `you` names the reader's part
 *     headline, paragraphs, list, news, footnotes, primer, secrets     lists of passages
 *     first_steps                       passages: how to answer a first mail, and get the rules
 *     document (a passage), unread (texts)
 *     rulebook                          the document as HTML, if it is one
 *     texts [{text, markup, heading}]   the letter's shown texts; `markup` is for Markdown
 *     letter_files                      its texts and files, as files_add_wording gives them
 *     sheet {orders}                    `orders` is absent when none stand
 *     diagram                           a text of several lines, for want of a picture
 *     position, past                    [{heading, rows: [{label, value}]}]
 *     menus   [{title, is_secret, choices: [{label, opening, usage, example, canonical_example,
 *                                            likely, fields: [{label, values: [{words,
 * label}]}]}]}] example                           a sheet that is legal now
 */
json_t *letter_wording(struct arena *arena, const struct game_views *views,
		       const struct letter *letter);

/* Adds {id, name, size, bytes} for each to the array. The size is in words. */
void files_add_wording(struct arena *arena, json_t *array, struct file_refs files);

struct illustrations {
	struct pictures pictures;
	struct reader reader;
};

/* Also gives the pictures for mail, if the letter shows a position. */
json_t *letter_wording_illustrated(struct arena *arena, const struct game_views *views,
				   const struct letter *letter,
				   struct illustrations *illustrations);

#endif
