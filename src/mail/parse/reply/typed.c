#include "mail/parse/reply/typed.h"

#include <string.h>

#include "mail/parse/pattern.h"
#include "mail/parse/reply/quotes.h"
#include "mail/parse/reply/signature.h"

#define CHARACTERS_TOLD 200
#define MOST_QUOTES_ANSWERED 10
#define MOST_LINES_ANSWERED 6

static struct pattern rule_line = {"^([-_=*~—─ ]{3,}|[—–]+)$"};

/* Drops the rules that set off a quote or a signature, and lines that are only a key. */
static void drop_trimmings(struct lines *lines)
{
	bool before_cut = true;

	for (size_t i = lines->count; i-- > 0;) {
		struct line *line = &lines->items[i];

		if (line->kind == LINE_TEXT && !line->dropped)
			line->dropped = line_is_key(line) ||
					(before_cut && pattern_in(&rule_line, line->bare));
		if (line->dropped || line->kind != LINE_BLANK)
			before_cut = line->dropped;
	}
}

static bool is_kept(const struct line *line)
{
	return line->kind == LINE_TEXT && !line->dropped;
}

/* The word ends orders, commands and our ready-made replies. In mere talk it is a word. */
static size_t end_line(const struct lines *lines)
{
	for (size_t i = 0, checked = 0; i < lines->count; i++) {
		if (!is_kept(&lines->items[i]) ||
		    g_ascii_strcasecmp(lines->items[i].bare, "end") != 0)
			continue;

		size_t next = lines_skip_blank(lines, i + 1);

		if (next < lines->count && line_is_key(&lines->items[next]))
			return i;
		for (; checked < i; checked++)
			if (is_kept(&lines->items[checked]) && lines_is_order(lines, checked))
				return i;
	}
	return lines->count;
}

static const char *start_of_lines(const struct lines *lines, size_t first, size_t end,
				  bool (*counts)(const struct line *))
{
	struct buffer start = {lines->arena};

	for (size_t i = first; i < end; i++)
		if (counts(&lines->items[i]))
			buffer_format(&start, "%s%s", start.length ? " " : "",
				      lines->items[i].bare);
	return start.length ? text_shorten(lines->arena, buffer_text(&start), CHARACTERS_TOLD)
			    : NULL;
}

static bool is_doubtful(const struct line *line)
{
	return line->is_doubtful && line->kind == LINE_TEXT;
}

/* Blank lines stay as typed, but for those round something that was dropped, which become one. */
static const char *kept_text(const struct lines *lines, size_t end)
{
	struct buffer kept = {lines->arena};
	size_t blanks = 0;
	bool spans_cut = false;

	for (size_t index = 0; index < end; index++) {
		const struct line *line = &lines->items[index];
		const char *text = g_strchomp(line_without_signs(lines->arena, line->text));

		if (!is_kept(line)) {
			spans_cut |= line->dropped;
			blanks += !line->dropped && !strstr(line->text, SIGN_OF_STRUCK_TEXT) &&
				  !strstr(line->text, SIGN_OF_PICTURE);
			continue;
		}
		for (size_t i = 0; kept.length && i <= (spans_cut ? MIN(blanks, 1) : blanks); i++)
			buffer_add(&kept, "\n");
		/* Yahoo puts a space before the first word. */
		buffer_add(&kept, text + (!kept.length && text[0] == ' ' && text[1] != ' '));
		blanks = 0;
		spans_cut = false;
	}
	return buffer_text(&kept);
}

static const char *answered_quotes(const struct lines *lines, size_t end)
{
	struct buffer answered = {lines->arena};
	struct strings quote = {0};

	for (size_t i = 0, count = 0; i < end && count < MOST_QUOTES_ANSWERED; i++) {
		const struct line *line = &lines->items[i];
		const char *words = line->bare + strspn(line->bare, ">| ");

		if (line->kind == LINE_QUOTED && *words)
			PUSH(lines->arena, quote, words);
		if (line->kind == LINE_QUOTED || line->kind == LINE_BLANK)
			continue;
		if (quote.count && is_kept(line)) {
			quote = strings_from(quote,
					     quote.count - MIN(quote.count, MOST_LINES_ANSWERED));
			buffer_format(&answered, ">%s\n=%s\n",
				      strings_join(lines->arena, quote, "\n>"),
				      text_trim(lines->arena,
						line_without_signs(lines->arena, line->text)));
			count++;
		}
		quote = (struct strings){0};
	}
	return answered.length ? buffer_text(&answered) : NULL;
}

struct typed_text typed_text(struct arena *arena, struct strings order_words, const char *text,
			     enum wrapping wrapping)
{
	struct lines lines = lines_read(arena, order_words, text);

	quotes_drop(&lines, wrapping);
	signatures_drop(&lines);
	drop_trimmings(&lines);

	size_t end = end_line(&lines);
	struct typed_text typed = {
		.text = kept_text(&lines, end),
		.after_end = start_of_lines(&lines, end + 1, lines.count, is_kept),
		.doubtful = start_of_lines(&lines, 0, end, is_doubtful),
		.answered = answered_quotes(&lines, end),
	};

	FOR_EACH (line, lines) {
		typed.had_struck_text |= !line->dropped && strstr(line->text, SIGN_OF_STRUCK_TEXT);
		for (const char *at = line->text; (at = strstr(at, SIGN_OF_PICTURE));
		     at++, typed.picture_signs++)
			if (!line->dropped)
				PUSH(arena, typed.pictures, typed.picture_signs);
	}
	return typed;
}
