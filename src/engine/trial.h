/* Trying an engine on a made-up game, which touches no real one. */
#ifndef TURNPOST_ENGINE_TRIAL_H
#define TURNPOST_ENGINE_TRIAL_H

#include "engine/engines.h"

/* Makes each call once, for three seats. Returns NULL, or tells the operator what went wrong. */
const char *engine_try(struct arena *arena, const struct engines *engines, const char *name);

#endif
