/* Writes pixels as a PNG file. ISA-L compresses them several times as fast as libpng's zlib. */
#ifndef TURNPOST_RENDER_PNG_FILE_H
#define TURNPOST_RENDER_PNG_FILE_H

#include <glib.h>
#include <stdint.h>

/* Indexes into palette_get(), laid out as the file wants them. */
struct canvas {
	int width, height;
	uint8_t *bytes;
};

struct canvas canvas_new(int width, int height, uint8_t background);
/* Frees the canvas. */
GBytes *canvas_finish(struct canvas canvas);

/* Each row follows a byte that names its filter. */
static inline uint8_t *canvas_row(struct canvas canvas, int y)
{
	return canvas.bytes + (size_t)y * (canvas.width + 1) + 1;
}

#endif
