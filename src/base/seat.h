/* Seats, viewers and audiences: who may be told what. */
#ifndef TURNPOST_BASE_SEAT_H
#define TURNPOST_BASE_SEAT_H

#include <stdint.h>

#include "base/arena.h"

/* No game gives out a higher number, however many players come and go. */
#define LAST_SEAT 1000

/* Seats count from 1. */
typedef int seat_t;

/* A seat, or one of the two values below. */
typedef int viewer_t;
#define VIEWER_PUBLIC 0
#define VIEWER_GM (LAST_SEAT + 1)

#define FOR_EACH_SEAT(seat, seats) for (seat_t seat = 1; seat <= (seats); seat++)

static inline bool viewer_is_seat(viewer_t viewer)
{
	return viewer >= 1 && viewer <= LAST_SEAT;
}

/* A set of viewers, which is empty when zeroed. VIEWER_PUBLIC in it stands for everyone. */
typedef struct {
	uint64_t words[VIEWER_GM / 64 + 1];
} audience_t;

#define AUDIENCE_OF(viewer) audience_with(AUDIENCE_NONE, viewer)
#define AUDIENCE_NONE ((audience_t){{0}})
#define AUDIENCE_ALL ((audience_t){{1}})
/* The game masters, blind or not. */
#define AUDIENCE_MASTERS AUDIENCE_OF(VIEWER_GM)
#define AUDIENCE_SEATS audience_up_to(LAST_SEAT)

/* Whether that very viewer is in it. For whether they hear it, see audience_reaches. */
static inline bool audience_has(audience_t audience, viewer_t viewer)
{
	return audience.words[viewer / 64] >> viewer % 64 & 1;
}

static inline bool audience_is_public(audience_t audience)
{
	return audience.words[0] & 1;
}

static inline void audience_add(audience_t *audience, viewer_t viewer)
{
	audience->words[viewer / 64] |= (uint64_t)1 << viewer % 64;
}

static inline void audience_remove(audience_t *audience, viewer_t viewer)
{
	audience->words[viewer / 64] &= ~((uint64_t)1 << viewer % 64);
}

audience_t audience_with(audience_t audience, viewer_t viewer);
audience_t audience_without(audience_t audience, viewer_t viewer);
audience_t audience_union(audience_t one, audience_t other);
audience_t audience_common(audience_t one, audience_t other);
audience_t audience_minus(audience_t one, audience_t other);
/* Its seats alone. */
audience_t audience_seats(audience_t audience);
/* The seats from 1 to this one. */
audience_t audience_up_to(seat_t last);

bool audience_is_empty(audience_t audience);
bool audience_equal(audience_t one, audience_t other);
bool audience_meets(audience_t one, audience_t other);
bool audience_within(audience_t part, audience_t whole);
int audience_size(audience_t audience);

/* Its lowest seat above `after`, or 0. */
seat_t audience_next_seat(const audience_t *audience, seat_t after);
static inline seat_t audience_first_seat(audience_t audience)
{
	return audience_next_seat(&audience, 0);
}

/* The audience must be a variable or a field. */
#define FOR_EACH_SEAT_IN(seat, audience)                                                           \
	for (seat_t seat = 0; (seat = audience_next_seat(&(audience), seat));)

/* The audiences that reach a viewer all meet this one. A game master who is not blind hears all. */
audience_t viewer_hearing(viewer_t viewer);
bool audience_reaches(audience_t audience, viewer_t viewer);

/* The stored form: a 1 or 0 for everyone, for the game masters and for each seat, to the last 1. */
const char *audience_write(struct arena *arena, audience_t audience);
MUST_CHECK bool audience_read(const char *text, audience_t *audience);

#endif
