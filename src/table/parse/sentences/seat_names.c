#include "table/parse/sentences/seat_names.h"

#include <glib.h>
#include <string.h>

#include "table/parse/sentences/lexicon.h"

#define VOWELS "aeiouyj"
#define SHORTEST_GUESSED 3
#define SHORTEST_WITH_TWO_TYPOS 6
#define LONGEST_PET_ENDING 4
#define LONGEST_NAME 100

static const char *in_latin(const struct seat_names *names, const char *word)
{
	struct buffer latin = {names->arena};

	if (g_str_is_ascii(word) || strlen(word) > LONGEST_NAME)
		return word;
	for (const char *at = word; *at; at = g_utf8_next_char(at)) {
		size_t size = g_utf8_next_char(at) - at;
		const char *other = NULL;

		FOR_EACH (letter, names->letters)
			if (!strncmp(*letter, at, size))
				other = *letter + size + 1;
		buffer_add_bytes(&latin, other ? other : at, other ? strlen(other) : size);
	}
	return buffer_text(&latin);
}

struct seat_names seat_names_of(struct arena *arena, struct strings nicks,
				struct seat_spellings spellings)
{
	struct seat_names names = {arena};

	for (const struct language *language = languages; language->code; language++) {
		struct strings letters = lexicon_spelling(language, "letters");

		FOR_EACH (letter, letters)
			PUSH(arena, names.letters, *letter);
	}
	FOR_EACH (nick, nicks) {
		PUSH(arena, names.nicks, in_latin(&names, text_fold(arena, *nick)));
		PUSH(arena, names.seats, (seat_t)(nick - nicks.items) + 1);
	}
	FOR_EACH (name, spellings) {
		PUSH(arena, names.nicks, in_latin(&names, name->folded));
		PUSH(arena, names.seats, name->seat);
	}
	return names;
}

/* The one seat that is nearest, where SIZE_MAX stands for no likeness. */
static seat_t nearest(const struct seat_names *names, const char *word, const void *detail,
		      size_t (*distance)(const char *nick, const char *word, const void *detail))
{
	size_t least = SIZE_MAX;
	seat_t seat = 0;

	for (size_t i = 0; i < names->nicks.count; i++) {
		const char *nick = names->nicks.items[i];
		size_t apart = *nick ? distance(nick, word, detail) : SIZE_MAX;

		if (apart < least)
			seat = names->seats.items[i];
		else if (apart == least && seat != names->seats.items[i])
			seat = 0;
		least = MIN(least, apart);
	}
	return seat;
}

static size_t by_spelling(const char *nick, const char *word, const void *unused)
{
	(void)unused;
	return text_equal(nick, word) ? 0 : SIZE_MAX;
}

seat_t seat_spelt(const struct seat_names *names, const char *word)
{
	return nearest(names, in_latin(names, word), NULL, by_spelling);
}

static bool is_ending(const struct strings *endings, const char *rest)
{
	return strings_contain(*endings, rest + (*rest == '\''));
}

/* An ending follows the name, takes the place of its last vowel, or drops the one before. */
static size_t by_ending(const char *nick, const char *word, const void *endings)
{
	size_t length = strlen(nick), stem = length;

	if (*nick != *word || text_equal(nick, word))
		return SIZE_MAX;
	if (text_starts(word, nick) && is_ending(endings, word + length))
		return 0;
	while (stem > 2 && stem + 2 > length && strchr(VOWELS, nick[stem - 1]))
		if (!strncmp(word, nick, --stem) && is_ending(endings, word + stem))
			return 0;
	return length > 3 && strchr("eo", nick[length - 2]) && !strncmp(word, nick, length - 2) &&
			       word[length - 2] == nick[length - 1] &&
			       is_ending(endings, word + length - 1)
		       ? 0
		       : SIZE_MAX;
}

seat_t seat_inflected(const struct seat_names *names, const struct language *language,
		      const char *word)
{
	struct strings endings = lexicon_spelling(language, "name-endings");

	return nearest(names, in_latin(names, word), &endings, by_ending);
}

static size_t by_typos(const char *nick, const char *word, const void *unused)
{
	bool is_pet_name = text_starts(word, nick) && strlen(nick) >= SHORTEST_GUESSED &&
			   strlen(word) <= strlen(nick) + LONGEST_PET_ENDING;
	size_t distance = is_pet_name || text_starts(nick, word) ? 1 : text_distance(nick, word);

	g_autofree char *inflected = g_strconcat(nick, word + strlen(word) - 1, NULL);

	(void)unused;
	if (strchr(VOWELS, word[strlen(word) - 1]) && strlen(word) > SHORTEST_GUESSED)
		distance = MIN(distance, MAX(text_distance(inflected, word), 1));
	return distance <= 1u + (strlen(word) >= SHORTEST_WITH_TWO_TYPOS) ? distance : SIZE_MAX;
}

/* Steps to the next consonant that is heard, and gives it as other alphabets would. */
static char next_sound(const char **at, char previous)
{
	static const char written[] = "cqwz", heard[] = "kkvs";

	while (**at) {
		char letter = *(*at)++;
		const char *other = strchr(written, letter);

		letter = other ? heard[other - written] : letter;
		if (!strchr(VOWELS "h", letter) && letter != previous)
			return letter;
	}
	return '\0';
}

static size_t by_sound(const char *nick, const char *word, const void *unused)
{
	char sound = '\0', other;

	(void)unused;
	if (!strchr(VOWELS, *nick) != !strchr(VOWELS, *word))
		return SIZE_MAX;
	do {
		other = next_sound(&word, sound);
		sound = next_sound(&nick, sound);
	} while (sound && sound == other);
	return sound == other ? 0 : SIZE_MAX;
}

seat_t seat_guessed(const struct seat_names *names, const char *word)
{
	const char *latin = in_latin(names, word);

	if (strchr(word, '\'') || strlen(word) < SHORTEST_GUESSED || strlen(word) > LONGEST_NAME)
		return 0;

	seat_t heard =
		*latin && !text_equal(latin, word) ? nearest(names, latin, NULL, by_sound) : 0;

	return heard || strlen(latin) < SHORTEST_GUESSED ? heard
							 : nearest(names, latin, NULL, by_typos);
}
