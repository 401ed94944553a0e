#include "mail/in/parse/typed.h"

#include <string.h>

#include "base/marks.h"
#include "mail/in/parse/introduction.h"
#include "mail/in/parse/pattern.h"
#include "mail/in/parse/signature.h"

static struct pattern end_line = {"^end\\.?$"};
static struct pattern rule_line = {"^[-_=*~—─ ]{3,}$"};
static struct pattern key_line = {"^\\W*\\[\\[key:\\w*\\]\\]\\W*$"};
static struct pattern sentence_end = {"[.?!:][\"”')]?$"};

/* The line's first word would not have fitted on the line before. */
static bool could_be_wrapped(const struct lines *lines, size_t index)
{
	size_t before = index ? g_utf8_strlen(lines->items[index - 1].bare, -1) : 0;

	return before && before <= WIDEST_WRAP &&
	       before + 1 + strcspn(lines->items[index].bare, " ") > NARROWEST_WRAP;
}

/* Some clients add their prefix and then wrap, which leaves a quoted line's tail with none. */
static void mark_spilt_quotes(struct lines *lines)
{
	for (size_t i = 1; i + 1 < lines->count; i++)
		if (lines_kind(lines, i) == LINE_TEXT && lines_kind(lines, i - 1) == LINE_QUOTED &&
		    lines_kind(lines, i + 1) == LINE_QUOTED && could_be_wrapped(lines, i) &&
		    !pattern_in(&sentence_end, lines->items[i - 1].bare))
			lines->items[i].kind = LINE_QUOTED;
}

/* A bar is a quote mark only where an introduction says so. */
static void mark_barred_quotes(struct lines *lines)
{
	for (size_t i = 1, text = 0; i < lines->count; i++) {
		size_t end = i;

		while (lines_kind(lines, end) == LINE_TEXT && *lines->items[end].bare == '|')
			end++;
		if (end > i) {
			lines->items[i].kind = LINE_QUOTED;
			if (introduction_end(lines, text) > text)
				for (size_t barred = i; barred < end; barred++)
					lines->items[barred].kind = LINE_QUOTED;
			else
				lines->items[i].kind = LINE_TEXT;
			i = end - 1;
		}
		if (lines_kind(lines, i) != LINE_BLANK)
			text = i;
	}
}

/* A quote with no prefix ends after our closing mark, or else with the message. */
static size_t unmarked_quote_end(const struct lines *lines, size_t first)
{
	bool open = false;

	for (size_t i = first; i < lines->count; i++) {
		const struct line *line = &lines->items[i];

		open |= line->kind == LINE_OPENING;
		if (line->kind == LINE_CLOSING ||
		    (open && line->kind == LINE_QUOTED && strcasestr(line->bare, MARK_CLOSE)))
			return i + 1;
	}
	return lines->count;
}

/* The text was typed between an attribution and the start of the quote that it announces. */
static bool precedes_quoted_opening(const struct lines *lines, size_t index)
{
	for (; index < lines->count; index++) {
		const struct line *line = &lines->items[index];

		if (line->kind == LINE_QUOTED)
			return strcasestr(line->bare, MARK_OPEN);
		if (line->kind != LINE_BLANK &&
		    (line->kind != LINE_TEXT || introduction_end(lines, index) > index))
			break;
	}
	return false;
}

/*
 * Our mail ends here, but the player deleted all that showed where it starts. No line of it starts
 * like an order, so only such lines are kept.
 */
static void drop_all_but_orders(struct lines *lines, size_t first, size_t closing)
{
	for (size_t i = first; i < closing; i++)
		if (!lines_is_order(lines, i) ||
		    (i > first && lines->items[i - 1].dropped && could_be_wrapped(lines, i)))
			lines->items[i].dropped = true;
}

static void drop_quotes(struct lines *lines)
{
	size_t since_quote = 0;

	for (size_t i = 0, end; i < lines->count; i = MAX(end, i + 1)) {
		enum line_kind kind = lines_kind(lines, i);

		end = kind == LINE_BLANK || kind == LINE_TEXT ? introduction_end(lines, i) : i + 1;
		if (kind == LINE_OPENING)
			end = unmarked_quote_end(lines, i);
		else if (kind == LINE_CLOSING)
			drop_all_but_orders(lines, since_quote, i);
		else if (kind == LINE_TEXT && end > i && !lines_quote_follows(lines, end) &&
			 !precedes_quoted_opening(lines, end))
			end = unmarked_quote_end(lines, end);
		lines_drop(lines, i, end);
		if (end > i)
			since_quote = end;
	}
}

/* Drops the rules that set off a quote or a signature, and lines that are only a key. */
static void drop_trimmings(struct lines *lines)
{
	bool before_cut = true;

	for (size_t i = lines->count; i-- > 0;) {
		struct line *line = &lines->items[i];

		if (line->kind == LINE_TEXT && !line->dropped)
			line->dropped = pattern_in(&key_line, line->bare) ||
					(before_cut && pattern_in(&rule_line, line->bare));
		if (line->dropped || line->kind != LINE_BLANK)
			before_cut = line->dropped;
	}
}

static const char *kept_text(const struct lines *lines)
{
	struct buffer kept = {lines->arena};
	bool gap = false;

	FOR_EACH (line, *lines) {
		if (line->dropped)
			continue;
		if (line->kind == LINE_BLANK) {
			gap = true;
			continue;
		}
		if (pattern_in(&end_line, line->bare))
			break;
		if (kept.length)
			buffer_add(&kept, gap ? "\n\n" : "\n");
		buffer_add(&kept, g_strchomp(text_copy(lines->arena, line->text)));
		gap = false;
	}
	return buffer_text(&kept);
}

const char *typed_text(struct arena *arena, struct strings order_words, const char *text,
		       enum wrapping wrapping)
{
	struct lines lines = lines_read(arena, order_words, text);

	if (wrapping == WRAPPED_HARD)
		mark_spilt_quotes(&lines);
	mark_barred_quotes(&lines);
	drop_quotes(&lines);
	signatures_drop(&lines);
	drop_trimmings(&lines);
	return kept_text(&lines);
}
