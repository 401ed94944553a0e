#include "mail/parse/reply/verbatim.h"

#include <string.h>

#include "mail/parse/reply/quotes.h"
#include "mail/parse/reply/signature.h"
#include "model/mail_markers.h"

#define CHARACTERS_TOLD 200

/* Our ready-made replies close with a line `end` and the key. */
static void drop_key_lines(struct lines *lines)
{
	for (size_t i = 0, last = 0; i < lines->count; i++) {
		struct line *line = &lines->items[i];

		if (line_is_key(line)) {
			line->dropped = true;
			lines->items[last].dropped |= text_equal(lines->items[last].bare, "end");
		}
		last = line->kind == LINE_BLANK ? last : i;
	}
}

/* The start of those of the lines that are dropped, and were not so in `before`, if it is given. */
static const char *start_of_dropped(const struct lines *lines, const struct line *before)
{
	struct buffer start = {lines->arena};

	for (size_t i = 0; i < lines->count && start.length < 4 * CHARACTERS_TOLD; i++) {
		const struct line *line = &lines->items[i];
		const char *words = line->bare + strspn(line->bare, "> ");

		if (line->dropped && !(before && before[i].dropped) && *words)
			buffer_format(&start, "%s%s", start.length ? " " : "",
				      line_without_signs(lines->arena, words));
	}
	return start.length ? text_shorten(lines->arena, buffer_text(&start), CHARACTERS_TOLD)
			    : NULL;
}

static bool is_whole_mail_of_ours(const struct lines *quote)
{
	bool is_marked = false;

	FOR_EACH (line, *quote) {
		if (line->is_doubtful || (!line->dropped && line->kind != LINE_BLANK))
			return false;
		is_marked |= mark_find_opening(line->text) || mark_find_closing(line->text);
	}
	return is_marked;
}

static const char *kept_text(const struct lines *lines)
{
	struct buffer kept = {lines->arena};
	size_t length = 0;
	bool follows_cut = false;

	FOR_EACH (line, *lines) {
		bool is_blank = line->kind == LINE_BLANK;

		/* The blank lines round a cut do not add up. */
		if (!line->dropped &&
		    !(is_blank && (!length || (follows_cut && kept.length > length + 1)))) {
			buffer_format(&kept, "%s\n", line_without_signs(lines->arena, line->text));
			length = is_blank ? length : kept.length - 1;
		}
		follows_cut = line->dropped || (follows_cut && is_blank);
	}
	return text_slice(lines->arena, buffer_text(&kept), length);
}

struct verbatim_text verbatim_text(struct arena *arena, const char *text, enum wrapping wrapping)
{
	struct lines lines = lines_read(arena, (struct strings){0}, text);
	struct verbatim_text verbatim = {""};

	if (!lines.count)
		return verbatim;

	struct lines quote = quotes_of_client(&lines);

	quotes_drop(&quote, wrapping);
	if (quote.count && quote.items->kind == LINE_TEXT)
		quote.items->dropped = true;
	if (!is_whole_mail_of_ours(&quote))
		verbatim.quote = start_of_dropped(&quote, NULL);
	drop_key_lines(&lines);

	const struct line *before = arena_copy(arena, lines.items, lines.count * sizeof *before);

	signatures_drop_added(&lines);
	verbatim.signature = start_of_dropped(&lines, before);
	verbatim.text = kept_text(&lines);
	FOR_EACH (line, lines)
		verbatim.had_struck_text |=
			!line->dropped && strstr(line->text, SIGN_OF_STRUCK_TEXT);
	return verbatim;
}
