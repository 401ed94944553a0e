/* Points and lengths of time. */
#ifndef TURNPOST_BASE_TIME_INSTANT_H
#define TURNPOST_BASE_TIME_INSTANT_H

#include <stdint.h>

/* Unix seconds, with a fraction; 0 stands for none. */
typedef double instant_t;

/* The earlier of two times, either of which may be none. */
static inline instant_t earlier(instant_t one, instant_t other)
{
	return one && (!other || one < other) ? one : other;
}

#define MINUTE INT64_C(60)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

#endif
