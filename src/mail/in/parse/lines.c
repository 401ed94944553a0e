#include "mail/in/parse/lines.h"

#include <string.h>

#include "base/marks.h"
#include "mail/in/parse/commands.h"
#include "mail/in/parse/pattern.h"

#define MAX_GLUED_LENGTH 600

/* What comes before an attribution that a client ran on from the last typed line. */
static struct pattern before_glued_attribution = {
	"^(.*?\\w.*?)(?-i:On|Am|Le|El|Em|Il|Op) (?=.{0,30}\\b20\\d\\d\\b.*@.*:\\s*$)"};
static struct pattern before_glued_separator = {
	"^(.*?[^-\\s].*?)-{4,} ?(original|forwarded) message ?-{4,}"};

static const char *bare_text(struct arena *arena, const char *text)
{
	char *bare = text_copy(arena, text), *end = bare;

	for (; *text; text = g_utf8_next_char(text)) {
		if (g_ascii_isprint(*text)) {
			*end++ = *text;
			continue;
		}

		gunichar character = g_utf8_get_char(text);

		if (g_unichar_isspace(character))
			*end++ = ' ';
		else if (g_unichar_type(character) != G_UNICODE_FORMAT)
			end += g_unichar_to_utf8(character, end);
	}
	*end = '\0';
	return g_strstrip(bare);
}

static bool has_words(const char *text, const char *end)
{
	for (; text < end; text = g_utf8_next_char(text))
		if (g_unichar_isalnum(g_utf8_get_char(text)))
			return true;
	return false;
}

static void add(struct lines *lines, enum line_kind kind, const char *text, size_t length)
{
	struct line line = {kind, text_slice(lines->arena, text, length)};

	line.bare = bare_text(lines->arena, line.text);
	if (!*line.bare)
		line.kind = LINE_BLANK;
	PUSH(lines->arena, *lines, line);
}

/* Adds what shares a line with a mark, unless it is mere decoration. */
static void add_beside_mark(struct lines *lines, const char *text, const char *end)
{
	if (has_words(text, end))
		add(lines, LINE_TEXT, text, end - text);
}

/*
 * A mark after other words is the quote's if a client ran lines together: the words are then an
 * introduction, or the footer follows before any other opening. Otherwise the player typed it.
 */
static bool opens_quote(struct arena *arena, const char *line, const char *mark, const char *later)
{
	static struct pattern introduction = {"(@.*:|wrote:|\\bsubject:.*|^\\s*\\w{1,12}>)\\s*$"};

	if (!has_words(line, mark))
		return true;
	if (!starts_like_talk(line) && mark - line < MAX_GLUED_LENGTH &&
	    pattern_in(&introduction, text_slice(arena, line, mark - line)))
		return true;

	const char *key = strcasestr(mark, MARK_KEY_OPEN);

	if (key && strcasestr(key, MARK_CLOSE))
		return true;

	const char *closing = strcasestr(later, MARK_CLOSE),
		   *opening = strcasestr(later, MARK_OPEN);

	if (!closing || (opening && opening < closing))
		return false;
	while (closing > later && closing[-1] != '\n')
		closing--;
	return *closing != '>';
}

static bool closes_quote(const char *line, const char *mark)
{
	const char *key = strcasestr(line, MARK_KEY_OPEN);

	return !has_words(line, mark) || (key && key < mark && !starts_like_talk(line));
}

/* `later` is the text after this line. Returns whether our mail is open at the line's end. */
static bool add_unquoted(struct lines *lines, const char *line, const char *later, bool open)
{
	for (bool whole = true;; whole = false) {
		const char *opening = open ? NULL : strcasestr(line, MARK_OPEN);
		const char *closing = strcasestr(line, MARK_CLOSE);

		if (opening && (!closing || opening < closing) &&
		    opens_quote(lines->arena, line, opening, later)) {
			add_beside_mark(lines, line, opening);
			add(lines, LINE_OPENING, opening, strlen(MARK_OPEN));
			line = opening + strlen(MARK_OPEN);
			open = true;
		} else if (closing && (open || closes_quote(line, closing))) {
			add(lines, LINE_CLOSING, line, closing - line + strlen(MARK_CLOSE));
			line = closing + strlen(MARK_CLOSE);
			open = false;
		} else {
			if (whole)
				add(lines, LINE_TEXT, line, strlen(line));
			else
				add_beside_mark(lines, line, line + strlen(line));
			return open;
		}
	}
}

static const char *before_glued(const struct lines *lines, size_t index)
{
	const struct line *line = &lines->items[index];
	const char *before = NULL;

	if (line->kind != LINE_TEXT || strlen(line->text) > MAX_GLUED_LENGTH)
		return NULL;
	if (strstr(line->text, "----"))
		before = pattern_group(lines->arena, &before_glued_separator, line->text);
	if (!before && lines_quote_follows(lines, index + 1))
		before = pattern_group(lines->arena, &before_glued_attribution, line->text);
	return before;
}

static struct lines unglue(const struct lines *glued)
{
	struct lines lines = {.arena = glued->arena, .order_words = glued->order_words};

	for (size_t i = 0; i < glued->count; i++) {
		const char *before = before_glued(glued, i), *text = glued->items[i].text;

		if (before) {
			add(&lines, LINE_TEXT, text, strlen(before));
			add(&lines, LINE_TEXT, text + strlen(before),
			    strlen(text) - strlen(before));
		} else {
			PUSH(lines.arena, lines, glued->items[i]);
		}
	}
	return lines;
}

static bool is_quoted(struct arena *arena, const char *line)
{
	const char *bare = bare_text(arena, line);

	/* GroupWise puts its attribution between two runs of ">", and marks nothing below it. */
	return *bare == '>' && !(text_starts(bare, ">>> ") && text_ends(bare, " >>>"));
}

struct lines lines_read(struct arena *arena, struct strings order_words, const char *text)
{
	struct lines lines = {.arena = arena, .order_words = order_words};
	bool open = false;

	while (*text) {
		const char *line = text_slice(arena, text, strchrnul(text, '\n') - text);

		text += strlen(line);
		text += *text == '\n';
		if (is_quoted(arena, line)) {
			add(&lines, LINE_QUOTED, line, strlen(line));
			open = open && !strcasestr(line, MARK_CLOSE);
		} else {
			open = add_unquoted(&lines, line, text, open);
		}
	}
	return unglue(&lines);
}

enum line_kind lines_kind(const struct lines *lines, size_t index)
{
	return index < lines->count ? lines->items[index].kind : LINE_BLANK;
}

size_t lines_skip_blank(const struct lines *lines, size_t index)
{
	while (index < lines->count && lines->items[index].kind == LINE_BLANK)
		index++;
	return MIN(index, lines->count);
}

bool lines_quote_follows(const struct lines *lines, size_t index)
{
	enum line_kind kind = lines_kind(lines, lines_skip_blank(lines, index));

	return kind == LINE_QUOTED || kind == LINE_OPENING;
}

bool lines_is_order(const struct lines *lines, size_t index)
{
	return starts_like_order(lines->order_words, lines->items[index].bare);
}

void lines_drop(struct lines *lines, size_t first, size_t end)
{
	for (size_t i = first; i < end && i < lines->count; i++)
		lines->items[i].dropped = true;
}
