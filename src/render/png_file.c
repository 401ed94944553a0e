#include "render/png_file.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

#include "render/palette.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"
/* Flat colour compresses best as it is. */
#define NO_FILTER 0

static size_t size_of(struct canvas canvas)
{
	return (size_t)(canvas.width + 1) * canvas.height;
}

struct canvas canvas_new(int width, int height, uint8_t background)
{
	struct canvas canvas = {width, height};

	canvas.bytes = memset(g_malloc(size_of(canvas)), background, size_of(canvas));
	for (int y = 0; y < height; y++)
		canvas_row(canvas, y)[-1] = NO_FILTER;
	return canvas;
}

static void add_number(GByteArray *file, uint32_t number)
{
	uint32_t big_endian = g_htonl(number);

	g_byte_array_append(file, (const uint8_t *)&big_endian, sizeof big_endian);
}

static void add_chunk(GByteArray *file, const char *type, const void *bytes, size_t size)
{
	add_number(file, size);

	size_t start = file->len;

	g_byte_array_append(file, (const uint8_t *)type, strlen(type));
	g_byte_array_append(file, bytes, size);
	add_number(file, crc32_gzip_refl(0, file->data + start, file->len - start));
}

static void add_header(GByteArray *file, struct canvas canvas)
{
	enum {
		WITH_PALETTE = 3
	};
	const struct __attribute__((packed)) {
		uint32_t width, height;
		uint8_t depth, colour_type, compression, filtering, interlacing;
	} header = {g_htonl(canvas.width), g_htonl(canvas.height), 8, WITH_PALETTE};

	add_chunk(file, "IHDR", &header, sizeof header);
}

static void add_pixels(GByteArray *file, struct canvas canvas)
{
	/* At worst the bytes are stored as they are, with a few more for every 64 KB. */
	size_t room = size_of(canvas) + size_of(canvas) / 1024 + 1024;
	struct isal_zstream *stream = g_new0(struct isal_zstream, 1);
	uint8_t *packed = g_malloc(room);

	isal_deflate_stateless_init(stream);
	stream->level = 1;
	stream->level_buf_size = ISAL_DEF_LVL1_MEDIUM;
	stream->level_buf = g_malloc0(stream->level_buf_size);
	stream->gzip_flag = IGZIP_ZLIB;
	stream->end_of_stream = true;
	stream->next_in = canvas.bytes;
	stream->avail_in = size_of(canvas);
	stream->next_out = packed;
	stream->avail_out = room;
	if (isal_deflate_stateless(stream) != COMP_OK)
		g_error("a picture could not be compressed");
	add_chunk(file, "IDAT", packed, stream->total_out);
	g_free(stream->level_buf);
	g_free(stream);
	g_free(packed);
}

GBytes *canvas_finish(struct canvas canvas)
{
	const struct palette *palette = palette_get();
	GByteArray *file = g_byte_array_new();

	g_byte_array_append(file, (const uint8_t *)SIGNATURE, strlen(SIGNATURE));
	add_header(file, canvas);
	add_chunk(file, "PLTE", palette->colours, palette->count * sizeof *palette->colours);
	add_pixels(file, canvas);
	add_chunk(file, "IEND", "", 0);
	g_free(canvas.bytes);

	/* A copy has no spare room, which the cache would keep and not count. */
	GBytes *exact = g_bytes_new(file->data, file->len);

	g_byte_array_unref(file);
	return exact;
}
