/*
 * Getting an engine's word on a sheet. No program runs in a transaction: the request that brings
 * the sheet gives way as if its game were locked, workers/checker.c runs the check, and the next
 * try finds the verdict.
 */
#ifndef TURNPOST_TABLE_ENGINES_CHECKS_H
#define TURNPOST_TABLE_ENGINES_CHECKS_H

#include "table/documents/documents.h"

/* Returns NULL, or why the sheet is refused. Adds to `receipt` what the player is to be told. */
MUST_CHECK const struct message *engine_check_sheet(struct table *table,
						    const struct member *player,
						    const struct document *sheet,
						    struct messages *receipt);

/* The time until which the deadline waits for a sheet that came before it, or 0. */
instant_t engine_checks_hold_until(const struct table *table);

#endif
