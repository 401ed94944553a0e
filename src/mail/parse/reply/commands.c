#include "mail/parse/reply/commands.h"

#include <stdlib.h>
#include <string.h>

#include "i18n/order_words.h"
#include "mail/parse/pattern.h"

#define LONGEST_WORD 64
#define MOST_WORDS 8
#define BULLET "^\\W*(?:\\d{1,2}[.)]\\s*)?"

static struct pattern talk = {BULLET "(say|tell|team|gm|announce|unsigned)(\\s|[:,]|$)"};
static struct pattern command = {
	BULLET
	"((absence|admit|alliance|allowance|also|alias|deadline|extend|facts|invite|join|language|master|new|"
	"option|orders|pause|pin|prefer|readdress|rematch|remove|repin|replace|rules|set|timezone|uninvite|unpin|"
	"unset|watch)\\s|(secret\\s+)?roll\\s+(\\pL+\\s+)?\\d*\\s*[dkдк]\\s*[\\d%]|"
	"(away|history)\\s+\\d|delivery(\\s+\\S+)?\\W*$|file\\s+\\w+\\W*$|"
	"(advance|alliance|back|bot|delete|facts|finish|games|help|history|invite|nudge|pause|prefer|ready|rekey|resign|"
	"resume|roll|rollback|roster|rules|start|status|stop|uninvite|wait|yes)\\W*$)"};
/* From one cell to another, as in "e2-e4". */
static struct pattern bare_move = {BULLET "\\pL\\d{1,2} ?\\p{Pd} ?\\pL\\d{1,2}\\b"};
static struct pattern dash = {"[\\p{Pd}>→]"};
/* The first, middle and last lines of a signed block. */
static struct pattern signed_block = {"^(\\[\\[signed:|[0-9a-f]{64}:?$|[0-9a-f]{2,64}\\]\\]$)"};

/* The first word, which may come after a bullet; "" if there is none. `rest` is what follows it. */
static const char *opening_of(struct arena *arena, const char *line, const char **rest)
{
	const char *word = line;

	while (*word && !g_unichar_isalpha(g_utf8_get_char(word)) && word - line < 8)
		word = g_utf8_next_char(word);
	for (*rest = word; g_unichar_isalnum(g_utf8_get_char(*rest));)
		*rest = g_utf8_next_char(*rest);
	return *rest - word > LONGEST_WORD ? "" : text_slice(arena, word, *rest - word);
}

/* Nobody knows yet whose mail this is, so its first word may be of any language. */
static bool fits_in_some_language(struct pattern *pattern, const char *line)
{
	struct arena *arena = arena_new();
	const char *rest, *word = opening_of(arena, line, &rest);
	bool fits = pattern_in(pattern, line);

	for (const struct language *language = languages; language->code && !fits; language++) {
		const char *english = order_word_to_english(
			arena, translated_words_of(language, COMMAND_SCOPE), word, 0);

		fits = english && pattern_in(pattern, text_format(arena, "%s%s", english, rest));
	}
	arena_free(arena);
	return fits;
}

bool starts_like_talk(const char *line)
{
	return fits_in_some_language(&talk, line);
}

static int by_text(const void *one, const void *other)
{
	return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void order_words_sort(struct strings order_words)
{
	if (order_words.count)
		qsort((void *)order_words.items, order_words.count, sizeof *order_words.items,
		      by_text);
}

static bool lists(struct arena *arena, struct strings order_words, const char *sign,
		  const char *word)
{
	const char *key = text_format(arena, "%s%s", sign, word);

	return order_words.count && bsearch((const void *)&key, (const void *)order_words.items,
					    order_words.count, sizeof key, by_text);
}

/* Whether it opens with two or more of a game's words, and a verb or a dash is among them. */
static bool opens_with_form(struct arena *arena, struct strings order_words, const char *line)
{
	const char *rest, *word = opening_of(arena, line, &rest);
	bool opens_with_verb = lists(arena, order_words, SIGN_OF_VERB, text_fold(arena, word));
	bool has_verb = false;

	for (int count = 0; *word && count < MOST_WORDS; count++) {
		word = text_fold(arena, word);
		if (!lists(arena, order_words, SIGN_OF_ANY_WORD, word))
			return false;
		if (has_verb || (count && lists(arena, order_words, SIGN_OF_VERB, word)))
			return true;

		const char *gap = rest;

		word = opening_of(arena, gap, &rest);
		gap = text_slice(arena, gap, *word ? rest - gap - strlen(word) : 0);
		if (strpbrk(gap, ",:"))
			return false;
		has_verb = opens_with_verb || pattern_in(&dash, gap);
	}
	return false;
}

bool starts_like_game_order(struct strings order_words, const char *line)
{
	struct arena *arena = arena_new();
	const char *rest;
	bool is_known =
		lists(arena, order_words, "", text_fold(arena, opening_of(arena, line, &rest))) ||
		opens_with_form(arena, order_words, line);

	arena_free(arena);
	return is_known || pattern_in(&bare_move, line);
}

bool starts_like_order(struct strings order_words, const char *line)
{
	return starts_like_game_order(order_words, line) || starts_like_talk(line) ||
	       fits_in_some_language(&command, line) || pattern_in(&signed_block, line);
}

bool holds_order(struct arena *arena, struct strings order_words, const char *text)
{
	static struct pattern clause = {
		"[\\s,;.:!?–—(-]*(?:(?:so|but|and)\\s+)?(\\S[^\\n,;.:!?–—(-]*)"};
	struct strings clauses = pattern_groups(arena, &clause, text);

	FOR_EACH (each, clauses)
		if (starts_like_order(order_words, *each))
			return true;
	return false;
}
