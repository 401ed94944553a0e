/* Finds what `start` and `resolve` give away. */
#ifndef TURNPOST_REFEREE_CHECK_STEPS_H
#define TURNPOST_REFEREE_CHECK_STEPS_H

#include "referee/check/trial.h"

/* The trial has just taken this step. It is taken again with other secrets, chance and orders. */
void inspect_step(struct trial *trial, const struct step *step);

#endif
