#include "table/parse/talk/addressees.h"

#include <glib.h>
#include <string.h>

#include "table/parse/talk/plain_words.h"
#include "table/parse/translate.h"

#define WORDS_IN_AN_ADDRESS 4
#define SHORTEST_MISTYPED_NICK 3

static bool is_near_nick(struct arena *arena, const struct vocabulary *vocabulary, const char *word)
{
	if (vocabulary_seat(arena, vocabulary, word))
		return true;
	FOR_EACH (nick, vocabulary->nicks)
		if (g_utf8_strlen(word, -1) >= SHORTEST_MISTYPED_NICK &&
		    !is_everyday_word(arena, word) &&
		    text_distance(text_fold(arena, *nick), text_fold(arena, word)) <= 1)
			return true;
	return false;
}

/* The single words between the commas of a list, or none if it is no such list. */
static struct strings names_in_list(struct arena *arena, const char *list)
{
	struct strings pieces =
		text_split(arena, g_strdelimit(text_lower(arena, list), "&+/", ','), ',');
	struct strings names = {0};

	FOR_EACH (piece, pieces) {
		struct strings words = text_words(arena, *piece);
		bool is_parted = true;

		FOR_EACH (word, words) {
			bool joins = word_is_listed(arena, "talk.words.and", *word);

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
	struct strings names = typed[head] ? names_in_list(arena, text_slice(arena, typed, head))
					   : (struct strings){0};
	size_t known = 0;

	/* A mistyped name among them is refused, and not taken for the text's first word. */
	FOR_EACH (name, names)
		known += is_near_nick(arena, vocabulary, *name);
	*text = command->text;
	if (known < 2) {
		names = (struct strings){0};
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
			 !spells_command(arena, *word, "say"))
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
		words.count > 2 && word_is_in_any_language(arena, "talk.words.for", second)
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
		if (word_is_in_any_language(arena, "draft.words.unsigned", *word) ||
		    spells_command(arena, *word, "unsigned"))
			asks_for_it = true;
		else if (!word_is_in_any_language(arena, "draft.words.idle", *word) &&
			 !word_is_in_any_language(arena, "talk.words.post", *word))
			return NULL;
	}
	return asks_for_it && text[head] && text[head + 1] ? text_trim(arena, text + head + 1)
							   : NULL;
}
