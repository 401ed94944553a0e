/* Names that are made to deceive, as ICU's spoof checker knows them. */
#ifndef TURNPOST_BASE_LOOK_ALIKE_H
#define TURNPOST_BASE_LOOK_ALIKE_H

#include "base/text.h"

/* Whether a reader could take one name for the other, in any letter case. */
bool names_look_alike(struct arena *arena, const char *one, const char *other);

/* Whether a name has marks that do not show, or letters of scripts that nobody writes together. */
bool name_is_disguised(const char *name);

#endif
