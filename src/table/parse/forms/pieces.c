#include "table/parse/forms/pieces.h"

#include <glib.h>
#include <string.h>

#define ARROWS "→⇒⇨⇾➔➙➜➝➞➡⟶⟹⮕>−"
#define APOSTROPHES "'’ʼ"
/* These never matter. */
#define UNSEEN_MARKS "\"'’ʼ“”„«»‘`*_@/"

#define TELLING_KINDS                                                                              \
	(WORD_CONTRAST | WORD_REASON | WORD_INSTEAD | WORD_NEGATION | WORD_CONDITION |             \
	 WORD_PROVISO | WORD_CHOICE | WORD_ASKING | WORD_OTHERS | WORD_REPORT | WORD_TIME |        \
	 WORD_HEDGE | WORD_SUGGESTION | WORD_RETRACTION | WORD_IRONY | WORD_NO)

static bool is_one_of(const char *at, const char *set)
{
	return *at && g_utf8_strchr(set, -1, g_utf8_get_char(at));
}

static bool is_letter(const char *at)
{
	return g_unichar_isalnum(g_utf8_get_char(at));
}

/* An emoji's selector is one, and so is a soft hyphen. */
static bool has_no_width(const char *at)
{
	return !g_ascii_isprint(*at) && g_unichar_iszerowidth(g_utf8_get_char(at));
}

static bool is_dash(const char *at)
{
	return g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_DASH_PUNCTUATION ||
	       is_one_of(at, ARROWS) || (*at == '=' && at[1 + (at[1] == '=')] == '>');
}

/* "don't", "2.5" and "1,000" are one word each. */
static const char *end_of_word(const char *at)
{
	for (; *at; at = g_utf8_next_char(at))
		if (!is_letter(at) && !has_no_width(at) &&
		    !(is_one_of(at, APOSTROPHES) && is_letter(g_utf8_next_char(at))) &&
		    !(strchr(".,", *at) && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1])))
			break;
	return at;
}

static const char *folded(struct arena *arena, const char *start, const char *end)
{
	char *plain = arena_alloc(arena, end - start + 1), *last = plain;

	for (const char *at = start; at < end; at = g_utf8_next_char(at))
		if (g_ascii_isalnum(*at))
			*last++ = g_ascii_tolower(*at);
		else if (is_one_of(at, APOSTROPHES))
			*last++ = '\'';
		else if (!has_no_width(at))
			last += g_unichar_to_utf8(g_utf8_get_char(at), last);
	return g_str_is_ascii(plain) ? plain : text_fold(arena, plain);
}

/* The gap that a mark makes. One that is none of the game's opens a comment, as "#" does. */
static enum gap gap_at(const char *at, bool follows_space)
{
	if (*at == '/' && (at[1] == '/' || (follows_space && at[1] == ' ')))
		return GAP_BREAK;
	if (g_unichar_isspace(g_utf8_get_char(at)) || has_no_width(at) ||
	    is_one_of(at, UNSEEN_MARKS "()[]"))
		return GAP_NONE;
	return *at == ':' ? GAP_COLON : *at == ',' || *at == '.' ? GAP_PAUSE : GAP_BREAK;
}

static struct pieces cut(struct arena *arena, const struct order_forms *forms, const char *text)
{
	struct pieces pieces = {0};
	struct piece next = {0};
	size_t pairs = 0, depth = 0;

	for (const char *at = text, *end; *at; at = end) {
		end = is_letter(at) ? end_of_word(at) : g_utf8_next_char(at);
		while (is_dash(at) && (is_dash(end) || has_no_width(end)) && *end)
			end = g_utf8_next_char(end);
		if (*at == '(' || *at == '[')
			pairs += !depth++;
		else if ((*at == ')' || *at == ']') && depth)
			depth--;
		else if (*at == ')')
			next.gap = MAX(next.gap, GAP_PAUSE);
		/* The bars of a table's row are as good as spaces, and "a)" is a bullet. */
		if (*at == ' ' || (*at == '|' && *text == '|') ||
		    (at == text && end == at + 1 && *end == ')'))
			continue;
		next.text = is_dash(at) ? "-" : folded(arena, at, end);
		next.is_mark = !is_letter(at);
		next.is_known = !strchr(":;", *at) && order_forms_have_word(forms, next.text);
		if (next.is_mark && !next.is_known && !is_dash(at) && !strchr("<&", *at)) {
			next.gap = MAX(next.gap, gap_at(at, at > text && at[-1] == ' '));
			continue;
		}
		next.start = at;
		next.end = end;
		next.brackets = depth ? pairs : 0;
		PUSH(arena, pieces, next);
		next = (struct piece){0};
	}
	return pieces;
}

static void give_kinds(struct arena *arena, struct pieces pieces)
{
	struct strings words = {0};

	FOR_EACH (piece, pieces)
		PUSH(arena, words, piece->text);

	const struct language *language = lexicon_language(NULL, words);
	const struct lexicon *own = lexicon_of(language, NULL),
			     *english = lexicon_of(ENGLISH, NULL);

	for (size_t i = 0, length; i < pieces.count; i += length) {
		struct strings rest = strings_from(words, i);
		size_t unbroken = 1;

		while (unbroken < MIN(rest.count, MOST_WORDS_IN_PHRASE) &&
		       !pieces.items[i + unbroken].gap)
			unbroken++;
		rest.count = unbroken;

		const struct phrase *phrase = lexicon_match(own, rest, &length);

		phrase = phrase ? phrase : lexicon_match(english, rest, &length);
		for (struct piece *piece = &pieces.items[i]; piece < &pieces.items[i + length];
		     piece++) {
			piece->language = language;
			piece->kinds = phrase ? phrase->kinds : 0;
			if (!piece->text[strspn(piece->text, "0123456789")])
				piece->number = piece->text;
			else if (phrase && phrase->names.count &&
				 g_ascii_isdigit(*phrase->names.items[0]))
				piece->number = phrase->names.items[0];
		}
	}
}

static const char *with_letters(struct arena *arena, const char *word, const char *old,
				const char *new)
{
	struct buffer changed = {arena};

	for (const char *at = word; *at; at = g_utf8_next_char(at)) {
		const char *twin = g_utf8_strchr(old, -1, g_utf8_get_char(at));
		const char *letter =
			twin ? g_utf8_offset_to_pointer(new, g_utf8_pointer_to_offset(old, twin))
			     : at;

		buffer_add_bytes(&changed, letter, g_utf8_next_char(letter) - letter);
	}
	return buffer_text(&changed);
}

/* A word may have been typed with the look-alikes of another alphabet, or with an apostrophe. */
static void respell(struct arena *arena, const struct order_forms *forms, struct piece *piece)
{
	static const char cyrillic[] = "авеікмнорстух", latin[] = "abeikmhopctyx";
	const char *spaced = with_letters(arena, piece->text, "'", " ");
	const char *tries[] = {with_letters(arena, piece->text, cyrillic, latin),
			       with_letters(arena, piece->text, latin, cyrillic), spaced};
	bool goes_on;

	for (size_t i = 0; i < COUNT_OF(tries) && !piece->is_known; i++) {
		piece->is_known = order_forms_have_word(forms, tries[i]) ||
				  order_forms_phrases(forms, tries[i], &goes_on).count || goes_on;
		piece->text = piece->is_known ? tries[i] : piece->text;
	}
}

struct pieces pieces_of(struct arena *arena, const struct order_forms *forms, const char *text)
{
	struct pieces pieces = cut(arena, forms, text);

	give_kinds(arena, pieces);
	FOR_EACH (piece, pieces)
		if (piece_is_unknown(piece) &&
		    (!g_str_is_ascii(piece->text) || strchr(piece->text, '\'')))
			respell(arena, forms, piece);
	return pieces;
}

bool piece_is_only(const struct piece *piece, kinds_t kinds)
{
	return (piece->kinds & kinds) && !(piece->kinds & TELLING_KINDS);
}
