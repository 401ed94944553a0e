/* Dealing the seats, as the service does it and as `verify` checks it. */
#ifndef TURNPOST_PROOF_SEATING_H
#define TURNPOST_PROOF_SEATING_H

#include "base/seat.h"
#include "base/text.h"
#include "model/random.h"

/* The seats that a player would like, best first. */
NAMED_LIST(ranking, seat_t);

/*
 * Gives each of `count` players a seat. A lot puts them in order, and each takes the best free seat
 * of their ranking, so an untrue ranking never gets a better one. Those who get none of theirs
 * share out the rest by lot.
 */
seat_t *seating_deal(struct arena *arena, const struct chance *chance,
		     const struct ranking *rankings, size_t count);

/* The stored form, as "3 2 7"; NULL for an empty one. Reading passes over what is no seat. */
const char *ranking_write(struct arena *arena, struct ranking ranking);
struct ranking ranking_read(struct arena *arena, const char *text);

#endif
