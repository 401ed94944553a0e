#include "mail/parse/reply/quotes.h"

#include <string.h>

#include "i18n/po_file.h"
#include "mail/parse/pattern.h"
#include "mail/parse/reply/quote_header.h"
#include "model/mail_markers.h"

/* Enough of a sentence to know it by, and too little for a client to wrap. */
#define TELLING_CHARACTERS 28
/* No mail of ours opens with so short a line. */
#define LONGEST_GREETING 3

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

/* ">:(" and ">50% sure" quote nothing. */
static void unmark_emoticons(struct lines *lines)
{
	static struct pattern emoticon = {"^>(\\d+ ?%|([:;=]-?[()DPO3/|]+|[._]+[<>])(\\s|$))"};

	for (size_t i = 0; i < lines->count; i++)
		if (lines_kind(lines, i) == LINE_QUOTED &&
		    lines_kind(lines, i + 1) != LINE_QUOTED &&
		    (i == 0 || lines_kind(lines, i - 1) != LINE_QUOTED) &&
		    pattern_in(&emoticon, lines->items[i].bare))
			lines->items[i].kind = LINE_TEXT;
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
			if (quote_header_end(lines, text) > text)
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
		    (open && line->kind == LINE_QUOTED && mark_find_closing(line->text)))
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
			return mark_find_opening(line->text);
		if (line->kind != LINE_BLANK &&
		    (line->kind != LINE_TEXT || quote_header_end(lines, index) > index))
			break;
	}
	return false;
}

/* In each language, how the sentences of our footer start, and the heading of the secrets. */
struct our_wording {
	struct strings sentences, headings;
};

static struct our_wording our_wording(struct arena *arena)
{
	static const char *const footer[] = {"mail.help", "mail.keep"};
	struct our_wording wording = {0};

	for (const struct language *language = languages; language->code; language++) {
		PUSH(arena, wording.headings, phrase_find(language, "mail.secrets", 1));
		for (size_t i = 0; i < COUNT_OF(footer); i++) {
			char *start = text_copy(arena, phrase_find(language, footer[i], 1));

			PUSH(arena, wording.sentences,
			     g_utf8_strncpy(start, phrase_find(language, footer[i], 1),
					    TELLING_CHARACTERS));
		}
	}
	return wording;
}

/* This shows our mail where a client or a person has removed its marks. */
static bool is_our_wording(const struct our_wording *wording, const char *line)
{
	static const char decoration[] = "=*#-:| ";
	const char *heading = line + strspn(line, decoration);

	FOR_EACH (sentence, wording->sentences)
		if (strstr(line, *sentence))
			return true;
	FOR_EACH (ours, wording->headings)
		if (text_starts(heading, *ours) &&
		    strspn(heading + strlen(*ours), decoration) == strlen(heading + strlen(*ours)))
			return true;
	return false;
}

/*
 * The line `ours` is of our mail, but nothing shows where that starts. Its talk can look like
 * anything, so only orders that stand above the first sentence are kept.
 */
static void drop_all_but_first_orders(struct lines *lines, size_t first, size_t ours)
{
	for (size_t i = first; i < ours; i++) {
		if (lines_is_order(lines, i))
			continue;
		if (text_words(lines->arena, lines->items[i].bare).count > LONGEST_GREETING) {
			lines_drop_in_doubt(lines, i, ours);
			return;
		}
		lines_drop_in_doubt(lines, i, i + 1);
	}
}

/* A person who quotes another gives no address. */
static bool is_by_client(const struct lines *lines, size_t first, size_t end)
{
	static struct pattern of_clients = {"@|turnpost|^[-_=]{2}"};

	for (size_t i = first; i < end; i++)
		if (pattern_in(&of_clients, lines->items[i].bare))
			return true;
	return false;
}

/* The line with our opening mark, if nothing of our mail comes before it; else 0. */
static size_t start_of_our_mail(const struct lines *lines, const struct our_wording *wording)
{
	for (size_t i = 0; i < lines->count; i++) {
		const struct line *line = &lines->items[i];

		if (line->kind != LINE_TEXT && mark_find_opening(line->text))
			return i;
		if (mark_find_closing(line->text) || is_our_wording(wording, line->bare))
			break;
	}
	return 0;
}

/* Apple Mail makes its introduction the first line of the quote. */
static size_t introduction_end(const struct lines *lines, size_t index)
{
	static struct pattern quoted = {"^> ?[^> ].*@.*:$"};
	size_t above = index;

	while (above && lines_kind(lines, above - 1) == LINE_BLANK)
		above--;
	return above && lines_kind(lines, above - 1) == LINE_TEXT &&
			       pattern_in(&quoted, lines->items[index].bare)
		       ? index + 1
		       : quote_header_end(lines, index);
}

/* A quote that is made from HTML may start with empty lines. */
static size_t skip_empty(const struct lines *lines, size_t index, size_t end)
{
	while (index < end && !lines->items[index].bare[strspn(lines->items[index].bare, "> ")])
		index++;
	return index;
}

/* The client's quote starts at its introduction. One above that is the writer's own doing. */
static void unmark_typed_quotes(struct lines *lines, size_t ours)
{
	size_t quoted = 0;

	while (quoted < ours && lines_kind(lines, quoted) != LINE_QUOTED)
		quoted++;
	for (size_t i = 0; quoted < ours && i < ours; i++) {
		size_t end = lines_kind(lines, i) == LINE_BLANK ? i : introduction_end(lines, i);

		if (!is_by_client(lines, i, end))
			continue;
		if (skip_empty(lines, end, ours) != ours)
			return;
		for (; quoted < i; quoted++)
			if (lines_kind(lines, quoted) == LINE_QUOTED)
				lines->items[quoted].kind = LINE_TEXT;
		return;
	}
}

/* With neither a client's introduction nor our closing, it may be a line that was pasted. */
static size_t drop_unmarked_quote(struct lines *lines, size_t first, bool is_introduced)
{
	size_t end = unmarked_quote_end(lines, first);

	if (!is_introduced && lines_kind(lines, end - 1) != LINE_CLOSING)
		lines_drop_in_doubt(lines, first, end);
	return end;
}

/* Returns the end of the introduction at `first`, and of its quote if that has no marks. */
static size_t introduced_end(struct lines *lines, size_t first, size_t ours)
{
	size_t end = quote_header_end(lines, first);

	if (end == first || lines_quote_follows(lines, end) || precedes_quoted_opening(lines, end))
		return end;

	bool is_clients = is_by_client(lines, first, end);

	/* "On Monday at 10:15 Bob said:" was typed, if the quote of our mail has yet to start. */
	if (!is_clients && end < ours)
		return first;
	return drop_unmarked_quote(lines, end, is_clients);
}

void quotes_drop(struct lines *lines, enum wrapping wrapping)
{
	struct our_wording wording = our_wording(lines->arena);
	size_t since_quote = 0, ours = start_of_our_mail(lines, &wording);

	unmark_typed_quotes(lines, ours);
	unmark_emoticons(lines);
	if (wrapping == WRAPPED_HARD)
		mark_spilt_quotes(lines);
	mark_barred_quotes(lines);
	for (size_t i = 0, end; i < lines->count; i = MAX(end, i + 1)) {
		enum line_kind kind = lines_kind(lines, i);

		end = kind == LINE_BLANK  ? i
		      : kind == LINE_TEXT ? introduced_end(lines, i, ours)
					  : i + 1;
		if (kind == LINE_OPENING) {
			end = drop_unmarked_quote(
				lines, i, since_quote && lines_skip_blank(lines, since_quote) == i);
		} else if (kind == LINE_CLOSING ||
			   (end == i && is_our_wording(&wording, lines->items[i].bare))) {
			drop_all_but_first_orders(lines, since_quote, i);
			end = unmarked_quote_end(lines, i);
		}
		lines_drop(lines, i, end);
		if (end > i)
			since_quote = end;
	}
}

static bool has_our_mark(const struct line *line)
{
	return line->kind != LINE_TEXT &&
	       (mark_find_opening(line->text) || mark_find_closing(line->text));
}

static bool introduces_our_mail(const struct lines *lines, size_t first, size_t end, size_t ours)
{
	static struct pattern of_ours = {"turnpost|: re:"};
	size_t next = end;

	if (skip_empty(lines, end, ours) >= ours && ours < lines->count)
		return true;
	if (!is_by_client(lines, first, end))
		return false;
	for (size_t i = first; i < end; i++)
		if (pattern_in(&of_ours, lines->items[i].bare))
			return true;
	while (next < ours && lines_kind(lines, next) != LINE_TEXT)
		next++;
	return lines_quote_follows(lines, end) && (next == ours || ours == lines->count ||
						   !mark_find_opening(lines->items[ours].text));
}

/* Outlook draws one over its introduction. */
static size_t with_rule_above(const struct lines *lines, size_t first)
{
	static struct pattern rule = {"^_{20,}$"};
	size_t above = first;

	while (above && lines_kind(lines, above - 1) == LINE_BLANK)
		above--;
	return above && pattern_in(&rule, lines->items[above - 1].bare) ? above - 1 : first;
}

static size_t start_of_clients_quote(const struct lines *lines, size_t ours)
{
	for (size_t i = 0; i < ours; i++) {
		size_t end = lines_kind(lines, i) == LINE_BLANK ? i : introduction_end(lines, i);

		if (end > i && introduces_our_mail(lines, i, end, ours))
			return with_rule_above(lines, i);
	}
	if (ours == lines->count)
		return ours;

	bool is_opening = mark_find_opening(lines->items[ours].text);
	size_t first = ours;

	while (first && lines_kind(lines, first - 1) == LINE_QUOTED &&
	       (!is_opening || skip_empty(lines, first - 1, first) == first))
		first--;
	return first;
}

struct lines quotes_of_client(const struct lines *lines)
{
	size_t ours = 0, end = lines->count;

	while (ours < lines->count && !has_our_mark(&lines->items[ours]))
		ours++;
	while (end > ours && !(has_our_mark(&lines->items[end - 1]) &&
			       mark_find_closing(lines->items[end - 1].text)))
		end--;
	if (end == ours)
		end = lines->count;
	/* The quote goes on with whatever came after our mail. */
	while (end < lines->count && lines_kind(lines, end) == LINE_QUOTED)
		end++;

	size_t first = start_of_clients_quote(lines, ours);

	return (struct lines){lines->items + first, end - first, lines->arena, lines->order_words};
}
