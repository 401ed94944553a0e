/*
 * Requests that come while others are being carried out wait, and then go together: the thread of
 * one does the work of all. A request that finds the road free goes at once, alone.
 */
#ifndef TURNPOST_WEB_CONVOY_H
#define TURNPOST_WEB_CONVOY_H

#include <stddef.h>

#define MAX_CONVOY 16

struct road;

struct road *road_new(void);
void road_free(struct road *road);

/*
 * Returns once `carry` has been called, on any thread, with this load among others in their order
 * of coming. All who use a road must give the same function.
 */
void road_travel(struct road *road, void *load, void (*carry)(void **loads, size_t count));

#endif
