#include "table/entry/nicks.h"

#include <glib.h>
#include <string.h>

#include "base/look_alike.h"
#include "i18n/po_file.h"
#include "table/parse/typed.h"

#define MAX_NICK 20

static bool is_nick(const char *nick)
{
	if (!g_utf8_validate(nick, -1, NULL) || g_utf8_strlen(nick, -1) > MAX_NICK ||
	    !g_unichar_isalpha(g_utf8_get_char(nick)))
		return false;
	for (const char *at = nick; *at; at = g_utf8_next_char(at))
		if (!g_unichar_isalnum(g_utf8_get_char(at)) &&
		    !g_unichar_ismark(g_utf8_get_char(at)) && !strchr("-_", *at))
			return false;
	return true;
}

static bool is_like_a_title(struct arena *arena, const char *word)
{
	size_t length = strlen(word);

	while (length && g_ascii_isdigit(word[length - 1]))
		length--;
	for (const struct language *language = languages; language->code; language++) {
		struct strings titles = text_words(arena, phrase_find(language, "chat.staff", 1));

		FOR_EACH (title, titles)
			if (names_look_alike(arena, text_slice(arena, word, length), *title))
				return true;
	}
	return false;
}

/* "Game-Master", "The_Moderator" and "admin2" are as bad as the bare titles. */
static bool is_like_staff(struct arena *arena, const char *nick)
{
	struct strings parts = text_words(arena, g_strdelimit(text_copy(arena, nick), "-_", ' '));

	FOR_EACH (part, parts)
		if (is_like_a_title(arena, *part))
			return true;
	return parts.count > 1 && is_like_a_title(arena, strings_join(arena, parts, ""));
}

const struct message *nick_check_form(struct arena *arena, const char *nick)
{
	if (!is_nick(nick))
		return MESSAGE(arena, "lobby.bad-nick", ARG_TEXT("nick", typed_quote(arena, nick)),
			       ARG_NUMBER("n", MAX_NICK));
	if (name_is_disguised(nick))
		return MESSAGE(arena, "lobby.disguised-nick", ARG_TEXT("nick", nick));
	if (is_like_staff(arena, nick))
		return MESSAGE(arena, "lobby.staff-nick", ARG_TEXT("nick", nick));
	return NULL;
}

/* "France2" and "Real-France" would mislead as the bare name does. */
static bool is_like_a_seat(const struct table *table, const char *nick)
{
	struct arena *arena = table->arena;
	struct strings parts =
		text_words(arena, g_strdelimit(text_copy(arena, nick), "-_0123456789", ' '));

	PUSH(arena, parts, nick);
	FOR_EACH (part, parts) {
		if (seat_called(arena, table->seat_spellings, text_lower(arena, *part)))
			return true;
		FOR_EACH (name, table->seat_spellings)
			if (names_look_alike(arena, *part, name->shown) ||
			    names_look_alike(arena, text_fold(arena, *part), name->folded))
				return true;
	}
	return false;
}

const struct message *nick_check(const struct table *table, const char *nick,
				 const struct member *holder)
{
	struct arena *arena = table->arena;
	struct vocabulary vocabulary = table_vocabulary(table, NULL);
	struct members players = table_players(table);
	const struct message *wrong;

	if (holder && text_equal(nick, holder->nick))
		return NULL;
	if ((wrong = nick_check_form(arena, nick)))
		return wrong;
	if (vocabulary_reserves(arena, &vocabulary, text_lower(arena, nick)))
		return MESSAGE(arena, "lobby.reserved-nick", ARG_TEXT("nick", nick));
	if (is_like_a_seat(table, nick))
		return MESSAGE(arena, "lobby.seat-nick", ARG_TEXT("nick", nick));
	FOR_EACH (player, players) {
		const char *taken = (*player)->nick;

		if (*player != holder && names_look_alike(arena, nick, taken))
			return MESSAGE(arena,
				       text_equal(text_lower(arena, nick), text_lower(arena, taken))
					       ? "lobby.nick-taken"
					       : "lobby.nick-alike",
				       ARG_TEXT("nick", nick), ARG_TEXT("taken", taken));
	}
	return NULL;
}

const char *nick_suggest(const struct table *table, const char *address)
{
	const char *own =
		address ? text_slice(table->arena, address, strcspn(address, ".+@")) : NULL;

	if (own && !nick_check(table, own, NULL))
		return own;

	struct strings taken = table_nicks(table, table_first_master(table));

	for (int number = 1;; number++) {
		const char *nick =
			text_format(table->arena, "%s%d", own ? "player" : "bot", number);

		if (!strings_contain(taken, nick) && !nick_check(table, nick, NULL))
			return nick;
	}
}
