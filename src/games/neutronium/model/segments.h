/* N1: seven hexes of three segments each, and which of them touch. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_MODEL_SEGMENTS_H
#define TURNPOST_GAMES_NEUTRONIUM_MODEL_SEGMENTS_H

#include "base/text.h"

#define CORE 0
#define RING_HEXES 6

enum part {
	PART_INNER,
	PART_SIDE,
	PART_OUTER,
	PARTS,
};

#define SEGMENTS ((RING_HEXES + 1) * PARTS)

/* Segments count from 0 in the order of their names: 0a, 0b, 0c, 1a... */
typedef int segment_t;
#define SEGMENT_AT(hex, part) ((hex)*PARTS + (part))
#define HEX_OF(segment) ((segment) / PARTS)
#define PART_OF(segment) ((segment) % PARTS)

/* A set of segments, one bit each. */
typedef uint32_t region_t;
#define REGION_OF(segment) ((region_t)1 << (segment))
#define WHOLE_MAP (REGION_OF(SEGMENTS) - 1)

/* The region's lowest segment from `start` on, or SEGMENTS. */
static inline segment_t nt_segment_from(region_t region, segment_t start)
{
	return start + __builtin_ctz((region | REGION_OF(SEGMENTS)) >> start);
}

/* From the lowest name up. The region is evaluated at each step. */
#define FOR_EACH_SEGMENT(segment, region)                                                          \
	for (segment_t segment = nt_segment_from(region, 0); segment < SEGMENTS;                   \
	     segment = nt_segment_from(region, segment + 1))

region_t nt_neighbours(segment_t segment);
/* All that is adjacent to some segment of the region. */
region_t nt_border(region_t region);
bool nt_hexes_touch(int one, int other);

static inline bool nt_has_deposit(segment_t segment)
{
	return HEX_OF(segment) != CORE && PART_OF(segment) == PART_SIDE;
}

extern const char *const nt_segment_names[SEGMENTS];
const char *nt_segment_name(segment_t segment);
/* "1a, 1b" */
const char *nt_region_names(struct arena *arena, region_t region);
MUST_CHECK bool nt_segment_read(const char *word, segment_t *segment);

#endif
