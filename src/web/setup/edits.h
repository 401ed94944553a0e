/* The builder's buttons, each of which rewrites a field of the draft. */
#ifndef TURNPOST_WEB_SETUP_EDITS_H
#define TURNPOST_WEB_SETUP_EDITS_H

#include "web/setup/draft.h"

/* The draft's cast, as the game would be given it; NULL if it is too long for that. */
const char *draft_cast(const struct setup_draft *draft);

/* The value of a button that changes a row. `extra` counts among the row's extras. */
const char *edit_of_row(struct arena *arena, enum cast_verb verb, size_t index,
			const struct cast_row *row, size_t extra);
/* The value of one that starts from this cast, and the name of the list that extends a row. */
const char *edit_from_cast(struct arena *arena, const char *cast);
const char *edit_extension_field(struct arena *arena, size_t index);

/*
 * Carries out the field `edit`, if it is one of these. What it replaces goes to the fields undo.*,
 * for the edit "undo". Returns NULL, or what the user must be told of it.
 */
const struct message *draft_edit(struct setup_draft *draft);

#endif
