/* A set in one word: of the seats of a game that has few, or of anything else that it numbers. */
#ifndef TURNPOST_GAMES_KIT_SMALL_SET_H
#define TURNPOST_GAMES_KIT_SMALL_SET_H

#include "i18n/message.h"

/* The most that a game may have if it keeps its seats in such sets. */
#define MAX_SEATS 30

typedef uint32_t set_t;

#define SET_SIZE 32
#define FULL_SET UINT32_MAX
/* Any viewer may be asked for: VIEWER_GM has the last bit, which is no seat's. */
#define SET_OF_ONE(member) ((set_t)1 << ((unsigned)(member) < SET_SIZE ? (member) : SET_SIZE - 1))

static inline set_t set_of_one(int member)
{
	return SET_OF_ONE(member);
}

/* It works out its argument once, and is a constant if that is. */
#define ONLY(member) (__builtin_constant_p(member) ? SET_OF_ONE(member) : set_of_one(member))
#define HAS(set, member) (((set)&ONLY(member)) != 0)
#define FOR_EACH_IN(member, set)                                                                   \
	for (int member = 0; member < SET_SIZE; member++)                                          \
		if (HAS(set, member))

static inline audience_t audience_of_set(set_t seats)
{
	return (audience_t){{seats & ~ONLY(VIEWER_PUBLIC) & ~ONLY(VIEWER_GM)}};
}

#define ARG_SET(key, seats) ARG_SEATS(key, audience_of_set(seats))

#endif
