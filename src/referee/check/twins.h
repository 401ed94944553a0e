/*
 * The twin test. The host makes a script's views, so a secret can escape in just two ways: an
 * audience hangs on it, or `start` or `resolve` passes it on.
 */
#ifndef TURNPOST_REFEREE_CHECK_TWINS_H
#define TURNPOST_REFEREE_CHECK_TWINS_H

#include "referee/check/trial.h"

/* What the viewer sees must stay the same when a secret is changed. */
void inspect_audiences(struct trial *trial, viewer_t viewer);

/* The trial has just taken this step. It is taken again with other secrets, chance and orders. */
void inspect_step(struct trial *trial, const struct step *step);

#endif
