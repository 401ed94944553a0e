#include "mail/parse/reply/commands.h"

#include <string.h>

#include "i18n/order_words.h"
#include "mail/parse/pattern.h"

#define LONGEST_WORD 64
#define BULLET "^\\W*(?:\\d{1,2}[.)]\\s*)?"

static struct pattern talk = {BULLET "(say|tell|team|gm|announce|unsigned)(\\s|[:,]|$)"};
static struct pattern command = {
	BULLET
	"((absence|admit|alliance|allowance|also|alias|deadline|extend|facts|invite|join|language|master|new|"
	"option|orders|pause|pin|readdress|rematch|remove|repin|replace|rules|set|timezone|uninvite|unpin|"
	"unset|watch)\\s|(secret\\s+)?roll\\s+(\\pL+\\s+)?\\d*\\s*[dkдк]\\s*[\\d%]|"
	"(away|history)\\s+\\d|delivery(\\s+\\S+)?\\W*$|file\\s+\\w+\\W*$|"
	"(advance|alliance|back|bot|delete|facts|finish|games|help|history|invite|nudge|pause|ready|rekey|resign|"
	"resume|roll|rollback|roster|rules|start|status|stop|uninvite|wait|yes)\\W*$)"};
/* From one cell to another, as in "e2-e4". */
static struct pattern bare_move = {BULLET "\\pL\\d{1,2} ?\\p{Pd} ?\\pL\\d{1,2}\\b"};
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

bool starts_like_game_order(struct strings order_words, const char *line)
{
	struct arena *arena = arena_new();
	const char *rest;
	bool is_known =
		strings_contain(order_words, text_fold(arena, opening_of(arena, line, &rest)));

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
