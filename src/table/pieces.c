#include "table/pieces.h"

#include <string.h>

#include "games/orders.h"
#include "table/dialect.h"

/* Longer than any order, and bounds the work of guessing at typos. */
#define LONGEST_ORDER 400

/* Whether what stands before a colon is an order that takes free text. */
static bool opens_free_text(const struct reader_state *state, const char *head)
{
	struct arena *arena = state->arena;
	struct strings even = orders_split(arena, text_shorten(arena, head, LONGEST_ORDER));
	struct strings words = text_words(
		arena, even.count ? dialect_translate(arena, state->lexicon, even.items[0]) : "");

	words = strings_from(words, words.count && text_equal(words.items[0], "also"));

	const struct order_word *word =
		words.count ? lexicon_order_word(state->lexicon, words.items[0]) : NULL;

	return word && word->takes_text &&
	       (words.count == 1 || lexicon_knows(arena, state->lexicon, words.items[1]) ||
		!is_everyday_word(arena, words.items[1]));
}

struct pieces pieces_of_line(const struct reader_state *state, const char *line)
{
	struct arena *arena = state->arena;
	struct pieces pieces = {0};

	for (const char *at = orders_skip_bullet(line); *at; at += *at == ';') {
		size_t head = strcspn(at, ";:");
		bool has_text =
			at[head] == ':' && opens_free_text(state, text_slice(arena, at, head));
		size_t length = has_text ? head : strcspn(at, ";");
		const char *typed = text_trim(arena, text_slice(arena, at, length));
		struct strings even =
			orders_split(arena, text_shorten(arena, typed, LONGEST_ORDER));
		const char *english =
			even.count ? dialect_translate(arena, state->lexicon, even.items[0]) : NULL;

		if (english)
			PUSH(arena, pieces,
			     (struct piece){typed, at, english, text_words(arena, english),
					    text_words(arena, typed),
					    has_text ? at + head + 1 : NULL});
		at += has_text ? strlen(at) : length;
	}
	return pieces;
}

bool piece_has_shape(const struct command_spec *spec, const struct piece *piece)
{
	return piece->words.count > spec->min_words && piece->words.count - 1 <= spec->max_words;
}

bool piece_is_exclaimed(const struct piece *piece)
{
	return text_ends(piece->typed, "!") || text_ends(piece->typed, ":");
}

bool word_names_seat(const struct reader_state *state, const char *word)
{
	return lexicon_seat(state->arena, state->lexicon,
			    text_slice(state->arena, word, strcspn(word, ":")));
}

const struct command_spec *piece_command(const struct reader_state *state,
					 const struct piece *piece)
{
	const char *verb = reading_first_word(state->arena, piece->even);
	const struct command_spec *spec = command_find(verb, state->who);
	const char *second = piece->words.count > 1 ? piece->words.items[1] : "";
	bool chatty = is_everyday_word(state->arena, second) && !word_names_seat(state, second);

	if (!spec || text_ends(piece->typed_words.items[0], ","))
		return NULL;
	if (spec->traits & TAKES_TEXT)
		return (spec->traits & TAKES_SEAT) && chatty ? NULL : spec;
	if (chatty || text_ends(piece->even, "?") || !text_equal(verb, piece->words.items[0]) ||
	    (spec->is_meant && !spec->is_meant(piece->words)))
		return NULL;
	/* "Stop!" and "Watch Ann" are about the game in hand, and these commands are not. */
	if ((spec->who & WHO_OUTSIDER) && spec->max_words &&
	    (word_names_seat(state, second) ||
	     (state->lexicon->views && lexicon_reserves(state->arena, state->lexicon, second))))
		return NULL;
	if ((spec->traits & NEEDS_YES) && piece_is_exclaimed(piece))
		return NULL;
	return spec->max_words || piece->words.count == 1 ? spec : NULL;
}

const char *piece_after_also(const struct piece *piece)
{
	if (!text_starts(piece->even, "also ") && !text_starts(piece->even, "also: "))
		return NULL;
	return strchr(piece->even, ' ') + 1;
}

bool piece_is_order(const struct reader_state *state, const struct piece *piece)
{
	const char *added = piece_after_also(piece);

	return piece->text ||
	       lexicon_is_order(state->arena, state->lexicon, added ? added : piece->even,
				piece_is_exclaimed(piece));
}
