#include "files/photo.h"

#include <string.h>

#define PNG_MAGIC "\x89PNG\r\n\x1a\n"
#define PNG_CHUNK_FRAME 12
#define EXIF_MAGIC "Exif\0"
#define EXIF_ENTRY 12
#define XMP_PLACE "GPSLatitude"

enum {
	TAG_ORIENTATION = 0x0112,
	TAG_PLACE = 0x8825,
};

enum {
	JPEG_MARK = 0xff,
	JPEG_FIRST_RESTART = 0xd0,
	JPEG_LAST_RESTART = 0xd7,
	JPEG_END = 0xd9,
	JPEG_SCAN = 0xda,
	JPEG_FIRST_NOTE = 0xe0,
	JPEG_EXIF = 0xe1,
	JPEG_COLOURS = 0xee, /* without this note, some files' colours come out wrong */
};

struct span {
	const unsigned char *bytes;
	size_t size;
};

/* 0 beyond the end. */
static size_t number_at(struct span span, size_t at, size_t width, bool is_little)
{
	size_t number = 0;

	for (size_t i = 0; at <= span.size && width <= span.size - at && i < width; i++)
		number = number << 8 | span.bytes[at + (is_little ? width - 1 - i : i)];
	return number;
}

static bool span_starts(struct span span, const char *magic, size_t size)
{
	return span.size >= size && memcmp(span.bytes, magic, size) == 0;
}

static struct span span_from(struct span span, size_t at)
{
	return (struct span){span.bytes + at, span.size - at};
}

/* Returns which way up the picture is, or 0. */
static size_t read_exif(struct span exif, struct bare_photo *bare)
{
	bool is_little = span_starts(exif, "II", 2);
	size_t table = number_at(exif, 4, 4, is_little), orientation = 0;
	size_t count = number_at(exif, table, 2, is_little);

	for (size_t at = table + 2; count && at < exif.size; count--, at += EXIF_ENTRY) {
		size_t tag = number_at(exif, at, 2, is_little);

		bare->had_place |= tag == TAG_PLACE;
		if (tag == TAG_ORIENTATION)
			orientation = number_at(exif, at + 8, 2, is_little);
	}
	return orientation;
}

static void add_orientation(struct buffer *kept, size_t orientation)
{
	static const char before[] = "\xff\xe1\0\x22" EXIF_MAGIC "\0MM\0*\0\0\0\x08"
				     "\0\x01\x01\x12\0\x03\0\0\0\x01\0";
	const char value[7] = {(char)orientation};

	buffer_add_bytes(kept, before, sizeof before - 1);
	buffer_add_bytes(kept, value, sizeof value);
}

static void take_segment(struct span segment, struct buffer *kept, struct bare_photo *bare)
{
	struct span content = span_from(segment, 4);
	int kind = segment.bytes[1];

	if (kind < JPEG_FIRST_NOTE || kind == JPEG_COLOURS) {
		buffer_add_bytes(kept, segment.bytes, segment.size);
	} else if (kind == JPEG_EXIF && span_starts(content, EXIF_MAGIC, sizeof EXIF_MAGIC)) {
		size_t orientation = read_exif(span_from(content, sizeof EXIF_MAGIC), bare);

		if (orientation > 1 && orientation <= 8)
			add_orientation(kept, orientation);
	} else if (memmem(content.bytes, content.size, XMP_PLACE, strlen(XMP_PLACE))) {
		bare->had_place = true;
	}
}

static bool stands_in_scan(int after_mark)
{
	return !after_mark || (after_mark >= JPEG_FIRST_RESTART && after_mark <= JPEG_LAST_RESTART);
}

static size_t scan_size(struct span rest)
{
	for (size_t at = 0; at + 1 < rest.size; at++)
		if (rest.bytes[at] == JPEG_MARK && !stands_in_scan(rest.bytes[at + 1]))
			return at;
	return rest.size;
}

/* Phones put a film or a second picture after the end, and that goes too. */
static bool strip_jpeg(struct span rest, struct buffer *kept, struct bare_photo *bare)
{
	buffer_add_bytes(kept, rest.bytes, 2);
	for (rest = span_from(rest, 2); rest.size >= 2 && rest.bytes[0] == JPEG_MARK;) {
		int kind = rest.bytes[1];
		size_t size = kind == JPEG_MARK ? 1 : 2 + number_at(rest, 2, 2, false);

		if (kind == JPEG_END) {
			buffer_add_bytes(kept, rest.bytes, 2);
			return true;
		}
		if (kind != JPEG_MARK && (stands_in_scan(kind) || size < 4 || size > rest.size))
			return false;
		if (kind == JPEG_SCAN)
			size += scan_size(span_from(rest, size));
		if (kind != JPEG_MARK)
			take_segment((struct span){rest.bytes, size}, kept, bare);
		rest = span_from(rest, size);
	}
	return false;
}

static bool strip_png(struct span rest, struct buffer *kept, struct bare_photo *bare)
{
	static const char *const drawn[] = {"IHDR", "PLTE", "tRNS", "IDAT", "IEND"};

	buffer_add(kept, PNG_MAGIC);
	for (rest = span_from(rest, strlen(PNG_MAGIC)); rest.size >= PNG_CHUNK_FRAME;) {
		size_t size = number_at(rest, 0, 4, false);
		struct span type = span_from(rest, 4);

		if (size > rest.size - PNG_CHUNK_FRAME)
			return false;
		for (size_t i = 0; i < COUNT_OF(drawn); i++)
			if (span_starts(type, drawn[i], 4))
				buffer_add_bytes(kept, rest.bytes, size + PNG_CHUNK_FRAME);
		if (span_starts(type, "eXIf", 4))
			read_exif((struct span){rest.bytes + 8, size}, bare);
		if (span_starts(type, "iTXt", 4) &&
		    memmem(rest.bytes + 8, size, XMP_PLACE, strlen(XMP_PLACE)))
			bare->had_place = true;
		if (span_starts(type, "IEND", 4))
			return true;
		rest = span_from(rest, size + PNG_CHUNK_FRAME);
	}
	return false;
}

bool photo_strip(struct arena *arena, const struct attachment *file, struct bare_photo *bare)
{
	struct span whole = {(const unsigned char *)file->bytes, file->size};
	bool is_jpeg = span_starts(whole, "\xff\xd8\xff", 3);
	struct buffer kept = {arena};

	*bare = (struct bare_photo){0};
	if (!is_jpeg && !span_starts(whole, PNG_MAGIC, strlen(PNG_MAGIC)))
		return false;
	buffer_reserve(&kept, file->size);

	bool is_sound = is_jpeg ? strip_jpeg(whole, &kept, bare) : strip_png(whole, &kept, bare);

	bare->file = (struct attachment){file->name, kept.bytes, kept.length};
	return is_sound;
}

struct attachments photos_without_places(struct arena *arena, struct attachments files,
					 struct messages *notes)
{
	struct attachments kept = {0};

	FOR_EACH (file, files) {
		struct bare_photo bare;
		bool had_place = photo_strip(arena, file, &bare) && bare.had_place;

		PUSH(arena, kept, had_place ? bare.file : *file);
		if (had_place)
			PUSH_MESSAGE(arena, *notes, "attached.place-removed",
				     ARG_TEXT("name", file->name));
	}
	return kept;
}
