/* The games that can be played here. */
#ifndef TURNPOST_WEB_KINDS_H
#define TURNPOST_WEB_KINDS_H

#include "web/frame.h"

/* Adds the list `kinds`, each {id, title, summary, seats}. */
void kinds_put(struct arena *arena, json_t *values);

#endif
