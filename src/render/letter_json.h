/* A letter as the API gives it; doc/api.md has the members. The arena owns the results. */
#ifndef TURNPOST_RENDER_LETTER_JSON_H
#define TURNPOST_RENDER_LETTER_JSON_H

#include "base/letter.h"

/* `awaited` is the seats that the phase waits for. Returns NULL if the view cannot be read. */
json_t *letter_view_json(struct arena *arena, const struct letter *letter, audience_t awaited);

NEVER_NULL json_t *letter_answer_json(struct arena *arena, const struct letter *letter);

/* A new reference: whole Unix seconds, or null for 0. */
json_t *json_of_deadline(instant_t deadline);

#endif
