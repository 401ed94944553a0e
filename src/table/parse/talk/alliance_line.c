#include "table/parse/talk/alliance_line.h"

#include <glib.h>
#include <string.h>

#include "table/parse/talk/plain_words.h"

#define LONGEST_HEAD 200
#define WORDS_BEFORE_A_COLON 5

static enum alliance_verb verb_of(struct arena *arena, const char *word)
{
	static const char *const verbs[] = {
		[ALLIANCE_NEW] = "new",           [ALLIANCE_INVITE] = "invite",
		[ALLIANCE_JOIN] = "join",         [ALLIANCE_DECLINE] = "decline",
		[ALLIANCE_LEAVE] = "leave",       [ALLIANCE_REMOVE] = "remove",
		[ALLIANCE_DISSOLVE] = "dissolve", [ALLIANCE_LIST] = "list",
	};

	for (size_t verb = 0; verb < COUNT_OF(verbs); verb++)
		if (word_is_in_any_language(arena,
					    text_format(arena, "alliance.words.%s", verbs[verb]),
					    alliance_name_key(arena, word)))
			return verb;
	return ALLIANCE_MISWRITTEN;
}

static bool says_alliance(struct arena *arena, const char *word)
{
	return !text_ends(word, ",") && word_is_in_any_language(arena, "alliance.words.alliance",
								alliance_name_key(arena, word));
}

static struct strings seat_words(struct arena *arena, const char *list)
{
	struct strings words =
		text_words(arena, g_strdelimit(text_lower(arena, list), ",&+/.!", ' '));
	struct strings seats = {0};

	FOR_EACH (word, words)
		if (!word_is_in_any_language(arena, "talk.words.and", *word))
			PUSH(arena, seats, *word);
	return seats;
}

/* Without the quotation marks round it, or the stop that ended its sentence. */
static const char *bare_name(struct arena *arena, struct strings words)
{
	static const char quotes[] = "\"“”„«»";
	const char *start = strings_join(arena, words, " "), *end = start + strlen(start);

	while (end > start && end[-1] == '.')
		end--;
	if (g_utf8_strlen(start, end - start) > 2 &&
	    g_utf8_strchr(quotes, -1, g_utf8_get_char(start)) &&
	    g_utf8_strchr(quotes, -1, g_utf8_get_char(g_utf8_prev_char(end)))) {
		start = g_utf8_next_char(start);
		end = g_utf8_prev_char(end);
	}
	return text_trim(arena, text_slice(arena, start, end - start));
}

/* "Leave alliance talk for later" is talk, and "join alliance as Bob" is about a game. */
static bool may_put_verb_first(const char *typed, struct strings words, enum alliance_verb verb)
{
	if (verb >= ALLIANCE_LIST || words.count < 3 || text_ends(typed, "!") ||
	    (words.count == 4 && strings_contain(strings_from(words, 2), "as")))
		return false;
	return strchr(typed, ':') ||
	       (verb != ALLIANCE_NEW &&
		(words.count == 3 || g_unichar_islower(g_utf8_get_char(typed))));
}

bool alliance_line_read(struct arena *arena, const char *typed, struct alliance_line *line)
{
	size_t length = strcspn(typed, ":");
	struct strings words = length > LONGEST_HEAD
				       ? (struct strings){0}
				       : text_words(arena, text_slice(arena, typed, length));

	if (!words.count || (text_ends(typed, "?") && !typed[length]))
		return false;
	*line = (struct alliance_line){ALLIANCE_LIST, ""};
	if (!says_alliance(arena, words.items[0])) {
		if (words.count < 3 || !says_alliance(arena, words.items[1]) ||
		    !may_put_verb_first(typed, words, line->verb = verb_of(arena, words.items[0])))
			return false;
	} else if (words.count == 1) {
		return !typed[length] && !text_ends(typed, "!");
	} else if ((line->verb = verb_of(arena, words.items[1])) == ALLIANCE_MISWRITTEN) {
		/* "alliance Nroth: attack at dawn" must not be taken for a post. */
		return typed[length] && words.count <= WORDS_BEFORE_A_COLON;
	}
	line->name = bare_name(arena, strings_from(words, 2));
	line->seats = seat_words(arena, typed[length] ? typed + length + 1 : "");
	return true;
}

bool line_is_about_alliance(struct arena *arena, const char *typed)
{
	return alliance_line_read(arena, typed, &(struct alliance_line){0});
}

const char *alliance_name_key(struct arena *arena, const char *name)
{
	return strings_join(arena, plain_words(arena, name, SIZE_MAX), "-");
}
