#include "proof/armour.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#define LINE_LENGTH 64

const char *armour_write(struct arena *arena, const char *content)
{
	struct strings fields = text_split(arena, content, ':');
	struct buffer text = {arena};

	FOR_EACH (field, fields) {
		size_t length = strlen(*field);

		buffer_add(&text, field == fields.items ? "[[" : ":");
		for (size_t done = 0; done < length; done += LINE_LENGTH) {
			if (length >= LINE_LENGTH)
				buffer_add(&text, "\n");
			buffer_add_bytes(&text, *field + done, MIN(length - done, LINE_LENGTH));
		}
	}
	buffer_add(&text, "]]");
	return buffer_text(&text);
}

struct strings armour_find(struct arena *arena, const char *text, const char *label)
{
	const char *opening = text_format(arena, "[[%s:", label);
	struct strings found = {0};

	while ((text = strcasestr(text, opening))) {
		struct buffer content = {arena};

		for (text += 2; *text && *text != ']' && *text != '['; text++)
			if (g_ascii_isalnum(*text) || *text == ':')
				buffer_add_bytes(&content, &(char){g_ascii_tolower(*text)}, 1);
		PUSH(arena, found, *text == ']' ? buffer_text(&content) : label);
	}
	return found;
}

const char *armour_brief(struct arena *arena, const char *armour)
{
	const char *label = text_slice(arena, armour + 2, strcspn(armour + 2, ":"));
	struct strings found = armour_find(arena, armour, label);

	if (!found.count || text_equal(label, "server"))
		return NULL;

	struct strings fields = text_split(arena, found.items[0], ':');

	fields.count -= strlen(fields.items[fields.count - 1]) == 2 * crypto_sign_BYTES;
	fields.items[fields.count - 1] =
		text_format(arena, "%.*s", BRIEF_HASH_LENGTH, fields.items[fields.count - 1]);
	return armour_write(arena, strings_join(arena, fields, ":"));
}

bool hex_read(const char *hex, void *bytes, size_t size)
{
	return hex && strlen(hex) == 2 * size &&
	       sodium_hex2bin(bytes, size, hex, 2 * size, NULL, NULL, NULL) == 0;
}
