#include "base/seat.h"

#include <string.h>

#define WORDS ((int)(sizeof(audience_t) / sizeof(uint64_t)))
#define FOR_EACH_WORD(i) for (int i = 0; i < WORDS; i++)

audience_t audience_with(audience_t audience, viewer_t viewer)
{
	audience_add(&audience, viewer);
	return audience;
}

audience_t audience_without(audience_t audience, viewer_t viewer)
{
	audience_remove(&audience, viewer);
	return audience;
}

audience_t audience_union(audience_t one, audience_t other)
{
	FOR_EACH_WORD (i)
		one.words[i] |= other.words[i];
	return one;
}

audience_t audience_common(audience_t one, audience_t other)
{
	FOR_EACH_WORD (i)
		one.words[i] &= other.words[i];
	return one;
}

audience_t audience_minus(audience_t one, audience_t other)
{
	FOR_EACH_WORD (i)
		one.words[i] &= ~other.words[i];
	return one;
}

audience_t audience_seats(audience_t audience)
{
	audience_remove(&audience, VIEWER_PUBLIC);
	audience_remove(&audience, VIEWER_GM);
	return audience;
}

audience_t audience_up_to(seat_t last)
{
	audience_t seats = {0};

	for (int i = 0; i < last / 64; i++)
		seats.words[i] = UINT64_MAX;
	seats.words[last / 64] = UINT64_MAX >> (63 - last % 64);
	audience_remove(&seats, VIEWER_PUBLIC);
	return seats;
}

bool audience_is_empty(audience_t audience)
{
	return audience_equal(audience, AUDIENCE_NONE);
}

bool audience_equal(audience_t one, audience_t other)
{
	return memcmp(&one, &other, sizeof one) == 0;
}

bool audience_meets(audience_t one, audience_t other)
{
	return !audience_is_empty(audience_common(one, other));
}

bool audience_within(audience_t part, audience_t whole)
{
	return audience_is_empty(audience_minus(part, whole));
}

int audience_size(audience_t audience)
{
	int size = 0;

	FOR_EACH_WORD (i)
		size += __builtin_popcountll(audience.words[i]);
	return size;
}

seat_t audience_next_seat(const audience_t *audience, seat_t after)
{
	for (seat_t from = after + 1; from <= LAST_SEAT; from = (from / 64 + 1) * 64) {
		uint64_t rest = audience->words[from / 64] >> from % 64;

		if (rest) {
			viewer_t next = from + __builtin_ctzll(rest);

			return viewer_is_seat(next) ? next : 0;
		}
	}
	return 0;
}

audience_t viewer_hearing(viewer_t viewer)
{
	audience_t hearing = viewer == VIEWER_GM ? AUDIENCE_SEATS : AUDIENCE_NONE;

	audience_add(&hearing, VIEWER_PUBLIC);
	audience_add(&hearing, viewer);
	return hearing;
}

bool audience_reaches(audience_t audience, viewer_t viewer)
{
	return audience_meets(audience, viewer_hearing(viewer));
}

const char *audience_write(struct arena *arena, audience_t audience)
{
	char digits[LAST_SEAT + 3];
	size_t length = audience_has(audience, VIEWER_GM) ? 2 : 1;

	memset(digits, '0', sizeof digits);
	digits[0] = audience_is_public(audience) ? '1' : '0';
	digits[1] = length == 2 ? '1' : '0';
	FOR_EACH_SEAT_IN (seat, audience) {
		digits[seat + 1] = '1';
		length = (size_t)seat + 2;
	}
	digits[length] = '\0';
	return arena_copy(arena, digits, length + 1);
}

bool audience_read(const char *text, audience_t *audience)
{
	*audience = AUDIENCE_NONE;
	for (int at = 0; text[at]; at++) {
		if (at > LAST_SEAT + 1 || (text[at] != '0' && text[at] != '1'))
			return false;
		if (text[at] == '1')
			audience_add(audience, at == 0   ? VIEWER_PUBLIC
					       : at == 1 ? VIEWER_GM
							 : at - 1);
	}
	return *text;
}
