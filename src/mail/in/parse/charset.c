#include "mail/in/parse/charset.h"

#include <string.h>

#include "mail/in/parse/pattern.h"

/* How many characters outside ASCII are enough to judge a reading by. */
#define MAX_JUDGED 2000
/* By how much a guess must beat the label. */
#define LABEL_MARGIN 5

/* In order of preference between equals. */
static const char *const guesses[] = {"windows-1252", "iso-8859-2", "windows-1250", "windows-1251",
				      "koi8-u"};

/* The labels that clients put on text in some other charset. Any other label is believed. */
static struct pattern doubtful_label = {"^(utf-?8|(us-)?ascii|iso.?8859.(1|2|15)|latin.?[12]|"
					"(windows|cp)-?125[012]|koi8.*)$"};

static const char *convert(struct arena *arena, const char *bytes, size_t size, const char *charset)
{
	gsize length = 0, used = 0;
	/* Asking how much was used forgives a last character that was cut in half. */
	char *text = g_convert(bytes, size, "UTF-8", charset, &used, &length, NULL);

	return text ? text_clean(arena, arena_adopt(arena, text, g_free), length) : NULL;
}

/* Other charsets hardly ever form a valid sequence, so UTF-8 with a few flaws is still known. */
static bool is_mostly_utf8(const char *bytes, size_t size)
{
	size_t sequences = 0, flaws = 0;

	for (size_t i = 0; i < size; i++) {
		if (!(bytes[i] & 0x80))
			continue;
		if (g_unichar_validate(g_utf8_get_char_validated(bytes + i, size - i))) {
			sequences++;
			i = g_utf8_next_char(bytes + i) - bytes - 1;
		} else {
			flaws++;
		}
	}
	return sequences >= 2 * flaws;
}

static bool is_among(gunichar character, const char *characters)
{
	return character && g_utf8_strchr(characters, -1, character);
}

static bool is_cyrillic(gunichar character)
{
	return g_unichar_get_script(character) == G_UNICODE_SCRIPT_CYRILLIC;
}

/* How natural a character outside ASCII looks between its neighbours. */
static int character_score(gunichar before, gunichar character, gunichar after)
{
	bool after_letter = g_unichar_isalpha(before), before_letter = g_unichar_isalpha(after);

	if (is_among(character, "\u00a0’–—…"))
		return 1;
	if (is_among(character, "«»“”„‘¿¡°€£№"))
		return after_letter && before_letter ? -3 : 0;
	if (!g_unichar_isalpha(character))
		return after_letter || before_letter ? -3 : -1;
	if ((after_letter && is_cyrillic(before) != is_cyrillic(character)) ||
	    (before_letter && is_cyrillic(after) != is_cyrillic(character)) ||
	    (g_unichar_islower(before) && g_unichar_isupper(character)))
		return -3;
	if (!after_letter && !before_letter)
		return 0;
	if (is_cyrillic(character))
		return (is_among(g_unichar_tolower(character), "оеаинтсрвлі") ? 2 : 0) +
		       g_unichar_islower(character);
	/* Latin letters with accents come singly or in pairs. */
	if ((before > 0x7f || !after_letter) && (after > 0x7f || !before_letter))
		return -1;
	return is_among(character, "šľĽŠ") ? 1 : 2;
}

static int score(const char *text)
{
	gunichar before = ' ';
	int total = 0;

	for (size_t judged = 0; *text && judged < MAX_JUDGED; text = g_utf8_next_char(text)) {
		gunichar character = g_utf8_get_char(text);

		if (character > 0x7f) {
			total += character_score(before, character,
						 g_utf8_get_char(g_utf8_next_char(text)));
			judged++;
		}
		before = character;
	}
	return total;
}

static bool has_c1_bytes(const char *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		if ((bytes[i] & 0xe0) == 0x80)
			return true;
	return false;
}

/* In ISO 8859 the bytes from 0x80 to 0x9f are controls, which no one types. */
static const char *read_as(struct arena *arena, const char *bytes, size_t size, const char *charset)
{
	if (strstr(charset, "8859") && has_c1_bytes(bytes, size))
		return NULL;
	return convert(arena, bytes, size, charset);
}

static const char *likeliest(struct arena *arena, const char *bytes, size_t size,
			     const char *labelled)
{
	const char *best = labelled;
	int to_beat = labelled ? score(labelled) : INT_MIN;

	if (labelled && to_beat >= 0)
		to_beat += to_beat / 2 + LABEL_MARGIN;
	for (size_t i = 0; i < COUNT_OF(guesses); i++) {
		const char *text = read_as(arena, bytes, size, guesses[i]);

		if (text && score(text) > to_beat) {
			best = text;
			to_beat = score(text);
		}
	}
	return best;
}

/* Charsets that announce themselves, and whose bytes can pass for UTF-8. */
static const char *evident_charset(const char *bytes, size_t size, const char *label)
{
	static struct pattern not_ascii_based = {"^(utf-?(7|16|32)|ucs|iso-?2022|hz)"};

	if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
		return "utf-16";
	if (pattern_in(&not_ascii_based, label))
		return label;
	return memmem(bytes, size, "\033$B", 3) ? "iso-2022-jp" : NULL;
}

const char *charset_decode(struct arena *arena, const char *bytes, size_t size, const char *label)
{
	if (size == 0)
		return "";
	if (label && (!*label || !g_str_is_ascii(label)))
		label = NULL;

	const char *evident = evident_charset(bytes, size, label);
	const char *text = evident ? convert(arena, bytes, size, evident) : NULL;

	if (text)
		return text;
	if (g_utf8_validate_len(bytes, size, NULL))
		return text_clean(arena, bytes, size);
	text = label ? read_as(arena, bytes, size, label) : NULL;
	if (text && !pattern_in(&doubtful_label, label))
		return text;
	if (is_mostly_utf8(bytes, size))
		return text_clean(arena, bytes, size);
	/* Read as UTF-8 or ASCII, the text can only have lost its last bytes. */
	text = likeliest(arena, bytes, size, text && !g_str_is_ascii(text) ? text : NULL);
	return text ? text : text_clean(arena, bytes, size);
}
