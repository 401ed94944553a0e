#include "mail/parse/alternatives.h"

#include <glib.h>
#include <string.h>

#include "model/mail_markers.h"

/* Some line starts our mail, or holds it, without a quote mark. */
static bool quotes_us_unmarked(const char *text)
{
	const char *mark = mark_find_opening(text);

	if (!mark)
		mark = mark_find_closing(text);
	while (mark && mark > text && mark[-1] != '\n')
		mark--;
	return mark && mark[strspn(mark, " \t")] != '>';
}

/* Skips all that the two sides may write differently: spaces, marks, numbers and addresses. */
static const char *next_letter(const char *text)
{
	for (;; text = g_utf8_next_char(text)) {
		if (text_starts(text, "http://") || text_starts(text, "https://"))
			text += strcspn(text, " \n");
		if (!*text || g_unichar_isalpha(g_utf8_get_char(text)))
			return text;
	}
}

/* The letters of `part` are all in `whole`, in the same order. */
static bool says_no_more(const char *part, const char *whole)
{
	for (part = next_letter(part); *part && *(whole = next_letter(whole));
	     whole = g_utf8_next_char(whole))
		if (g_utf8_get_char(part) == g_utf8_get_char(whole))
			part = next_letter(g_utf8_next_char(part));
	return !*part;
}

/* Blank lines do not count, nor those that a client may have made by breaking a long one. */
static size_t count_lines(struct arena *arena, const char *text, enum wrapping wrapping)
{
	struct strings lines = text_split(arena, text, '\n');
	size_t count = 0, before = 0;

	FOR_EACH (line, lines) {
		count += **line && (wrapping == WRAPPED_NOT || !before ||
				    before + strcspn(*line, " ") < NARROWEST_WRAP);
		before = g_utf8_strlen(*line, -1);
	}
	return count;
}

static bool runs_lines_together(const char *plain, const char *rich)
{
	size_t first_line = strcspn(rich, "\n");

	return first_line && strncmp(plain, rich, first_line) == 0 && plain[first_line] &&
	       !g_ascii_isspace(plain[first_line]);
}

/* The HTML is what its writer saw, but its quotes are harder to know. So it may add no words. */
static bool is_better_witness(struct arena *arena, const struct mime *mime, struct typed_text plain,
			      struct typed_text rich)
{
	if (!says_no_more(rich.text, plain.text))
		return false;
	if (rich.pictures.count || strchr(rich.text, '*') || strstr(rich.text, "://") ||
	    strstr(mime->rich.text, SIGN_OF_SIGNATURE) ||
	    runs_lines_together(plain.text, rich.text))
		return true;
	return says_no_more(plain.text, rich.text) &&
	       count_lines(arena, rich.text, WRAPPED_NOT) >=
		       count_lines(arena, plain.text, mime->plain.wrapping);
}

struct typed_text alternatives_read(struct arena *arena, struct strings order_words,
				    const struct mime *mime)
{
	const char *whole = mime->plain.text;
	struct typed_text plain = typed_text(arena, order_words, whole, mime->plain.wrapping);

	if (text_equal(mime->rich.text, whole))
		return plain;

	struct typed_text rich =
		typed_text(arena, order_words, mime->rich.text, mime->rich.wrapping);

	/* The plain side has struck-out words as if they stood. */
	if (!whole[strspn(whole, " \t\n")] || rich.had_struck_text ||
	    (quotes_us_unmarked(whole) && mark_find_opening(mime->rich.text)) ||
	    is_better_witness(arena, mime, plain, rich))
		return rich;
	plain.pictures = rich.pictures;
	plain.picture_signs = rich.picture_signs;
	return plain;
}

/* The plain side has the spaces as they were typed, unless its client has laid it out anew. */
static bool is_laid_out_anew(struct arena *arena, const char *plain, const char *rich)
{
	return says_no_more(rich, plain) && says_no_more(plain, rich) &&
	       (runs_lines_together(plain, rich) ||
		text_split(arena, rich, '\n').count < text_split(arena, plain, '\n').count);
}

struct verbatim_text alternatives_read_verbatim(struct arena *arena, const struct mime *mime)
{
	const char *whole = mime->plain.text;
	struct verbatim_text plain = verbatim_text(arena, whole, mime->plain.wrapping);

	if (text_equal(mime->rich.text, whole))
		return plain;

	struct verbatim_text rich = verbatim_text(arena, mime->rich.text, mime->rich.wrapping);
	bool shows_more = strstr(mime->rich.text, SIGN_OF_SIGNATURE) ||
			  strstr(mime->rich.text, SIGN_OF_PICTURE);

	if (!whole[strspn(whole, " \t\n")] || rich.had_struck_text ||
	    (quotes_us_unmarked(whole) && !mark_find_opening(whole) &&
	     mark_find_opening(mime->rich.text)) ||
	    is_laid_out_anew(arena, plain.text, rich.text) ||
	    (shows_more && says_no_more(rich.text, plain.text) &&
	     !says_no_more(plain.text, rich.text)))
		return rich;
	return plain;
}
