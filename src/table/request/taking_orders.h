/* Puts a request's orders on the player's sheet, or plays them. */
#ifndef TURNPOST_TABLE_REQUEST_TAKING_ORDERS_H
#define TURNPOST_TABLE_REQUEST_TAKING_ORDERS_H

#include "table/request/guesses.h"
#include "table/request/stop.h"

/* Orders that are in doubt are only judged, and left in `guess`. */
struct stop take_orders(struct command_context *context, const struct request *request,
			const struct vocabulary *vocabulary, const struct parsed_message *parsed,
			struct guess *guess);

#endif
