/*
 * The form that a game's menus make, and the lines that it stands for. Its fields are
 *
 *     menu.M          the number of the choice taken from menu M, or ""
 *     choice.M.C      that choice's opening words
 *     field.M.C.F     the words picked for each of its blanks
 *     text.M.C        its free text, if it takes any
 *
 * so a form spells out its own orders, and means the same whatever has happened since.
 */
#ifndef TURNPOST_WEB_ORDER_FORM_H
#define TURNPOST_WEB_ORDER_FORM_H

#include "base/json.h"

/*
 * Adds the fields' names to the `menus` of letter_wording, and sorts each menu's choices into
 * `shown` and `folded`. What `draft`, an earlier form or NULL, had picked is picked again.
 * Returns whether any of that is from a secret menu.
 */
bool order_form_prepare(struct arena *arena, json_t *menus, const json_t *draft);

/* The orders that the form holds, a line for each menu; "" if nothing was chosen. */
const char *order_form_read(struct arena *arena, const json_t *form);

#endif
