#include "table/parse/sentences/scanner.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"

#define APOSTROPHES "'’ʼ"
#define QUOTATION_MARKS "\"“”„«»'‘’"
#define LONGEST_TAG 30

struct scanner {
	struct arena *arena;
	struct tokens tokens;
	bool is_bold, is_quoted, is_bracketed;
};

static bool is_one_of(const char *at, const char *set)
{
	return *at && g_utf8_strchr(set, -1, g_utf8_get_char(at));
}

static bool is_letter(const char *at)
{
	return g_unichar_isalnum(g_utf8_get_char(at));
}

static bool starts_number(const char *at)
{
	return g_ascii_isdigit(at[*at == '-']);
}

/* "don't", "mary-ann", "e2-e4" and "-1,2" are one word each. */
static const char *end_of_word(const char *word)
{
	const char *at = g_utf8_next_char(word);

	for (; *at; at = g_utf8_next_char(at)) {
		const char *next = g_utf8_next_char(at);
		gunichar character = g_utf8_get_char(at);

		if (*at == ',' && starts_number(word) && g_ascii_isdigit(at[-1]) &&
		    starts_number(next))
			continue;
		if (!is_letter(at) && !g_unichar_ismark(character) &&
		    g_unichar_type(character) != G_UNICODE_FORMAT &&
		    !(is_one_of(at, APOSTROPHES "-_") && is_letter(next)))
			break;
	}
	return at;
}

static const char *folded(struct arena *arena, const char *start, const char *end)
{
	struct buffer plain = {arena};

	for (const char *at = start; at < end; at = g_utf8_next_char(at))
		if (is_one_of(at, APOSTROPHES))
			buffer_add(&plain, "'");
		else if (g_unichar_type(g_utf8_get_char(at)) != G_UNICODE_FORMAT)
			buffer_add_bytes(&plain, at, g_utf8_next_char(at) - at);
	return text_fold(arena, buffer_text(&plain));
}

static void add(struct scanner *scanner, enum token_type type, const char *start, const char *end)
{
	PUSH(scanner->arena, scanner->tokens,
	     (struct token){type, folded(scanner->arena, start, end),
			    .is_capital = g_unichar_isupper(g_utf8_get_char(start)),
			    .is_bold = scanner->is_bold, .is_quoted = scanner->is_quoted,
			    .is_bracketed = scanner->is_bracketed});
}

/* Returns the end of a forum's tag, such as [b] or [color=red], or NULL. */
static const char *take_tag(struct scanner *scanner, const char *at)
{
	static const char *const tags[] = {"b", "strong", "v", "i", "u", "em", "color", "size"};
	static const size_t bold_tags = 3;
	const char *name = at + 1 + (at[1] == '/');
	size_t length = 0, whole = 0;

	while (whole < LONGEST_TAG && name[whole] && !strchr("]>", name[whole]))
		whole++;
	while (length < whole && name[length] != '=')
		length++;
	for (size_t i = 0; i < COUNT_OF(tags) && name[whole] && whole < LONGEST_TAG; i++) {
		if (strlen(tags[i]) != length || g_ascii_strncasecmp(name, tags[i], length))
			continue;
		if (i < bold_tags)
			scanner->is_bold = at[1] != '/';
		return name + whole + 1;
	}
	return NULL;
}

/* Takes what is no word, and returns its end. */
static const char *take_mark(struct scanner *scanner, const char *at, bool follows_word)
{
	const char *next = g_utf8_next_char(at), *run = at + 1;
	const char *tag_end = strchr("[<", *at) ? take_tag(scanner, at) : NULL;
	gunichar character = g_utf8_get_char(at);

	if (tag_end)
		return tag_end;
	while (strchr("*_#.", *at) && *run == *at)
		run++;
	if (*at == '*' || (strchr("_#", *at) && run > at + 1)) {
		scanner->is_bold = !follows_word && *run && *run != ' ' &&
				   (!scanner->is_bold || is_letter(run));
		return run;
	}
	if (*at == '.') {
		add(scanner, run > at + 1 || is_letter(run) ? TOKEN_PAUSE : TOKEN_STOP, at, at);
		return run;
	}
	if (is_one_of(at, QUOTATION_MARKS))
		scanner->is_quoted =
			is_one_of(at, "„«") || (!follows_word && is_letter(next)) ||
			(!scanner->is_quoted && !follows_word && *next && *next != ' ');
	else if (is_one_of(at, "?？"))
		add(scanner, TOKEN_QUESTION, at, at);
	else if (*at == '!' && !is_letter(next))
		add(scanner, TOKEN_STOP, at, at);
	else if (*at == ',' || *at == ':')
		add(scanner, *at == ',' ? TOKEN_COMMA : TOKEN_COLON, at, at);
	else if (!g_unichar_isspace(character) && !g_unichar_iszerowidth(character) &&
		 !strchr("@#`_!", *at))
		add(scanner, TOKEN_PAUSE, at, next);
	if (*at == '(' || *at == ')')
		scanner->is_bracketed = *at == '(';
	return next;
}

/* A heading is as good as a word that changes nothing. */
static void add_stretch(struct scanner *scanner, const struct stretch *stretch)
{
	bool is_heading = stretch->sort == STRETCH_HEADING;

	add(scanner, is_heading ? TOKEN_WORD : TOKEN_EXACT, stretch->start, stretch->start);

	struct token *token = &scanner->tokens.items[scanner->tokens.count - 1];

	token->stretch = stretch;
	token->kinds = is_heading ? WORD_FILLER : 0;
}

struct tokens scan_passage(struct arena *arena, const char *text, struct stretches stretches,
			   bool *is_quoted)
{
	struct scanner scanner = {arena, .is_quoted = *is_quoted};
	const char *start = orders_skip_spaces(text);
	bool follows_word = false;
	size_t next = 0;

	for (const char *at = *start == '*' ? start : orders_skip_bullet(start); *at;) {
		if (next < stretches.count && at >= stretches.items[next].start) {
			add_stretch(&scanner, &stretches.items[next]);
			at = MAX(at, stretches.items[next].stop);
			next++;
			follows_word = true;
			continue;
		}

		bool is_word = is_letter(at) || (!follows_word && starts_number(at));
		const char *end = is_word ? end_of_word(at) : take_mark(&scanner, at, follows_word);

		if (next < stretches.count && is_word)
			end = MIN(end, stretches.items[next].start);
		if (is_word)
			add(&scanner, TOKEN_WORD, at, end);
		follows_word = is_word || (follows_word && strchr(".!?", *at));
		at = end;
	}
	*is_quoted = scanner.is_quoted;
	return scanner.tokens;
}
