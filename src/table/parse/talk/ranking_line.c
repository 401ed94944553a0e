#include "table/parse/talk/ranking_line.h"

#include <glib.h>
#include <string.h>

#include "table/parse/talk/plain_words.h"
#include "table/parse/typed.h"

#define MOST_LEADING_WORDS 4
#define SHORTEST_ABBREVIATION 3
/* It bounds the search in a long line, and the words that are looked up. */
#define MOST_WORDS_BEFORE 12
#define MOST_WORDS 400

static bool is_listed(struct arena *arena, const char *list, const char *word)
{
	return word_is_in_any_language(arena, list, word);
}

static seat_t seat_abbreviated(struct seat_spellings spellings, const char *word)
{
	seat_t found = 0;

	if (g_utf8_strlen(word, -1) < SHORTEST_ABBREVIATION)
		return 0;
	FOR_EACH (name, spellings) {
		if (name->seat == found || !text_starts(name->folded, word))
			continue;
		if (found)
			return 0;
		found = name->seat;
	}
	return found;
}

/* Fails unless each letter starts a name in the language. One that starts several is seat 0. */
static bool read_initials_in(struct arena *arena, struct seat_spellings spellings,
			     const struct language *language, const char *word,
			     struct ranking *seats)
{
	*seats = (struct ranking){0};
	for (const char *at = word; *at; at = g_utf8_next_char(at)) {
		seat_t seat = 0;
		int count = 0;

		FOR_EACH (name, spellings) {
			if (name->language == language &&
			    g_utf8_get_char(name->folded) == g_utf8_get_char(at)) {
				seat = name->seat;
				count++;
			}
		}
		if (!count)
			return false;
		PUSH(arena, *seats, count == 1 ? seat : 0);
	}
	return true;
}

/* Letters mean different seats in different languages, so the writer's own comes first. */
static struct ranking read_initials(struct arena *arena, struct seat_spellings spellings,
				    const char *letters)
{
	struct ranking seats;

	if (read_initials_in(arena, spellings, language_in_use(), letters, &seats))
		return seats;
	for (const struct language *language = languages; language->code; language++)
		if (read_initials_in(arena, spellings, language, letters, &seats))
			return seats;
	return (struct ranking){0};
}

static bool is_number(const char *word)
{
	return g_ascii_isdigit(*word);
}

/* Without the words between the seats. Beside names, as in "1. France", a number only counts. */
static struct strings words_of_ranking(struct arena *arena, struct seat_spellings spellings,
				       const char *text)
{
	struct strings words = plain_words(arena, text, MOST_WORDS), names = {0}, numbers = {0};
	bool are_letters = true;

	FOR_EACH (word, words)
		are_letters &= g_utf8_strlen(*word, -1) == 1 && !is_number(*word);
	if (are_letters)
		return text_words(arena, strings_join(arena, words, ""));
	FOR_EACH (word, words) {
		struct strings *kind = is_number(*word) ? &numbers : &names;

		if (seat_called(arena, spellings, *word) ||
		    !is_listed(arena, "prefer.words.between", *word))
			PUSH(arena, *kind, *word);
	}
	return names.count ? names : numbers;
}

static seat_t seat_of(struct arena *arena, struct seat_spellings spellings, const char *word)
{
	seat_t seat = seat_called(arena, spellings, word);
	int64_t number;

	FOR_EACH (name, spellings)
		if (text_number(word, name->seat, name->seat, &number))
			return name->seat;
	return seat ? seat : seat_abbreviated(spellings, word);
}

static const struct message *about(struct arena *arena, const char *id, const char *word)
{
	return MESSAGE(arena, id, ARG_TEXT("word", typed_quote(arena, word)));
}

static const struct message *read_seats(struct arena *arena, struct seat_spellings spellings,
					struct strings words, struct ranking *ranking)
{
	const char *first = words.items[0];

	if (words.count == 1 && !seat_called(arena, spellings, first)) {
		if (is_listed(arena, "prefer.words.none", first))
			return NULL;
		*ranking = read_initials(arena, spellings, first);
		if (ranking->count && seat_abbreviated(spellings, first))
			return about(arena, "prefer.name-or-initials", first);
		FOR_EACH (seat, *ranking)
			if (!*seat)
				return about(arena, "prefer.shared-initial", first);
		if (ranking->count)
			return NULL;
	}
	FOR_EACH (word, words) {
		if (!seat_of(arena, spellings, *word))
			return about(arena, "prefer.unknown", *word);
		PUSH(arena, *ranking, seat_of(arena, spellings, *word));
	}
	return NULL;
}

const struct message *ranking_parse(struct arena *arena, struct seat_spellings spellings,
				    const char *text, struct ranking *ranking)
{
	struct strings words = words_of_ranking(arena, spellings, text);
	audience_t named = {0};

	*ranking = (struct ranking){0};
	if (!words.count)
		return about(arena, "prefer.unknown", text);

	const struct message *wrong = read_seats(arena, spellings, words, ranking);

	if (wrong)
		return wrong;
	FOR_EACH (seat, *ranking) {
		if (audience_has(named, *seat))
			return MESSAGE(arena, "prefer.twice");
		audience_add(&named, *seat);
	}
	return NULL;
}

bool ranking_goes_on(struct arena *arena, struct seat_spellings spellings, const char *text)
{
	struct strings words = words_of_ranking(arena, spellings, text);

	FOR_EACH (word, words)
		if (!seat_of(arena, spellings, *word))
			return false;
	return words.count > 0;
}

static bool starts_with_seat(struct arena *arena, struct seat_spellings spellings, const char *text)
{
	struct strings words = words_of_ranking(arena, spellings, text);

	return !words.count ||
	       (!is_number(words.items[0]) && seat_of(arena, spellings, words.items[0])) ||
	       (words.count == 1 && read_initials(arena, spellings, words.items[0]).count);
}

static const char *after_spaces(const char *text)
{
	return text + strspn(text, " \t");
}

const char *ranking_after_opening(struct arena *arena, struct seat_spellings spellings,
				  const char *line)
{
	const char *at = after_spaces(line);

	for (int leading = 0; *at && leading <= MOST_LEADING_WORDS; leading++) {
		size_t length = strcspn(at, " \t:");
		struct strings parts = plain_words(arena, text_slice(arena, at, length), 1);
		const char *word = parts.count ? parts.items[0] : NULL;

		at = after_spaces(at + length + (at[length] == ':'));
		if (is_listed(arena, "prefer.words.opening", word))
			return !strchr(at, '?') && (!leading || !spellings.count ||
						    starts_with_seat(arena, spellings, at))
				       ? at
				       : NULL;
		if (!is_listed(arena, "prefer.words.leading", word))
			break;
	}
	return NULL;
}

const char *ranking_within(struct arena *arena, struct seat_spellings spellings, const char *line)
{
	const char *at = after_spaces(line);

	for (int before = 0; *at && before < MOST_WORDS_BEFORE; before++) {
		const char *rest = ranking_after_opening(arena, spellings, at);

		if (rest && (!spellings.count || starts_with_seat(arena, spellings, rest)))
			return at;
		at = after_spaces(at + strcspn(at, " \t"));
	}
	return NULL;
}
