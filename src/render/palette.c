#include "render/palette.h"

#include <limits.h>
#include <pthread.h>

#include "render/inks.h"

static struct palette palette;

static void mix(uint8_t mixed[3], int over, int under, int parts, int whole)
{
	for (int i = 0; i < 3; i++)
		mixed[i] = (uint8_t)((palette.colours[over][i] * parts +
				      palette.colours[under][i] * (whole - parts)) /
				     whole);
}

static void add_ramp(int one, int other, int steps)
{
	for (int step = 1; step < steps && palette.count < PALETTE_SIZE; step++)
		mix(palette.colours[palette.count++], one, other, step, steps);
}

static uint8_t nearest(const uint8_t colour[3])
{
	int best = INK_PAPER, least = INT_MAX;

	for (int i = INK_PAPER; i < palette.count; i++) {
		const uint8_t *other = palette.colours[i];
		int red = colour[0] - other[0], green = colour[1] - other[1];
		int blue = colour[2] - other[2];
		int distance = 3 * red * red + 6 * green * green + blue * blue;

		if (distance < least) {
			least = distance;
			best = i;
		}
	}
	return (uint8_t)best;
}

static void fill_palette(void)
{
	for (; palette.count < INK_COUNT; palette.count++)
		for (int i = 0; i < 3; i++)
			palette.colours[palette.count][i] =
				(uint8_t)(ink_colours[palette.count].rgb >> (16 - 8 * i));
	add_ramp(INK_TEXT, INK_PAPER, 2 * FULL_COVER);
	add_ramp(INK_TEXT, INK_SHADE, FULL_COVER);
	add_ramp(INK_LINE, INK_PANEL, FULL_COVER);
	for (int ink = INK_ACCENT; ink <= INK_DANGER; ink++)
		add_ramp(ink, INK_PAPER, FULL_COVER);
	for (int hue = INK_BLUE; hue < INK_FIRST_TINT; hue++) {
		add_ramp(hue, INK_WHITE, FULL_COVER);
		add_ramp(hue, INK_TINT(hue), 4);
		add_ramp(hue, INK_TEXT, 4);
		add_ramp(INK_TINT(hue), INK_TEXT, FULL_COVER);
	}
	for (int ink = INK_PAPER; ink < INK_COUNT; ink++)
		for (int cover = 1; cover < FULL_COVER; cover++)
			for (int under = INK_PAPER; under < palette.count; under++) {
				uint8_t mixed[3];

				mix(mixed, ink, under, cover, FULL_COVER);
				palette.blends[ink][cover][under] = nearest(mixed);
			}
}

const struct palette *palette_get(void)
{
	static pthread_once_t filled = PTHREAD_ONCE_INIT;

	pthread_once(&filled, fill_palette);
	return &palette;
}
