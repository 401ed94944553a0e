#include "render/picture/png.h"

#include <png.h>
#include <sodium.h>
#include <string.h>

#include "render/picture/cache.h"
#include "render/picture/label.h"
#include "render/picture/painting.h"

#define FASTEST_LEVEL 1
#define IS_LITTLE_ENDIAN (G_BYTE_ORDER == G_LITTLE_ENDIAN)

static struct cache finished = {1 << 19, PTHREAD_MUTEX_INITIALIZER};

static void add_to_file(png_structp writer, png_bytep bytes, size_t size)
{
	buffer_add_bytes(png_get_io_ptr(writer), bytes, size);
}

/* With no handler set, libpng ends the process if it runs out of memory, as an arena does. */
static GBytes *file_of(struct arena *arena, cairo_surface_t *surface)
{
	int height = cairo_image_surface_get_height(surface);
	size_t stride = cairo_image_surface_get_stride(surface);
	png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
	png_infop info = png_create_info_struct(writer);
	struct buffer file = {arena};

	png_set_write_fn(writer, &file, add_to_file, NULL);
	/* Flat colours need no filter. Cairo's own call tries them all, and is far slower. */
	png_set_filter(writer, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
	png_set_compression_level(writer, FASTEST_LEVEL);
	png_set_IHDR(writer, info, cairo_image_surface_get_width(surface), height, 8,
		     PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
		     PNG_FILTER_TYPE_DEFAULT);
	png_write_info(writer, info);
	png_set_filler(writer, 0, IS_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
	if (IS_LITTLE_ENDIAN)
		png_set_bgr(writer);
	for (int y = 0; y < height; y++)
		png_write_row(writer, cairo_image_surface_get_data(surface) + y * stride);
	png_write_end(writer, info);
	png_destroy_write_struct(&writer, &info);
	return g_bytes_new(file.bytes, file.length);
}

/* A collision would show one reader another's picture, so the hash is a cryptographic one. */
static void hash_picture(struct arena *arena, const struct picture *picture,
			 const struct reader *reader, uint8_t hash[crypto_generichash_BYTES])
{
	struct buffer shown = {arena};

	buffer_add_bytes(&shown, (double[]){picture->width, picture->height}, 2 * sizeof(double));
	FOR_EACH (shape, picture->shapes) {
		struct paint paint = shape->paint;
		struct lettering letters = shape->lettering;
		const char *text =
			shape->kind == SHAPE_TEXT ? label_of(arena, shape, reader).text : "";
		const double look[] = {shape->kind,   (double)shape->points.count,
				       shape->radius, paint.fill,
				       paint.stroke,  paint.width,
				       paint.dashed,  letters.ink,
				       letters.size,  letters.alignment,
				       letters.bold,  letters.room,
				       shape->secrecy};

		buffer_add_bytes(&shown, look, sizeof look);
		buffer_add_bytes(&shown, shape->points.items,
				 shape->points.count * sizeof(struct point));
		buffer_add_bytes(&shown, text, strlen(text) + 1);
	}
	crypto_generichash(hash, crypto_generichash_BYTES, (const uint8_t *)shown.bytes,
			   shown.length, NULL, 0);
}

struct png picture_png(struct arena *arena, const struct picture *picture,
		       const struct reader *reader)
{
	struct arena *scratch = arena_new();
	uint8_t hash[crypto_generichash_BYTES];

	hash_picture(scratch, picture, reader, hash);

	GBytes *file = cache_find(&finished, hash, sizeof hash);

	if (!file) {
		cairo_surface_t *surface = picture_paint(scratch, picture, reader);

		file = file_of(scratch, surface);
		cairo_surface_destroy(surface);
		cache_keep(&finished, hash, sizeof hash, file);
	}
	arena_free(scratch);
	arena_adopt(arena, file, (void (*)(void *))g_bytes_unref);
	return (struct png){g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
}
