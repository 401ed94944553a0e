#include "mail/parse/reply/sign_off.h"

#include <string.h>

#include "mail/parse/pattern.h"
#include "mail/parse/reply/commands.h"

#define MAX_LINES 12
#define MAX_LINE_LENGTH 300

#define PHONE_LABEL                                                                                     \
	"(?:tel\\w*|phone|ph|mob\\w*|cell\\w*|fax|faks|office|direct|work|whatsapp|kom\\w*|тел\\w*|" \
	"моб\\w*|сот\\w*|факс|раб|[tmpfcт])[.:]{0,2}"
#define SURE_PHONE                                                                                 \
	"(?:(?:" PHONE_LABEL                                                                       \
	" ?){1,2}\\+?(?:[ ().-]{0,2}\\d){7,15}|\\+\\d(?:[ ().-]{0,2}\\d){6,14}|"                   \
	"(?:[178][ -]?)?\\(\\d{2,5}\\) ?\\d{2,4}(?:[ -]?\\d{2,4}){1,2}|\\d{3}[ .-]\\d{3}[ .-]\\d{4})(?!\\d)"
/* Shapes that no date or list of seats has, though a sum or a code may. */
#define PHONE                                                                                      \
	"(?:" SURE_PHONE "|(?:\\d{3}[.-]\\d{4}|[4-8]\\d\\d[ -]?(?!000)\\d{3}[ -]?\\d{3}|"          \
	"8[ -]?\\d{3}[ -]?\\d{3}[ -]?\\d\\d[ -]?\\d\\d|0\\d{2,4} ?\\d{3,4} ?\\d{3,4})(?!\\d))"
#define CAPITALISED "(?-i:\\p{Lu})[\\pL\\pM'’.-]*"
#define NAME CAPITALISED "(?: (?:(?:van|von|de) )?" CAPITALISED "){0,3}"
#define FAREWELL                                                                                        \
	"(?:(?:(?:with )?(?:best|kind|warm|warmest) )?(?:regards|wishes)|(?:all the )?best|cheers|"     \
	"(?:many )?thanks|thank you|(?:yours )?(?:sincerely|truly|faithfully)|yours|br|rgds|"           \
	"(?:serdecznie )?pozdr\\w*(?: serdecznie)?|z (?:poważaniem|wyrazami szacunku|pozdrowieniami)|" \
	"dzięk\\w+|с уважением|с наилучшими пожеланиями|всего (?:доброго|хорошего)|спасибо|удачи)"

static struct pattern farewell = {"^\\W*" FAREWELL "(?:\\W+" FAREWELL ")?(?:\\W+" NAME ")?\\W*$"};
static struct pattern name = {"^\\W*" NAME "(?:\\s*[,|·•–—-] .{1,60})?\\W*$"};
/* The number comes first, or after a name, a farewell or a separator: it is in no sentence. */
static struct pattern phone = {
	"^(?!\\W*(?:call|ring|text|try|(?:по)?звон\\w+|(?:за)?пиши\\w*|(?:za)?dzwoń\\w*)\\b)"
	"(?:(?:[^\\w+(]*(?:" FAREWELL "\\W+)?(?:" NAME " ?[,–—] ?)?|.*[|·•] *|\\W*" NAME
	", .{1,50}, )" PHONE "|[^\\w+(]*(?:" FAREWELL "\\W+)?(?:" NAME "[ :-]+|\\pL+, )" SURE_PHONE
	")"
	"\\W*(?:$|[|·•,/<(]|(?:ext|x|wew|доб|mob\\w*|cell|моб)\\b|" PHONE "|\\S+@)"};
static struct pattern only_phone = {"^\\W*\\d[\\d ().-]*$"};
static struct pattern address = {
	"^\\W*(?:(?:e-?mail|e|web|w|www|почта|сайт)[.:] ?)?(?:" ADDRESS_PATTERN
	"|www\\.\\S+)(?:\\W|$)"};
/* It ends like one, or has a run of words in lower case. */
static struct pattern sentence = {
	"(?<!\\bltd|\\binc|\\bco|\\bllc|\\bcorp|\\bst|\\bjr|[. ]\\pL|\\d)[.!?…]\\W*$|"
	"(?:(?:^| )(?-i:\\p{Ll})[\\pL'’]*,?(?= |$)){4}"};
static struct pattern list_item = {"^(?:[-*•]|\\d{1,2}[.)]) "};

static bool could_be_in_signature(const struct lines *lines, size_t index)
{
	const char *text = lines->items[index].bare;

	return strlen(text) <= MAX_LINE_LENGTH && !pattern_in(&list_item, text) &&
	       !starts_like_game_order(lines->order_words, text) && !text_ends(text, ":") &&
	       (pattern_in(&farewell, text) || pattern_in(&phone, text) ||
		!pattern_in(&sentence, text));
}

/* The first of the lines before `end` that could all be a signature's. */
static size_t earliest_start(const struct lines *lines, size_t first, size_t end)
{
	size_t start = end, count = 0;

	for (size_t i = end; i-- > first && count < MAX_LINES;) {
		if (lines_kind(lines, i) == LINE_BLANK)
			continue;
		if (!could_be_in_signature(lines, i))
			break;
		start = i;
		count++;
	}
	return start;
}

/* Goes up from a contact line to the farewell, or else to the name that heads its paragraph. */
static size_t start_above(const struct lines *lines, size_t earliest, size_t contact)
{
	size_t start = contact, gaps = 0;
	bool is_named = false;

	for (size_t i = contact + 1; i-- > earliest;) {
		const char *text = lines->items[i].bare;
		bool is_blank = lines_kind(lines, i) == LINE_BLANK,
		     is_name = pattern_in(&name, text);

		if (pattern_in(&farewell, text))
			return i;
		if (gaps && !is_blank && (is_named || !is_name))
			break;
		gaps += is_blank;
		is_named |= is_name;
		start = is_name ? i : start;
	}
	return start;
}

/* A slogan or a notice may follow the number, but only if more than the number shows a sign-off. */
static bool ends_sign_off(const struct lines *lines, size_t start, size_t contact, size_t end,
			  bool is_under_quote)
{
	bool is_sure = is_under_quote || pattern_in(&farewell, lines->items[start].bare);

	for (size_t i = contact + 1; i < end; i++)
		if (lines_kind(lines, i) != LINE_BLANK &&
		    (is_sure ? starts_like_game_order(lines->order_words, lines->items[i].bare)
			     : !could_be_in_signature(lines, i)))
			return false;
	return true;
}

static bool drop_round_contact(struct lines *lines, size_t first, size_t contact, size_t end)
{
	const char *text = lines->items[contact].bare;
	bool has_phone = pattern_in(&phone, text);

	if ((!has_phone && !pattern_in(&address, text)) || !could_be_in_signature(lines, contact))
		return false;

	size_t start = start_above(lines, earliest_start(lines, first, contact + 1), contact),
	       above = start;

	while (above > 0 && lines_kind(lines, --above) == LINE_BLANK)
		continue;

	const struct line *before = &lines->items[above];

	/* What a colon announces, and a number or address with no name, is what the post says. */
	if ((text_ends(before->bare, ":") && !before->dropped) ||
	    (start == contact && (!has_phone || pattern_in(&only_phone, text))) ||
	    !ends_sign_off(lines, start, contact, end, before->dropped))
		return false;
	/* With nothing to part them from the post, some of the names may be of it. */
	if (above + 1 == start && !before->dropped && contact > start + 1 &&
	    !pattern_in(&farewell, lines->items[start].bare))
		lines_drop_in_doubt(lines, start, end);
	lines_drop(lines, start, end);
	return true;
}

void sign_off_drop(struct lines *lines, size_t first, size_t end)
{
	for (size_t i = first; i < end; i++)
		if (starts_postscript(lines->items[i].bare))
			end = i;
	for (size_t i = end - MIN(end - first, 2 * (size_t)MAX_LINES); i < end; i++)
		if (*lines->items[i].bare && strlen(lines->items[i].bare) <= MAX_LINE_LENGTH &&
		    drop_round_contact(lines, first, i, end))
			return;
}

bool starts_postscript(const char *line)
{
	static struct pattern postscript = {"^\\W*(p\\.? ?)+s\\b|^\\W*(з\\.?ы|п\\.?с)\\b"};

	return pattern_in(&postscript, line);
}
