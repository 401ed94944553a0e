#include "mail/parse/reply/lines.h"

#include <string.h>

#include "mail/parse/pattern.h"
#include "mail/parse/reply/commands.h"
#include "mail/parse/reply/typed.h"
#include "model/mail_markers.h"

#define MAX_GLUED_LENGTH 600
/* No introduction or signature reaches this far into a long text. */
#define LINES_READ_AT_EACH_END 500

/* What comes before an attribution that a client ran on from the last typed line. */
static struct pattern before_glued_attribution = {
	"^(.*?\\w.*?)(?-i:On|Am|Le|El|Em|Il|Op) (?=.{0,30}\\b20\\d\\d\\b.*@.*:\\s*$)"};
static struct pattern before_glued_separator = {
	"^(.*?[^-\\s].*?)-{4,} ?(original|forwarded) message ?-{4,}"};
static struct pattern before_glued_tag_line = {
	"^(.*\\w\\S?)(?-i:Sent from my|Wysłano z|Wysłane z|Отправлено с) .{0,30}(galaxy|samsung).{0,20}$"};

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
		else if (g_unichar_type(character) != G_UNICODE_FORMAT &&
			 !text_starts(text, SIGN_OF_PICTURE))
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
	if (!*line.bare && kind == LINE_TEXT)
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

	if (!has_words(line, mark) || text_starts(mark, MARK_HIDDEN_OPEN))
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

	return !has_words(line, mark) || text_starts(mark, MARK_HIDDEN_CLOSE) ||
	       (key && key < mark && !starts_like_talk(line));
}

/* `later` is the text after this line. Returns whether our mail is open at the line's end. */
static bool add_unquoted(struct lines *lines, const char *line, const char *later, bool open)
{
	for (bool whole = true;; whole = false) {
		const char *opening = open ? NULL : mark_find_opening(line);
		const char *closing = mark_find_closing(line);

		if (opening && (!closing || opening < closing) &&
		    opens_quote(lines->arena, line, opening, later)) {
			add_beside_mark(lines, line, opening);
			add(lines, LINE_OPENING, opening, mark_length(opening));
			line = opening + mark_length(opening);
			open = true;
		} else if (closing && (open || closes_quote(line, closing))) {
			add(lines, LINE_CLOSING, line, closing - line + mark_length(closing));
			line = closing + mark_length(closing);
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
	if (!before)
		before = pattern_group(lines->arena, &before_glued_tag_line, line->text);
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

/* Where a run of lines ends that has no quote and no mark of ours, and how many it has. */
static const char *end_of_plain_run(struct arena *arena, const char *text, size_t *count)
{
	for (*count = 0; *text; ++*count) {
		const char *end = strchrnul(text, '\n');
		const char *line = text_slice(arena, text, end - text);

		if (line[strspn(line, " \t")] == '>' || mark_find_opening(line) ||
		    mark_find_closing(line))
			break;
		text = end + (*end == '\n');
	}
	return text;
}

static const char *skip_lines(const char *text, size_t count)
{
	while (count--)
		text = strchr(text, '\n') + 1;
	return text;
}

struct lines lines_read(struct arena *arena, struct strings order_words, const char *text)
{
	struct lines lines = {.arena = arena, .order_words = order_words};
	const char *run_end = text, *middle = NULL, *after_middle = NULL;
	bool open = false;

	while (*text) {
		size_t count;

		if (text >= run_end) {
			run_end = end_of_plain_run(arena, text, &count);
			if (count > 3 * LINES_READ_AT_EACH_END) {
				middle = skip_lines(text, LINES_READ_AT_EACH_END);
				after_middle = skip_lines(text, count - LINES_READ_AT_EACH_END);
			}
		}
		/* The middle of a vast text counts as one line, or the patterns would take seconds.
		 */
		if (text == middle) {
			PUSH(arena, lines,
			     {LINE_TEXT, text_slice(arena, middle, after_middle - middle - 1),
			      "…"});
			text = after_middle;
		}

		const char *line = text_slice(arena, text, strchrnul(text, '\n') - text);

		text += strlen(line);
		text += *text == '\n';
		if (is_quoted(arena, line)) {
			add(&lines, LINE_QUOTED, line, strlen(line));
			open = open && !mark_find_closing(line);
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

void lines_drop_in_doubt(struct lines *lines, size_t first, size_t end)
{
	for (size_t i = first; i < end && i < lines->count; i++)
		lines->items[i].dropped = lines->items[i].is_doubtful = true;
}

char *line_without_signs(struct arena *arena, const char *text)
{
	char *kept = text_copy(arena, text), *end = kept;

	while (*text)
		if (text_starts(text, SIGN_OF_SIGNATURE) ||
		    text_starts(text, SIGN_OF_STRUCK_TEXT) || text_starts(text, SIGN_OF_PICTURE))
			text = g_utf8_next_char(text);
		else
			*end++ = *text++;
	*end = '\0';
	return kept;
}

bool line_is_key(const struct line *line)
{
	static struct pattern key_line = {"^\\W*\\[\\[key:\\w*\\]\\]\\W*$"};

	return pattern_in(&key_line, line->bare);
}
