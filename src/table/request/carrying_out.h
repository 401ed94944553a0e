/* Reads a request's text, and runs its talk, its orders and its commands in that order. */
#ifndef TURNPOST_TABLE_REQUEST_CARRYING_OUT_H
#define TURNPOST_TABLE_REQUEST_CARRYING_OUT_H

#include "table/request/guesses.h"
#include "table/request/stop.h"

struct command_context open_context(struct transaction *transaction, const struct request *request);

/* Whether the game has been restored, and this asker must wait for its review. */
bool awaits_review(const struct command_context *context);

/* A signed block gives the request its phase, and stays in it in case a yes is needed. */
struct stop unwrap_and_carry_out(struct command_context *context, struct request *request,
				 struct parsed_message *parsed, struct guess *guess);

#endif
