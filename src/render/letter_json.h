/* A letter as the API gives it; see doc/developers/api.md. The arena owns the results. */
#ifndef TURNPOST_RENDER_LETTER_JSON_H
#define TURNPOST_RENDER_LETTER_JSON_H

#include "games/api/view.h"
#include "model/letter.h"

/* `awaited` is the seats that the phase waits for. Returns NULL if the view cannot be read. */
json_t *letter_view_json(struct arena *arena, const struct game_views *views,
			 const struct letter *letter, audience_t awaited);

NEVER_NULL json_t *letter_answer_json(struct arena *arena, const struct game_views *views,
				      const struct letter *letter);

/* A new reference: whole Unix seconds, or null for 0. */
json_t *json_of_deadline(instant_t deadline);

/* A new reference to a list of their numbers. */
json_t *seats_json(audience_t seats);

/* A new reference to [{id, name, bytes}]. */
json_t *files_json(struct file_refs files);

#endif
