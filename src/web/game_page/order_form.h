/*
 * The form that a game's menus make, and the lines that it stands for. Its fields are
 *
 *     menu.M          the number of the choice taken from menu M, or ""
 *     choice.M.C      that choice's opening words
 *     field.M.C.F     the words picked for each of its blanks
 *     text.M.C        its free text, if it takes any
 *     stood.M         the standing orders that menu M showed when the form was made
 *
 * so a form spells out its own orders, and means the same whatever has happened since.
 */
#ifndef TURNPOST_WEB_GAME_PAGE_ORDER_FORM_H
#define TURNPOST_WEB_GAME_PAGE_ORDER_FORM_H

#include "base/json.h"

/*
 * Adds the fields' names to the `menus` of letter_wording, and sorts each menu's choices into
 * `shown` and `folded`. A menu shows the canonical `sheet`, unless it `is_changed` in `draft`, an
 * earlier form or NULL. Its `chosen` has the orders that it then shows.
 */
void order_form_prepare(struct arena *arena, json_t *menus, const json_t *draft,
			struct strings sheet);

/*
 * The orders that the form holds, a line for each menu; "" if nothing was chosen. Where orders
 * amend the sheet and some menus were changed, the others are left out.
 */
const char *order_form_read(struct arena *arena, const json_t *form, bool amends);

/* Whether any menu holds other orders than those that stood. */
bool order_form_is_changed(struct arena *arena, const json_t *form);

/* Takes back all that was chosen in the form. */
void order_form_clear(struct arena *arena, json_t *form);

#endif
