#include "games/kit/orders.h"

#include <glib.h>
#include <string.h>

#include "games/api/free_text.h"

static bool is_one_of(gunichar character, const char *set)
{
	return character && g_utf8_strchr(set, -1, character);
}

const char *orders_skip_spaces(const char *text)
{
	while (g_unichar_isspace(g_utf8_get_char(text)))
		text = g_utf8_next_char(text);
	return text;
}

const char *orders_skip_bullet(const char *line)
{
	const char *start = orders_skip_spaces(line), *after = start + strspn(start, "0123456789");

	if (is_one_of(g_utf8_get_char(start), "-*+•·‣◦▪–—"))
		return orders_skip_spaces(g_utf8_next_char(start));
	if (after > start && (*after == '.' || *after == ')') &&
	    orders_skip_spaces(after + 1) > after + 1)
		return orders_skip_spaces(after + 1);
	return start;
}

static bool is_letter_at(const char *at)
{
	return at && g_unichar_isalpha(g_utf8_get_char(at));
}

/* On a Russian keyboard, the letter of a cell such as "e2" or "1c" comes out as its look-alike. */
static const char *with_latin_cells(struct arena *arena, const char *text)
{
	static const char cyrillic[] = "авсенікмј", latin[] = "abcehikmj";
	char *plain = arena_alloc(arena, strlen(text) + 1), *end = plain;

	for (const char *at = text, *before = NULL; *at; before = at, at = g_utf8_next_char(at)) {
		const char *twin =
			*at & 0x80 ? g_utf8_strchr(cyrillic, -1, g_utf8_get_char(at)) : NULL;
		const char *after = g_utf8_next_char(at);

		if (twin && !is_letter_at(before) && !is_letter_at(after) &&
		    (g_ascii_isdigit(*after) || (before && g_ascii_isdigit(*before))))
			*end++ = latin[g_utf8_pointer_to_offset(cyrillic, twin)];
		else
			end += g_unichar_to_utf8(g_utf8_get_char(at), end);
	}
	return plain;
}

static const char *even_out(struct arena *arena, const char *typed)
{
	char *plain = arena_alloc(arena, strlen(typed) + 1), *end = plain;

	for (const char *at = typed; *at; at = g_utf8_next_char(at)) {
		gunichar character = g_utf8_get_char(at);

		if (g_ascii_isalnum(*at) || *at == ' ')
			*end++ = *at;
		else if (g_unichar_isspace(character) || is_one_of(character, ",\"'`*“”„‘’«»"))
			*end++ = ' ';
		else if (g_unichar_type(character) == G_UNICODE_DASH_PUNCTUATION ||
			 is_one_of(character, "−"))
			*end++ = '-';
		else if (g_unichar_type(character) != G_UNICODE_FORMAT)
			end += g_unichar_to_utf8(character, end);
	}
	while (end > plain && strchr(" .!", end[-1]))
		*--end = '\0';
	return strings_join(
		arena, text_words(arena, with_latin_cells(arena, text_lower(arena, plain))), " ");
}

struct strings orders_split(struct arena *arena, const char *line)
{
	const char *valid = text_clean(arena, line, strlen(line));
	struct strings pieces = text_split(arena, orders_skip_bullet(valid), ';'), orders = {0};

	FOR_EACH (piece, pieces) {
		const char *order = even_out(arena, *piece);

		if (*order)
			PUSH(arena, orders, order);
	}
	return orders;
}

const char *orders_add_text(struct arena *arena, const char *order, const char *text)
{
	return text_trim(arena,
			 text_format(arena, "%s: %s", order, free_text_in_one_line(arena, text)));
}

static bool takes_text(struct arena *arena, const struct game_views *views, const char *order)
{
	struct strings words = text_words(arena, order);
	size_t first = words.count > 1 && text_equal(words.items[0], "also");
	const struct order_word *word = order_word_find(views, words.items[first]);

	return word && word->takes_text;
}

struct strings orders_read(struct arena *arena, const struct game_views *views, const char *line)
{
	const char *valid = text_clean(arena, line, strlen(line));

	for (const char *colon = valid; (colon = strchr(colon, ':')); colon++) {
		struct strings orders =
			orders_split(arena, text_slice(arena, valid, colon - valid));
		const char **last = orders.count ? &orders.items[orders.count - 1] : NULL;

		if (last && takes_text(arena, views, *last)) {
			*last = orders_add_text(arena, *last, colon + 1);
			return orders;
		}
		if (!(colon = strchr(colon, ';')))
			break;
	}
	return orders_split(arena, valid);
}

bool words_take(struct strings *words, const char *word)
{
	if (!words->count || !text_equal(words->items[0], word))
		return false;
	*words = strings_from(*words, 1);
	return true;
}

bool words_take_number(struct strings *words, int least, int most, int *number)
{
	int64_t wide;

	if (!words->count || !text_number(words->items[0], least, most, &wide))
		return false;
	*words = strings_from(*words, 1);
	*number = (int)wide;
	return true;
}
