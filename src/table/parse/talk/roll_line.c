#include "table/parse/talk/roll_line.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "model/mail_markers.h"
#include "table/parse/talk/plain_words.h"

#define DIGITS "0123456789"
#define MOST_KEYWORDS 5

/* The words of a roll that are neither its dice nor its reason. */
struct keywords {
	bool names_roll, says_open, says_secret;
};

static bool note_keyword(struct arena *arena, const char *word, struct keywords *keywords)
{
	if (word_is_in_any_language(arena, "word.roll", word))
		keywords->names_roll = true;
	else if (word_is_in_any_language(arena, "dice.words.secret", word))
		keywords->says_secret = true;
	else if (word_is_in_any_language(arena, "dice.words.open", word))
		keywords->says_open = true;
	else
		return word_is_in_any_language(arena, "dice.words.idle", word);
	return true;
}

static const char *skip_marks(const char *at, const char *marks)
{
	while (*(at = orders_skip_spaces(at)) && g_utf8_strchr(marks, -1, g_utf8_get_char(at)))
		at = g_utf8_next_char(at);
	return at;
}

static const char *end_of_letters(const char *at)
{
	while (g_unichar_isalpha(g_utf8_get_char(at)) || g_unichar_ismark(g_utf8_get_char(at)))
		at = g_utf8_next_char(at);
	return at;
}

/* Returns what follows them. `marks` may stand between them. */
static const char *take_keywords(struct arena *arena, const char *at, const char *marks,
				 struct keywords *keywords)
{
	for (int taken = 0; taken < MOST_KEYWORDS; taken++) {
		const char *word = skip_marks(at, marks), *end = end_of_letters(word);

		if (end == word || starts_with_dice(word) ||
		    !note_keyword(arena, text_fold(arena, text_slice(arena, word, end - word)),
				  keywords))
			break;
		at = end;
	}
	return skip_marks(at, marks);
}

/* Other services' dice bots take "/roll" and "!roll". */
static const char *take_opening(struct arena *arena, const char *typed, struct keywords *keywords)
{
	return take_keywords(arena, typed, "/!*:()[]", keywords);
}

bool line_is_roll(struct arena *arena, const char *typed)
{
	struct keywords keywords = {0};

	/* Most lines are spared the catalogues. */
	if (!strpbrk(typed, DIGITS "%:"))
		return false;

	const char *rest = take_opening(arena, typed, &keywords);

	if (!keywords.names_roll || (text_ends(typed, "?") && !strchr(rest, ':')))
		return false;
	/* "roll sekret d20" and "roll 20: stealth" are told how it is written. */
	return keywords.says_secret ||
	       dice_read(&(const char *){rest}, &(struct dice){0}) != DICE_MALFORMED ||
	       starts_with_dice(end_of_letters(rest)) ||
	       (g_ascii_isdigit(*rest) && strcspn(rest, ":") <= strcspn(rest, " "));
}

/* "d20 - 2 goblins" may be d20-2. */
static bool ends_in_parted_subtraction(const struct dice *dice, const char *start, const char *end)
{
	const struct dice_term *last = &dice->terms[dice->count - 1];

	while (end > start && g_ascii_isdigit(end[-1]))
		end--;
	return !last->sides && last->is_subtracted && end > start && end[-1] == ' ';
}

/* With no colon to part them, nothing in the reason may look like more of the dice. */
static bool is_plainly_reason(const char *after_dice, const char *reason)
{
	return reason > after_dice && !strpbrk(reason, DIGITS ":+*×/") &&
	       g_unichar_isalpha(g_utf8_get_char(reason));
}

static bool hints_at_secrecy(struct arena *arena, const struct roll_line *line)
{
	struct strings words = plain_words(arena, line->reason, SIZE_MAX);

	return words.count &&
	       (word_is_in_any_language(arena, "dice.words.secret", words.items[words.count - 1]) ||
		(!line->has_colon &&
		 word_is_in_any_language(arena, "dice.words.secret", words.items[0])));
}

const struct message *roll_line_read(struct arena *arena, const char *typed, struct roll_line *line)
{
	struct keywords keywords = {0};
	const char *start = take_opening(arena, typed, &keywords), *at = start;

	*line = (struct roll_line){.reason = ""};

	enum dice_reading reading = dice_read(&at, &line->dice);

	if (reading == DICE_OUT_OF_RANGE)
		return MESSAGE(arena, "dice.out-of-range", ARG_NUMBER("dice", MOST_DICE),
			       ARG_NUMBER("terms", MOST_DICE_TERMS),
			       ARG_NUMBER("largest", LARGEST_DICE_NUMBER));
	if (reading != DICE_READ || !keywords.names_roll)
		return MESSAGE(arena, "dice.usage");

	struct keywords with_later = keywords;
	const char *rest = take_keywords(arena, at, ",.()[]", &with_later);

	if (*rest == ':' || !*skip_marks(rest, "*.")) {
		keywords = with_later;
		line->has_colon = *rest == ':';
		rest = line->has_colon ? rest + 1 : "";
	} else {
		rest = skip_marks(at, ",#-–—");
		if (!is_plainly_reason(at, rest) ||
		    ends_in_parted_subtraction(&line->dice, start, at))
			return MESSAGE(arena, "dice.usage");
	}
	line->reason = marks_scrub(arena, strings_join(arena, text_words(arena, rest), " "));
	if (g_utf8_strlen(line->reason, -1) > LONGEST_ROLL_REASON)
		return MESSAGE(arena, "dice.long-reason", ARG_NUMBER("most", LONGEST_ROLL_REASON));
	line->secrecy = keywords.says_secret ? ROLL_SECRET
			: keywords.says_open ? ROLL_OPEN
					     : ROLL_UNMARKED;
	if ((keywords.says_secret && keywords.says_open) ||
	    (!line->secrecy && hints_at_secrecy(arena, line)))
		return MESSAGE(arena, "dice.open-or-secret");
	return NULL;
}
