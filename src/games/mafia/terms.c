#include "games/mafia/terms.h"

#include <glib.h>
#include <string.h>

#include "base/catalogue.h"
#include "games/orders.h"

#define WORDS_IN_ID 4

const char *const mf_effects[] = {"block", "protect", "investigate", "kill", "free text", NULL};
const char *const mf_exposures[] = {"nothing", "team", "role", NULL};
const char *const mf_goals[] = {"moderator", "alone",   "parity", "voted out",
				"survival",  "without", NULL};
const char *const mf_flags[] = {"no", "yes", NULL};
const char *const mf_ties[] = {"nobody", "random", "all", "moderator", NULL};
const char *const mf_results[] = {"nothing", "eliminate", "kill", "reveal", "end", NULL};

int mf_word_index(const char *const *words, const char *word)
{
	for (int i = 0; words[i]; i++)
		if (text_equal(words[i], word))
			return i;
	return -1;
}

static char *fold_case(struct arena *arena, const char *text)
{
	char *plain = arena_adopt(arena, g_utf8_normalize(text, -1, G_NORMALIZE_NFKC), g_free);
	char *folded = arena_adopt(arena, g_utf8_casefold(plain, -1), g_free);

	return arena_adopt(arena, g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC), g_free);
}

const char *mf_fold(struct arena *arena, const char *name)
{
	/* The word in front keeps a name such as "-5" from being taken for a list's bullet. */
	char *text = text_format(arena, "x %s", text_clean(arena, name, strlen(name)));

	if (!g_str_is_ascii(text))
		text = fold_case(arena, text);

	const char *even = orders_split(arena, g_strdelimit(text, "?;", ' ')).items[0];

	return even[1] ? even + 2 : "";
}

const struct message *mf_check_answers(struct arena *arena, struct strings answers)
{
	struct strings seen = {0};

	if (answers.count < 2 || answers.count > MAX_ANSWERS)
		return MESSAGE(arena, "mafia.answers.count", ARG_NUMBER("max", MAX_ANSWERS));
	FOR_EACH (answer, answers) {
		const char *folded = mf_fold(arena, *answer);
		struct argument name =
			ARG_TEXT("name", text_shorten(arena, *answer, MAX_NAME_LENGTH));

		if (!*folded || strchr(*answer, ';') || !text_equal(name.text, *answer))
			return MESSAGE(arena, "mafia.answers.unfit", name,
				       ARG_NUMBER("max", MAX_NAME_LENGTH));
		if (strings_contain(seen, folded))
			return MESSAGE(arena, "mafia.setup.twice", name);
		PUSH(arena, seen, folded);
	}
	return NULL;
}

struct strings mf_list(struct arena *arena, const char *text, char separator)
{
	struct strings pieces = text_split(arena, text ? text : "", separator), list = {0};

	FOR_EACH (piece, pieces) {
		const char *trimmed = text_trim(arena, *piece);

		if (*trimmed)
			PUSH(arena, list, trimmed);
	}
	return list;
}

/* A shipped text is filed in the catalogue under its first words. */
static const char *shipped_id(struct arena *arena, const char *text)
{
	char *letters = g_strcanon(text_lower(arena, text), G_CSET_a_2_z, ' ');
	struct strings words = text_words(arena, letters);

	words.count = MIN(words.count, WORDS_IN_ID);
	return text_format(arena, "mafia.shipped.%s", strings_join(arena, words, "-"));
}

const struct message *mf_words(struct arena *arena, bool shipped, const char *text)
{
	const char *id = shipped && text ? shipped_id(arena, text) : NULL;

	if (id && catalogue_has(id))
		return MESSAGE(arena, id);
	return MESSAGE(arena, "mafia.words", ARG_TEXT("text", text));
}

set_t mf_first(int count)
{
	return (ONLY(count) - 1) << 1;
}

int mf_size(set_t set)
{
	return __builtin_popcount(set);
}

int mf_member(set_t set, int place)
{
	FOR_EACH_IN (member, set)
		if (place-- == 0)
			return member;
	return 0;
}
