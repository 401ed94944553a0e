/* What a game needs of its master, as far as that master may know. */
#ifndef TURNPOST_WEB_OVERSIGHT_NEEDS_H
#define TURNPOST_WEB_OVERSIGHT_NEEDS_H

#include "table/core/table.h"

/* Adds `has_needs` and the list `needs`, each {text, place}. Returns whether there are any. */
bool needs_put(json_t *values, const struct table *table, const struct member *master);

/* The events of this phase and the last that wait for an answer. None for a blind master. */
struct messages needs_unanswered(const struct table *table, const struct member *master);

#endif
