#include "games/mafia/model/terms.h"

#include <glib.h>
#include <string.h>

#include "games/api/free_text.h"
#include "games/kit/orders.h"
#include "i18n/format.h"
#include "i18n/po_file.h"

#define WORDS_IN_ID 4

const char *const mf_exposures[] = {"nothing", "team", "role", NULL};
const char *const mf_goals[] = {"moderator",      "alone",   "parity",          "voted out",
				"survival",       "without", "no threat",       "unrivalled parity",
				"mark voted out", "at most", "rival voted out", NULL};
const char *const mf_stages[] = {"main", "dawn", "last words", NULL};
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

const char *mf_id(struct arena *arena, const char *family, const char *words)
{
	return g_strdelimit(text_format(arena, "mafia.%s.%s", family, text_lower(arena, words)),
			    " ", '-');
}

/* A set-up with a cast mixes our words with the moderator's, so the whole text must be ours. */
static const struct message *shipped_words(struct arena *arena, const char *text, bool in_any_case)
{
	const char *id = shipped_id(arena, text), *english = phrase_find(ENGLISH, id, 1);

	if (!english ||
	    (in_any_case ? g_ascii_strcasecmp(english, text) : strcmp(english, text)) != 0)
		return NULL;
	return MESSAGE(arena, id);
}

const struct message *mf_words(struct arena *arena, bool shipped, const char *text)
{
	const struct message *words = shipped && text ? shipped_words(arena, text, false) : NULL;

	if (words)
		return words;
	/* The library's abilities are named by the words that order them. */
	if (shipped && text && catalogue_has(text_format(arena, "mafia.word.%s", text)))
		return MESSAGE(arena, "mafia.order-word", ARG_ORDERS("word", text));
	return MESSAGE(arena, "mafia.words", ARG_TEXT("text", text));
}

struct argument mf_free_text(struct arena *arena, const char *text)
{
	return ARG_TEXT("text", text ? free_text_in_lines(arena, text) : NULL);
}

/* Takes the longest name that we know from the words, or else one word. */
static const struct message *take_title_part(struct arena *arena, struct strings *words)
{
	const char *first = words->items[0];
	int64_t number;

	for (size_t length = MIN(words->count, WORDS_IN_ID); length; length--) {
		const struct message *known = shipped_words(
			arena, strings_join(arena, (struct strings){words->items, length}, " "),
			true);

		if (known) {
			*words = strings_from(*words, length);
			return known;
		}
	}
	*words = strings_from(*words, 1);
	if (text_ends(first, "-shot") &&
	    text_number(text_slice(arena, first, strcspn(first, "-")), 1, INT32_MAX, &number))
		return MESSAGE(arena, "mafia.title.shots", ARG_NUMBER("count", number));
	if (text_starts(first, "Night-") &&
	    text_number(first + strlen("Night-"), 1, INT32_MAX, &number))
		return MESSAGE(arena, "mafia.title.night", ARG_NUMBER("round", number));
	return mf_words(arena, false, first);
}

const struct message *mf_title_words(struct arena *arena, bool shipped, const char *title)
{
	struct strings words = text_words(arena, shipped && title ? title : "");
	const struct message *whole =
		words.count ? take_title_part(arena, &words) : mf_words(arena, false, title);

	while (words.count)
		whole = MESSAGE(arena, "mafia.and-then", ARG_MESSAGE("first", whole),
				ARG_MESSAGE("second", take_title_part(arena, &words)));
	return whole;
}

const struct message *mf_result_words(struct arena *arena, bool shipped, const char *result)
{
	struct strings items = mf_list(arena, result, ','), numbers = text_words(arena, result);
	struct messages words = {0};
	set_t seats = 0;
	int64_t seat;

	FOR_EACH (number, numbers)
		seats |= text_number(*number, 1, MAX_SEATS, &seat) ? ONLY(seat) : ONLY(0);
	if (!HAS(seats, 0))
		return MESSAGE(arena, "mafia.seats", ARG_SET("seats", seats));
	FOR_EACH (item, items) {
		const char *id = mf_id(arena, "result", *item);

		PUSH(arena, words,
		     catalogue_has(id) && text_equal(*item, text_lower(arena, *item))
			     ? MESSAGE(arena, id)
			     : mf_title_words(arena, shipped, *item));
	}
	return MESSAGE(arena, "mafia.list", ARG_LIST("items", words));
}

set_t mf_first(int count)
{
	return (ONLY(count) - 1) << 1;
}

const char *mf_set_text(struct arena *arena, set_t set)
{
	struct buffer text = {arena};

	for (set_t rest = set & ~ONLY(NOBODY); rest; rest &= rest - 1)
		buffer_format(&text, "%s%d", text.length ? " " : "", __builtin_ctz(rest));
	if (HAS(set, NOBODY))
		buffer_add(&text, text.length ? " nobody" : "nobody");
	return text.bytes;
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
