/* Calls every function that works from a view, as pages and mail would. */
#ifndef TURNPOST_REFEREE_CHECK_VIEWS_H
#define TURNPOST_REFEREE_CHECK_VIEWS_H

#include "referee/check/trial.h"

void inspect_view(struct trial *trial, viewer_t viewer);

/* For an awaited seat: a legal order for each pattern that has one now, even an unlisted one. */
struct strings legal_examples(struct trial *trial, seat_t seat);

/* Runs a function of host/entry.lua, and reports a secret that it looks for in vain. */
void inspect_reads(struct trial *trial, viewer_t viewer, const char *entry);

#endif
