/* From orders back to the choices in the `menus` of letter_wording that spell them. */
#ifndef TURNPOST_WEB_GAME_PAGE_SHEET_CHOICES_H
#define TURNPOST_WEB_GAME_PAGE_SHEET_CHOICES_H

#include "base/json.h"

/* Returns the field's value that the text goes on with, and moves past it; NULL if there is none.
 */
const char *field_follow(const json_t *field, const char **text);

/* The fields of order_form.h for this canonical sheet, but for orders that no choice spells. */
json_t *form_of_sheet(struct arena *arena, const json_t *menus, struct strings sheet);

#endif
