/*
 * What both halves of the twin test need. The host makes a script's views, so a secret can escape
 * in just two ways: an audience depends on it (audiences.h), or a step passes it on (steps.h).
 */
#ifndef TURNPOST_REFEREE_CHECK_TWINS_H
#define TURNPOST_REFEREE_CHECK_TWINS_H

#include "referee/check/trial.h"

/* Picks a fact that is hidden from the viewer, if there is one. It favours those that `heard`
 * quotes. */
MUST_CHECK bool secret_pick(struct trial *trial, const struct script_state *state, viewer_t viewer,
			    const char *heard, size_t *secret);
/* For redeal_replace. */
struct facts secret_alternatives(struct trial *trial, const struct script_state *state,
				 size_t secret);

/* The key of a fact in which the viewer's views of the two differ, or NULL. */
const char *seen_difference(struct arena *arena, const struct script_state *real,
			    const struct script_state *twin, viewer_t viewer);

#endif
