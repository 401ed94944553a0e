#include "model/mail_markers.h"

#include <glib.h>
#include <string.h>

/* Of a shown mark, a hidden one and an API token. */
#define FIRST_BYTES_OF_MARKS "[\xe2t"

static const char *first_of(const char *text, const char *shown, const char *hidden)
{
	const char *one = strcasestr(text, shown), *other = strstr(text, hidden);

	return !one || (other && other < one) ? other : one;
}

const char *mark_find_opening(const char *text)
{
	return first_of(text, MARK_OPEN, MARK_HIDDEN_OPEN);
}

const char *mark_find_closing(const char *text)
{
	return first_of(text, MARK_CLOSE, MARK_HIDDEN_CLOSE);
}

size_t mark_length(const char *text)
{
	static const char *const marks[] = {
		MARK_OPEN, MARK_CLOSE, MARK_HIDDEN_OPEN, MARK_HIDDEN_CLOSE,
		/* Armour: nobody may plant a false proof in a mail to someone else. */
		"[[server:", "[[head:", "[[receipt:", "[[seed:", "[[salt:", "[[script:",
		"[[signed:"};

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (g_ascii_strncasecmp(text, marks[i], strlen(marks[i])) == 0)
			return strlen(marks[i]);
	return 0;
}

/* A key's mark goes whole, with a key or with the ellipsis that has taken its place. */
static size_t key_mark_length(const char *text)
{
	if (g_ascii_strncasecmp(text, MARK_KEY_OPEN, strlen(MARK_KEY_OPEN)) != 0)
		return 0;

	const char *end = text + strlen(MARK_KEY_OPEN);

	end += strspn(end, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
	end += text_starts(end, "…") ? strlen("…") : 0;
	return end - text + (text_starts(end, MARK_KEY_CLOSE) ? strlen(MARK_KEY_CLOSE) : 0);
}

static size_t api_token_length(const char *text)
{
	if (!text_starts(text, API_TOKEN_PREFIX))
		return 0;

	size_t digits = strspn(text + strlen(API_TOKEN_PREFIX), G_CSET_DIGITS "abcdef");

	return digits >= API_TOKEN_BYTES ? strlen(API_TOKEN_PREFIX) + digits : 0;
}

const char *marks_scrub(struct arena *arena, const char *text)
{
	struct buffer scrubbed = {arena};

	while (*text) {
		size_t plain = strcspn(text, FIRST_BYTES_OF_MARKS);

		buffer_add_bytes(&scrubbed, text, plain);
		text += plain;
		if (!*text)
			break;

		/* No two of them start alike. */
		size_t ours = mark_length(text) + key_mark_length(text) + api_token_length(text);

		/* The ellipsis keeps the two sides from joining into a new mark. */
		if (ours)
			buffer_add(&scrubbed, "…");
		else
			buffer_add_bytes(&scrubbed, text, 1);
		text += MAX(ours, 1);
	}
	return buffer_text(&scrubbed);
}

const char *message_id_token(struct arena *arena, const char *message_id)
{
	if (!message_id || !text_starts(message_id, MARK_MESSAGE_ID))
		return NULL;
	return strrchr(text_slice(arena, message_id, strcspn(message_id, "@")), '.') + 1;
}
