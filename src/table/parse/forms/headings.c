#include "table/parse/forms/headings.h"

#include <glib.h>
#include <string.h>

#define LONGEST_HEADING 12

#define HARMLESS_WORDS                                                                             \
	(WORD_FILLER | WORD_SELF | WORD_ARTICLE | WORD_LINK | WORD_FROM | WORD_COURTESY |          \
	 WORD_JOINER | WORD_PREDICATE | WORD_ALSO)

static bool starts_order(struct matcher *matcher, struct pieces pieces)
{
	struct form_match match = match_longest(matcher, pieces, NULL, true);

	return match.length || (match.reach > 1 && !pieces.items->kinds);
}

bool is_heading_word(const char *word)
{
	for (const struct language *language = languages; language->code; language++)
		if (strings_contain(lexicon_spelling(language, "headings"), word))
			return true;
	return false;
}

size_t heading_length(struct matcher *matcher, struct pieces pieces)
{
	struct arena *arena = matcher->arena;
	const struct vocabulary *vocabulary = matcher->vocabulary;
	size_t length = 0, unknown = 0;
	bool has_sign = false, is_value;

	for (; length < pieces.count && !starts_order(matcher, pieces_from(pieces, length));
	     length++) {
		const struct piece *piece = &pieces.items[length];
		seat_t seat = piece->number ? 0 : vocabulary_seat(arena, vocabulary, piece->text);

		if (length && piece->gap == GAP_COLON && has_sign)
			break;
		match_phrase(matcher, pieces_from(pieces, length), &is_value);
		if (length == LONGEST_HEADING)
			return 0;
		if ((seat && seat == vocabulary->seat) || is_heading_word(piece->text) ||
		    (strpbrk(piece->text, "0123456789") && !is_value))
			has_sign = true;
		else if (is_value || (seat && !piece->kinds) ||
			 (piece->kinds && !piece_is_only(piece, HARMLESS_WORDS)))
			return 0;
		else
			unknown += !piece->kinds && !piece->is_mark;
	}
	if (!has_sign)
		return 0;

	/* One unknown word may be the game's name, but only a colon tells that from chat. */
	const char *after = pieces.items[length - 1].end;

	return unknown <= (after[strspn(after, " )*")] == ':') ? length : 0;
}
