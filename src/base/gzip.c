#include "base/gzip.h"

#include <gio/gio.h>

#define MAGIC "\x1f\x8b"
#define USUAL_LEVEL (-1)

/* Takes the converter over. */
static bool convert(void *converter, const char *bytes, size_t size, size_t limit,
		    struct buffer *out)
{
	GConverterResult result = G_CONVERTER_CONVERTED;
	char piece[16384];

	while (result == G_CONVERTER_CONVERTED && out->length <= limit) {
		gsize taken = 0, given = 0;

		result = g_converter_convert(converter, bytes, size, piece, sizeof piece,
					     G_CONVERTER_INPUT_AT_END, &taken, &given, NULL);
		buffer_add_bytes(out, piece, given);
		bytes += taken;
		size -= taken;
	}
	g_object_unref(converter);
	return result == G_CONVERTER_FINISHED && out->length <= limit;
}

struct buffer gzip_pack(struct arena *arena, const char *bytes, size_t size)
{
	struct buffer file = {arena};

	if (!convert(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, USUAL_LEVEL), bytes, size,
		     SIZE_MAX, &file))
		g_error("a file could not be compressed");
	return file;
}

bool gzip_is_packed(const struct buffer *file)
{
	return text_starts(buffer_text(file), MAGIC);
}

bool gzip_unpack(const struct buffer *file, size_t limit, struct buffer *unpacked)
{
	return convert(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP), buffer_text(file),
		       file->length, limit, unpacked);
}
