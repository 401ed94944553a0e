/* The games that can be played here. */
#ifndef TURNPOST_WEB_PAGES_GAME_LIST_H
#define TURNPOST_WEB_PAGES_GAME_LIST_H

#include "web/http/layout.h"

/* Adds the list `kinds`, each {id, title, summary, seats}. */
void kinds_put(struct arena *arena, json_t *values);

#endif
