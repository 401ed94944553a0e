#include "table/parse/talk/addressees.h"

#include <glib.h>
#include <string.h>

#include "table/parse/talk/plain_words.h"
#include "table/parse/translate.h"
#include "table/parse/typed.h"

#define WORDS_IN_AN_ADDRESS 4
#define SHORTEST_MISTYPED_NICK 3

static bool is_near_nick(struct arena *arena, const struct vocabulary *vocabulary, const char *word)
{
	if (vocabulary_seat(arena, vocabulary, word))
		return true;
	if (g_utf8_strlen(word, -1) < SHORTEST_MISTYPED_NICK || is_everyday_word(arena, word))
		return false;
	FOR_EACH (nick, vocabulary->nicks)
		if (text_distance(text_fold(arena, *nick), text_fold(arena, word)) <= 1)
			return true;
	FOR_EACH (name, vocabulary->seat_spellings)
		if (text_distance(name->folded, text_fold(arena, word)) <= 1)
			return true;
	return false;
}

/* As in "seat 3". */
static bool is_word_for_seat(struct arena *arena, const struct vocabulary *vocabulary,
			     const char *word)
{
	return word_is_in_any_language(arena, "talk.words.seat", text_fold(arena, word)) &&
	       !vocabulary_seat(arena, vocabulary, word);
}

/* The single words between the commas of a list, or none if it is no such list. */
static struct strings names_in_list(struct arena *arena, const struct vocabulary *vocabulary,
				    const char *list)
{
	struct strings pieces =
		text_split(arena, g_strdelimit(text_lower(arena, list), "&+/", ','), ',');
	struct strings names = {0};

	FOR_EACH (piece, pieces) {
		struct strings words = text_words(arena, *piece);
		bool is_parted = true;

		FOR_EACH (word, words) {
			bool joins = word_is_listed(arena, "talk.words.and", *word);

			if (is_parted && is_word_for_seat(arena, vocabulary, *word))
				continue;
			if (!joins && !is_parted)
				return (struct strings){0};
			if (!joins)
				PUSH(arena, names, *word);
			is_parted = joins;
		}
	}
	return names;
}

struct strings addressees_of_tell(struct arena *arena, const struct vocabulary *vocabulary,
				  const struct command *command, const char **text)
{
	const char *typed = strings_join(arena, command->typed_words, " ");
	const char *first = command->words.count ? command->words.items[0] : "";
	size_t head = strcspn(typed, ":");
	struct strings names =
		typed[head] ? names_in_list(arena, vocabulary, text_slice(arena, typed, head))
			    : (struct strings){0};
	size_t known = 0;

	/* A mistyped name among them is refused, and not taken for the text's first word. */
	FOR_EACH (name, names)
		known += is_near_nick(arena, vocabulary, *name);
	*text = command->text;
	if (known < 2) {
		names = (struct strings){0};
		if (command->words.count > 1 && is_word_for_seat(arena, vocabulary, first)) {
			first = command->words.items[1];
			*text = text_trim(arena, typed_after_word(*text));
		}
		PUSH(arena, names, text_slice(arena, first, strcspn(first, ":")));
	} else if (head > strcspn(typed, " ") && strchr(*text, ':')) {
		*text = text_trim(arena, strchr(*text, ':') + 1);
	}
	return names;
}

static bool has_only_letters_of(const char *word, const char *other)
{
	for (; *word; word = g_utf8_next_char(word))
		if (!g_utf8_strchr(other, -1, g_utf8_get_char(word)))
			return false;
	return true;
}

/* Letters swapped or doubled, as in "tema" and "tel". Other slips make words, as "well" is. */
static bool spells_command(struct arena *arena, const char *word, const char *command)
{
	struct strings spellings =
		words_in_every_language(arena, text_format(arena, COMMAND_SCOPE ".%s", command));

	FOR_EACH (right, spellings)
		if (has_only_letters_of(word, *right) && has_only_letters_of(*right, word) &&
		    text_distance(word, *right) <= 1)
			return true;
	return false;
}

static bool asks_for_no_name(struct arena *arena, const char *word)
{
	return word_is_in_any_language(arena, "draft.words.unsigned", word) ||
	       spells_command(arena, word, "unsigned");
}

static bool only_links(struct arena *arena, const char *word)
{
	static const char *const lists[] = {
		"talk.words.for",  "talk.words.and",    "talk.words.privately", "talk.words.post",
		"talk.words.seat", "talk.words.letter", "draft.words.idle"};

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		if (word_is_in_any_language(arena, lists[i], word))
			return true;
	return spells_command(arena, word, "tell");
}

struct strings addressees_of_unsigned(struct arena *arena, const struct vocabulary *vocabulary,
				      const struct command *command, const char **text)
{
	bool is_tell = command->spec->traits & TAKES_SEAT, is_unsigned = !is_tell,
	     has_link = is_tell;
	const char *first =
		is_tell && command->typed_words.count ? command->typed_words.items[0] : "";
	const char *whole = text_format(
		arena, "%s %s",
		text_slice(arena, first, strcspn(first, ":") + (strchr(first, ':') != NULL)),
		command->text);
	size_t head = strcspn(whole, ":\n");
	struct strings words = text_words(
			       arena,
			       g_strdelimit(text_lower(arena, text_slice(arena, whole, head)),
					    ",&+/()[]", ' ')),
		       names = {0}, none = {0};
	size_t known = 0;

	FOR_EACH (word, words) {
		const char *folded = text_fold(arena, *word);

		if (vocabulary_seat(arena, vocabulary, *word) ||
		    !(asks_for_no_name(arena, folded) || only_links(arena, folded))) {
			known += is_near_nick(arena, vocabulary, *word);
			PUSH(arena, names, *word);
			continue;
		}
		is_unsigned |= asks_for_no_name(arena, folded);
		has_link |=
			!names.count && (word_is_in_any_language(arena, "talk.words.for", folded) ||
					 spells_command(arena, folded, "tell"));
	}
	if (!is_unsigned || !names.count)
		return none;
	/* A name that is unknown among known ones is refused, and not printed in the newspaper. */
	if (whole[head] == ':' &&
	    (known == names.count || (has_link && 2 * known >= names.count))) {
		*text = text_trim(arena, whole + head + 1);
		return names;
	}
	/* With no colon it is unclear where the text starts, so it has none and is refused. */
	if (has_link && is_near_nick(arena, vocabulary, names.items[0]) &&
	    (!is_tell ||
	     (words.count > 1 && (asks_for_no_name(arena, text_fold(arena, words.items[0])) ||
				  asks_for_no_name(arena, text_fold(arena, words.items[1])))))) {
		*text = NULL;
		return names;
	}
	return none;
}

static bool names_channel(struct arena *arena, struct strings channels, const char *word)
{
	FOR_EACH (channel, channels)
		if (text_equal(text_fold(arena, *channel), word))
			return true;
	return false;
}

bool names_team(struct arena *arena, struct strings channels, const char *word)
{
	return word_is_in_any_language(arena, "draft.words.team", word) ||
	       names_channel(arena, channels, word);
}

static bool names_group(struct arena *arena, struct strings channels, const char *word)
{
	return names_team(arena, channels, word) ||
	       word_is_in_any_language(arena, "draft.words.master", word);
}

/* "Wolves:", "[private]", "To Bob:" and "(team only)", but not "Bob:". */
static bool is_label_for_a_few(const struct reader_state *state, struct strings channels,
			       struct strings label)
{
	struct arena *arena = state->arena;
	bool has_link = false, has_seat = false, is_private = false;

	FOR_EACH (word, label) {
		if (names_group(arena, channels, *word) ||
		    word_is_in_any_language(arena, "talk.words.privately", *word))
			is_private = true;
		else if (word_is_in_any_language(arena, "talk.words.for", *word) ||
			 spells_command(arena, *word, "tell"))
			has_link = true;
		else if (is_near_nick(arena, state->vocabulary, *word))
			has_seat = true;
		else if (!word_is_in_any_language(arena, "draft.words.idle", *word) &&
			 !spells_command(arena, *word, "say") && !word_leads_to_seat(arena, *word))
			return false;
	}
	return is_private || (has_link && has_seat);
}

bool opening_addresses_a_few(const struct reader_state *state, struct strings channels,
			     const char *text)
{
	struct arena *arena = state->arena;
	struct strings words = plain_words_and_names(arena, channels, text, WORDS_IN_AN_ADDRESS);
	size_t head = strcspn(text, ":)]");
	struct strings label = plain_words_and_names(arena, channels,
						     text_slice(arena, text, text[head] ? head : 0),
						     WORDS_IN_AN_ADDRESS + 1);

	if (label.count <= WORDS_IN_AN_ADDRESS && is_label_for_a_few(state, channels, label))
		return true;
	if (words.count < 2)
		return false;

	const char *verb = words.items[0], *second = words.items[1];
	const char *object =
		words.count > 2 && (word_is_in_any_language(arena, "talk.words.for", second) ||
				    word_leads_to_seat(arena, second))
			? words.items[2]
			: second;

	if (names_channel(arena, channels, verb))
		return text_starts(text_fold(arena, text), text_format(arena, "%s,", verb));
	/* "Team, listen" rallies the table, and "gm all" wishes it a good morning. */
	if (spells_command(arena, verb, "team"))
		return text[strcspn(text, " ,!")] == ' ' || !text[strcspn(text, " ,!")];
	if (spells_command(arena, verb, "gm"))
		return !word_is_in_any_language(arena, "draft.words.table", second);
	return (spells_command(arena, verb, "tell") ||
		word_is_in_any_language(arena, "talk.words.privately", verb)) &&
	       (is_near_nick(arena, state->vocabulary, object) ||
		names_group(arena, channels, object));
}

const char *after_unsigned_label(struct arena *arena, const char *text)
{
	size_t head = strcspn(text, ":,)]\n");
	struct strings label =
		plain_words(arena, text_slice(arena, text, head), WORDS_IN_AN_ADDRESS + 1);
	bool asks_for_it = false;

	FOR_EACH (word, label) {
		if (asks_for_no_name(arena, *word))
			asks_for_it = true;
		else if (!word_is_in_any_language(arena, "draft.words.idle", *word) &&
			 !word_is_in_any_language(arena, "talk.words.post", *word))
			return NULL;
	}
	return asks_for_it && text[head] && text[head + 1] ? text_trim(arena, text + head + 1)
							   : NULL;
}
