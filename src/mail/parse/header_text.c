#include "mail/parse/header_text.h"

#include <gmime/gmime.h>
#include <string.h>

#include "files/charset.h"
#include "mail/parse/pattern.h"

#define ENCODED_WORD "=\\?([^?*\\s]++)[^?\\s]*+\\?([bq])\\?([^?]*+)\\?="

static void add_payload(struct buffer *bytes, bool is_base64, char *payload)
{
	GMimeEncoding decoder;

	g_mime_encoding_init_decode(&decoder, is_base64 ? GMIME_CONTENT_ENCODING_BASE64
							: GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
	/* Some clients leave the padding out. */
	payload = is_base64 ? text_format(bytes->arena, "%s==", payload)
			    : g_strdelimit(payload, "_", ' ');

	char *decoded =
		arena_alloc(bytes->arena, g_mime_encoding_outlen(&decoder, strlen(payload)));

	buffer_add_bytes(bytes, decoded,
			 g_mime_encoding_flush(&decoder, payload, strlen(payload), decoded));
}

const char *header_text(struct arena *arena, const char *value)
{
	g_auto(GStrv) pieces =
		g_regex_split_simple(ENCODED_WORD, value, G_REGEX_CASELESS | G_REGEX_RAW, 0);
	struct buffer text = {arena}, bytes = {arena};

	buffer_add(&text, *pieces ? *pieces : "");
	/* After the opening text, each word gives its charset, encoding, payload and following
	 * text. */
	for (char **word = pieces + (*pieces != NULL); *word; word += 4) {
		bool has_neighbour = word[4] && !word[3][strspn(word[3], " ")];

		add_payload(&bytes, g_ascii_tolower(*word[1]) == 'b', word[2]);
		/* Clients cut a character in two between words. */
		if (has_neighbour && g_ascii_strcasecmp(word[0], word[4]) == 0)
			continue;
		buffer_add(&text, charset_decode(arena, bytes.bytes, bytes.length, word[0]));
		buffer_add(&text, has_neighbour ? "" : word[3]);
		bytes.length = 0;
	}
	return buffer_text(&text);
}

const char *header_encoded_file_name(struct arena *arena, const char *value)
{
	static struct pattern words = {"name=\"?([^\";]*=\\?[^\";]*)"};
	static struct pattern charset = {"name\\*(?:0\\*)?=\"?([^';]*)'"};
	static struct pattern piece = {"name\\*(?:\\d+\\*?)?=\"?(?:[^';]*'[^';]*')?([^\";\\s]*)"};
	const char *label = pattern_group(arena, &charset, value);
	const char *encoded = pattern_group(arena, &words, value);

	if (!label)
		return encoded ? header_text(arena, encoded) : NULL;

	g_autofree char *bytes = g_uri_unescape_string(
		strings_join(arena, pattern_groups(arena, &piece, value), ""), NULL);

	return bytes ? charset_decode(arena, bytes, strlen(bytes), label) : NULL;
}
