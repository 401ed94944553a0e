#include "mail/in/parse/commands.h"

#include <string.h>

#include "mail/in/parse/pattern.h"

#define BULLET "^\\W*(?:\\d{1,2}[.)]\\s*)?"

static struct pattern talk = {BULLET "(say|tell|team|gm|announce)(\\s|[:,]|$)"};
static struct pattern command = {
	BULLET
	"((absence|allowance|also|alias|deadline|extend|facts|invite|join|language|master|new|pause|pin|"
	"repin|replace|rules|set|timezone|unpin|unset|watch)\\s|away\\s+\\d|"
	"(advance|back|bot|facts|finish|games|help|history|nudge|pause|ready|rekey|resign|"
	"resume|rollback|start|status|stop|wait|yes)\\W*$)"};
/* The first, middle and last lines of a signed block. */
static struct pattern signed_block = {"^(\\[\\[signed:|[0-9a-f]{64}:?$|[0-9a-f]{2,64}\\]\\]$)"};

bool starts_like_talk(const char *line)
{
	return pattern_in(&talk, line);
}

bool starts_like_order(struct strings order_words, const char *line)
{
	const char *word = line;

	while (*word && !g_unichar_isalpha(g_utf8_get_char(word)) && word - line < 8)
		word = g_utf8_next_char(word);
	FOR_EACH (known, order_words) {
		size_t length = strlen(*known);

		if (g_ascii_strncasecmp(word, *known, length) == 0 &&
		    !g_unichar_isalnum(g_utf8_get_char(word + length)))
			return true;
	}
	return starts_like_talk(line) || pattern_in(&command, line) ||
	       pattern_in(&signed_block, line);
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
