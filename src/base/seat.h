/* Seats, viewers and audiences: who may be told what. */
#ifndef TURNPOST_BASE_SEAT_H
#define TURNPOST_BASE_SEAT_H

#include <stdbool.h>
#include <stdint.h>

#define MAX_SEATS 30

/* Seats count from 1. */
typedef int seat_t;

/* A seat, or one of the two values below. */
typedef int viewer_t;
#define VIEWER_PUBLIC 0
#define VIEWER_GM (MAX_SEATS + 1)

/* A set of viewers, one bit each. The bit of VIEWER_PUBLIC stands for everyone. */
typedef uint32_t audience_t;
#define AUDIENCE_OF(viewer) ((audience_t)1 << (viewer))
#define AUDIENCE_ALL AUDIENCE_OF(VIEWER_PUBLIC)

#define FOR_EACH_SEAT(seat, seats) for (seat_t seat = 1; seat <= (seats); seat++)

static inline bool viewer_is_seat(viewer_t viewer)
{
	return viewer >= 1 && viewer <= MAX_SEATS;
}

/* The audiences that reach a viewer, as a mask. A game master who is not blind hears all. */
static inline audience_t viewer_hearing(viewer_t viewer)
{
	return viewer == VIEWER_GM ? UINT32_MAX : AUDIENCE_ALL | AUDIENCE_OF(viewer);
}

#endif
