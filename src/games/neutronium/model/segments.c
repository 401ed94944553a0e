#include "games/neutronium/model/segments.h"

#define A(hex) REGION_OF(SEGMENT_AT(hex, PART_INNER))
#define B(hex) REGION_OF(SEGMENT_AT(hex, PART_SIDE))
#define C(hex) REGION_OF(SEGMENT_AT(hex, PART_OUTER))

/* What each segment touches outside its own hex. */
static const region_t across[RING_HEXES + 1][PARTS] = {
	{A(1) | A(2), A(3) | A(4), A(5) | A(6)},
	{A(0) | A(2), B(6)},
	{A(0) | A(1), B(3)},
	{B(0) | A(4), B(2)},
	{B(0) | A(3), B(5)},
	{C(0) | A(6), B(4)},
	{C(0) | A(5), B(1)},
};

region_t nt_neighbours(segment_t segment)
{
	int hex = HEX_OF(segment);

	return ((A(hex) | B(hex) | C(hex)) ^ REGION_OF(segment)) | across[hex][PART_OF(segment)];
}

region_t nt_border(region_t region)
{
	region_t border = 0;

	FOR_EACH_SEGMENT (segment, region)
		border |= nt_neighbours(segment);
	return border;
}

bool nt_hexes_touch(int one, int other)
{
	return one != other && (one == CORE || other == CORE || one % RING_HEXES + 1 == other ||
				other % RING_HEXES + 1 == one);
}

const char *const nt_segment_names[SEGMENTS] = {"0a", "0b", "0c", "1a", "1b", "1c", "2a",
						"2b", "2c", "3a", "3b", "3c", "4a", "4b",
						"4c", "5a", "5b", "5c", "6a", "6b", "6c"};

const char *nt_segment_name(segment_t segment)
{
	return nt_segment_names[segment];
}

const char *nt_region_names(struct arena *arena, region_t region)
{
	struct strings names = {0};

	FOR_EACH_SEGMENT (segment, region)
		PUSH(arena, names, nt_segment_name(segment));
	return strings_join(arena, names, ", ");
}

bool nt_segment_read(const char *word, segment_t *segment)
{
	if (word[0] < '0' || word[0] > '0' + RING_HEXES || word[1] < 'a' || word[1] > 'c' ||
	    word[2])
		return false;
	*segment = SEGMENT_AT(word[0] - '0', word[1] - 'a');
	return true;
}
