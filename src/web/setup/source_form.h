/* The part of the new-game form where a game with a builder gets its roles. */
#ifndef TURNPOST_WEB_SETUP_SOURCE_FORM_H
#define TURNPOST_WEB_SETUP_SOURCE_FORM_H

#include "web/setup/draft.h"

/* For web/setup/source.html. */
void source_form_put(const struct setup_draft *draft, json_t *values);

#endif
