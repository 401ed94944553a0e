#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WHITE_SPACE " \t\r\n\f\v"
#define BYTE_ORDER_MARK 0xfeff

/* Longer texts are compared by their openings, which bounds the work. */
#define MAX_COMPARED 120

char *text_slice(struct arena *arena, const char *start, size_t length)
{
	return memcpy(arena_alloc(arena, length + 1), start, length);
}

char *text_copy(struct arena *arena, const char *text)
{
	return text_slice(arena, text, strlen(text));
}

void buffer_reserve(struct buffer *buffer, size_t extra)
{
	if (buffer->bytes && buffer->length + extra < buffer->capacity)
		return;
	buffer->capacity = MAX(2 * buffer->capacity, buffer->length + extra + 32);

	char *bytes = arena_alloc(buffer->arena, buffer->capacity);

	if (buffer->bytes)
		memcpy(bytes, buffer->bytes, buffer->length);
	buffer->bytes = bytes;
}

PRINTF_LIKE(2, 0) static void add_formatted(struct buffer *buffer, const char *format, va_list args)
{
	char brief[256];
	va_list again;

	va_copy(again, args);
	size_t size = (size_t)vsnprintf(brief, sizeof brief, format, again);
	va_end(again);

	buffer_reserve(buffer, size);
	if (size < sizeof brief)
		memcpy(buffer->bytes + buffer->length, brief, size + 1);
	else
		vsnprintf(buffer->bytes + buffer->length, size + 1, format, args);
	buffer->length += size;
}

char *text_format(struct arena *arena, const char *format, ...)
{
	struct buffer buffer = {arena};
	va_list args;

	va_start(args, format);
	add_formatted(&buffer, format, args);
	va_end(args);
	return buffer.bytes;
}

char *text_trim(struct arena *arena, const char *text)
{
	const char *start = text + strspn(text, WHITE_SPACE);
	size_t length = strlen(start);

	while (length && strchr(WHITE_SPACE, start[length - 1]))
		length--;
	return text_slice(arena, start, length);
}

char *text_lower(struct arena *arena, const char *text)
{
	char *lower = g_utf8_validate(text, -1, NULL) && !g_str_is_ascii(text)
			      ? g_utf8_strdown(text, -1)
			      : g_ascii_strdown(text, -1);

	return arena_adopt(arena, lower, g_free);
}

char *text_fold(struct arena *arena, const char *text)
{
	char *lower = text_lower(arena, text), *end = lower;

	/* No letter's base is longer than the letter, so this can be done in place. */
	for (const char *at = lower; *at;) {
		gunichar base = g_utf8_get_char(at), mark;
		const char *next = g_utf8_next_char(at);
		gunichar simpler;

		while (g_unichar_decompose(base, &simpler, &mark) && g_unichar_ismark(mark) &&
		       simpler < base)
			base = simpler;
		if (!g_unichar_ismark(base))
			end += g_unichar_to_utf8(base == U'ł' ? 'l' : base, end);
		at = next;
	}
	*end = '\0';
	return lower;
}

char *text_hex(struct arena *arena, const void *bytes, size_t size)
{
	return sodium_bin2hex(arena_alloc(arena, 2 * size + 1), 2 * size + 1, bytes, size);
}

const char *text_shorten(struct arena *arena, const char *text, size_t characters)
{
	if ((size_t)g_utf8_strlen(text, -1) <= characters)
		return text;
	return text_format(arena, "%.*s…", (int)(g_utf8_offset_to_pointer(text, characters) - text),
			   text);
}

char *text_clean(struct arena *arena, const char *bytes, size_t size)
{
	char *valid = g_utf8_make_valid(size ? bytes : "", size);
	char *clean = arena_alloc(arena, strlen(valid) + 1), *end = clean;

	for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
		gunichar character = g_utf8_get_char(at);
		GUnicodeType type = g_unichar_type(character);

		if (character == '\r' && at[1] == '\n')
			continue;
		if (character == '\r' || character == '\n' || type == G_UNICODE_LINE_SEPARATOR ||
		    type == G_UNICODE_PARAGRAPH_SEPARATOR)
			*end++ = '\n';
		else if (character == '\t' ||
			 (type != G_UNICODE_CONTROL && character != BYTE_ORDER_MARK))
			end += g_unichar_to_utf8(character, end);
	}
	g_free(valid);
	return clean;
}

bool text_equal(const char *one, const char *other)
{
	return one && other ? strcmp(one, other) == 0 : one == other;
}

bool text_starts(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
	return g_str_has_suffix(text, suffix);
}

bool text_number(const char *text, int64_t min, int64_t max, int64_t *number)
{
	char *end;

	if (!text || !g_ascii_isdigit(text[*text == '-']))
		return false;
	errno = 0;

	long long value = strtoll(text, &end, 10);

	if (errno || *end || value < min || value > max)
		return false;
	*number = value;
	return true;
}

static size_t decode(const char *text, gunichar characters[MAX_COMPARED])
{
	size_t count = 0;

	for (; *text && count < MAX_COMPARED; text = g_utf8_find_next_char(text, NULL))
		characters[count++] = g_utf8_get_char_validated(text, -1);
	return count;
}

size_t text_distance(const char *one, const char *other)
{
	gunichar a[MAX_COMPARED], b[MAX_COMPARED];
	size_t rows = decode(one, a), columns = decode(other, b);
	unsigned char cost[MAX_COMPARED + 1][MAX_COMPARED + 1];

	for (size_t i = 0; i <= rows; i++) {
		for (size_t j = 0; j <= columns; j++) {
			if (i == 0 || j == 0) {
				cost[i][j] = i + j;
				continue;
			}

			int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;

			best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				best = MIN(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	}
	return cost[rows][columns];
}

struct strings text_split(struct arena *arena, const char *text, char separator)
{
	struct strings pieces = {0};

	for (;;) {
		const char *end = strchrnul(text, separator);

		PUSH(arena, pieces, text_slice(arena, text, end - text));
		if (!*end)
			return pieces;
		text = end + 1;
	}
}

struct strings text_words(struct arena *arena, const char *text)
{
	struct strings words = {0};

	for (text += strspn(text, WHITE_SPACE); *text; text += strspn(text, WHITE_SPACE)) {
		size_t length = strcspn(text, WHITE_SPACE);

		PUSH(arena, words, text_slice(arena, text, length));
		text += length;
	}
	return words;
}

char *strings_join(struct arena *arena, struct strings strings, const char *separator)
{
	struct buffer joined = {arena};

	buffer_reserve(&joined, 0);
	for (size_t i = 0; i < strings.count; i++) {
		buffer_add(&joined, i ? separator : "");
		buffer_add(&joined, strings.items[i]);
	}
	return joined.bytes;
}

struct strings strings_from(struct strings strings, size_t first)
{
	if (first >= strings.count)
		return (struct strings){0};
	return (struct strings){strings.items + first, strings.count - first};
}

bool strings_contain(struct strings strings, const char *text)
{
	FOR_EACH (item, strings)
		if (text_equal(*item, text))
			return true;
	return false;
}

void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t size)
{
	buffer_reserve(buffer, size);
	if (size)
		memcpy(buffer->bytes + buffer->length, bytes, size);
	buffer->length += size;
	buffer->bytes[buffer->length] = '\0';
}

void buffer_add(struct buffer *buffer, const char *text)
{
	buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add_formatted(buffer, format, args);
	va_end(args);
}

const char *buffer_text(const struct buffer *buffer)
{
	return buffer->bytes ? buffer->bytes : "";
}
