/* Commands that need no place in any game. */
#include <string.h>

#include "base/assets.h"
#include "base/language.h"
#include "table/letters.h"
#include "table/lobby.h"
#include "table/reading.h"
#include "table/seats.h"

#define MAX_LISTED_LOBBIES 30

static const struct message *help(struct call *call, const struct command *command)
{
	unsigned who = member_who(call->member);

	(void)command;
	call->answer->list = commands_help(call->arena, who);
	if (who == WHO_PLAYER)
		call_say(call,
			 MESSAGE(call->arena,
				 table_is_in_turns(call->table) ? "help.moves" : "help.orders"));
	return call_say(call, MESSAGE(call->arena, "help.intro"));
}

static const struct message *rules(struct call *call, const struct command *command)
{
	const char *id = command->words.count ? command->words.items[0]
			 : call->table        ? call->table->row.kind
					      : "";
	const struct asset *rulebook = game_find(id) ? rulebook_find(call->arena, id) : NULL;

	if (!rulebook)
		return game_unknown(call->arena, reading_quote(call->arena, id));
	call->answer->document = rulebook->bytes;
	return NULL;
}

static void list(struct call *call, const struct message *line)
{
	PUSH(call->arena, call->answer->list, line);
}

static const char *stage_id(const struct game_entry *entry)
{
	if (entry->stage != STAGE_RUNNING)
		return entry->stage == STAGE_LOBBY ? "games.lobby" : "games.over";
	if (!entry->deadline)
		return "games.paused";
	return entry->awaited ? "games.awaited" : "games.running";
}

static const struct message *list_games(struct call *call, const struct command *command)
{
	static const char *const parts[] = {[ROLE_PLAYER] = "games.player",
					    [ROLE_MASTER] = "games.master",
					    [ROLE_WATCHER] = "games.watcher"};
	struct arena *arena = call->arena;
	struct game_entries own = games_of_person(call->visit->db, call->person->id);
	struct game_entries open = games_with_room(call->visit, MAX_LISTED_LOBBIES);

	(void)command;
	FOR_EACH (entry, own)
		list(call,
		     MESSAGE(arena, parts[entry->role], ARG_TEXT("name", entry->name),
			     ARG_TEXT("kind", entry->kind),
			     ARG_MESSAGE("stage", MESSAGE(arena, stage_id(entry),
							  ARG_TIME("deadline", entry->deadline)))));
	FOR_EACH (entry, open)
		list(call,
		     MESSAGE(arena, entry->stage == STAGE_LOBBY ? "games.open" : "games.vacant",
			     ARG_TEXT("seats", entry->vacant), ARG_TEXT("name", entry->name),
			     ARG_TEXT("kind", entry->kind)));
	for (const struct game *const *game = games; *game; game++)
		list(call, MESSAGE(arena, "games.kind", ARG_TEXT("kind", (*game)->id),
				   ARG_MESSAGE("title", MESSAGE(arena, (*game)->title)),
				   ARG_MESSAGE("summary", MESSAGE(arena, (*game)->summary))));
	return NULL;
}

/* The key to a new part comes in the answer or, if that has another's, in a letter of its own. */
static void hand_over_key(struct call *call, struct table *table, struct member *member)
{
	if (call->member) {
		lobby_welcome(table, member);
		return;
	}
	call->table = table;
	call->member = member;
	if (member->role == ROLE_MASTER)
		PUSH(call->arena, call->answer->footnotes,
		     MESSAGE(call->arena, "master.lobby-hint", ARG_TEXT("name", table->row.name)));
}

static const struct message *create(struct call *call, const struct command *command)
{
	struct strings options = {0};
	struct table *table;

	if (!lobby_may_create(call->visit, call->person))
		return MESSAGE(call->arena, "refusal.may-not-create");
	for (size_t i = 2; i < command->typed_words.count; i++)
		PUSH(call->arena, options, command_word(call->arena, command, i));

	const struct message *wrong =
		lobby_create(call->visit, command->words.items[0],
			     command_word(call->arena, command, 1), options, call->person, &table);

	if (wrong)
		return wrong;
	hand_over_key(call, table, table_first_master(table));
	return call_say(call,
			MESSAGE(call->arena, "answer.created", ARG_TEXT("name", table->row.name)));
}

static bool names_a_game(struct strings words)
{
	for (const struct game *const *game = games; *game && words.count > 1; game++)
		if (text_distance((*game)->id, words.items[1]) <=
		    1 + (words.items[1][0] == *(*game)->id))
			return true;
	return false;
}

static bool asks_for_rules(struct strings words)
{
	return words.count == 1 || (words.count == 2 && !text_ends(words.items[1], ":"));
}

static bool asks_to_join(struct strings words)
{
	return words.count == 2 || (words.count > 2 && text_equal(words.items[2], "as"));
}

static bool gives_an_address(struct strings words)
{
	return words.count > 1 && strchr(words.items[1], '@');
}

static bool has_one_word_more(struct strings words)
{
	return words.count == 2;
}

static const struct message *open_named(struct call *call, const struct command *command,
					struct table **table)
{
	const char *name = command_word(call->arena, command, 0);

	*table = table_open(call->visit, game_named(call->visit->db, name));
	if (*table)
		return NULL;
	return MESSAGE(call->arena, "lobby.no-such-game",
		       ARG_TEXT("name", reading_quote(call->arena, name)));
}

/* A seat in a running game has secrets, so it is the game master who hands it over. */
static const struct message *volunteer(struct call *call, struct table *table, const char *nick)
{
	table_announce(table, AUDIENCE_MASTERS,
		       MESSAGE(call->arena, "event.volunteer",
			       ARG_TEXT("address", call->person->address),
			       ARG_TEXT("nick", reading_quote(call->arena, nick)),
			       ARG_SEATS("seats", seats_wanting_players(table))));
	table_tell_masters(table, MESSAGE(call->arena, "subject.volunteer"));
	return call_say(call, MESSAGE(call->arena, "answer.volunteered",
				      ARG_TEXT("name", table->row.name)));
}

static const struct message *join(struct call *call, const struct command *command)
{
	struct table *table;
	struct member *player;
	const struct message *wrong = open_named(call, command, &table);

	if (!wrong && table->row.stage == STAGE_RUNNING && seats_wanting_players(table))
		return volunteer(call, table, command_word(call->arena, command, 2));
	if (!wrong)
		wrong = lobby_join(table, call->person, command_word(call->arena, command, 2),
				   &player);
	if (wrong)
		return wrong;
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(call->arena, "event.joined", ARG_TEXT("nick", player->nick)));
	table_announce(table, AUDIENCE_MASTERS,
		       MESSAGE(call->arena, "event.joined-from", ARG_TEXT("nick", player->nick),
			       ARG_TEXT("address", call->person->address)));
	table_tell_masters(table, MESSAGE(call->arena, "subject.joined"));
	player->told_through = table->row.event_count;
	hand_over_key(call, table, player);
	return call_say(call,
			MESSAGE(call->arena, "answer.joined", ARG_TEXT("name", table->row.name),
				ARG_TEXT("nick", player->nick)));
}

static const struct message *watch(struct call *call, const struct command *command)
{
	struct table *table;
	struct member *watcher;
	const struct message *wrong = open_named(call, command, &table);

	if (!wrong)
		wrong = lobby_admit(table, call->person, ROLE_WATCHER, &watcher);
	if (wrong)
		return wrong;
	hand_over_key(call, table, watcher);
	call->shows_position |= call->member == watcher;
	return call_say(call,
			MESSAGE(call->arena, "answer.watching", ARG_TEXT("name", table->row.name)));
}

static const struct message *set_zone(struct call *call, const struct command *command)
{
	const char *typed = command_word(call->arena, command, 0);
	const char *zone = zone_find(call->arena, typed);

	if (!zone)
		return MESSAGE(call->arena, "refusal.no-zone",
			       ARG_TEXT("zone", reading_quote(call->arena, typed)));
	person_set_zone(call->visit->db, call->person, zone);
	if (call->member)
		call->member->zone = zone;
	/* Games that were fetched ahead have the old zone. They stay locked. */
	call->visit->ahead.reserved.count = 0;
	return call_say(call, MESSAGE(call->arena, "answer.zone", ARG_TEXT("zone", zone)));
}

static const struct language *language_named(struct arena *arena, const char *word)
{
	for (const struct language *language = languages; language->code; language++)
		if (text_equal(word, language->code) ||
		    text_equal(text_fold(arena, word), text_fold(arena, language->name)))
			return language;
	return NULL;
}

static const struct message *set_language(struct call *call, const struct command *command)
{
	const struct language *language = language_named(call->arena, command->words.items[0]);
	const char *codes =
		strings_join(call->arena, text_words(call->arena, LANGUAGE_CODES), ", ");

	if (!language)
		return MESSAGE(call->arena, "refusal.no-language", ARG_TEXT("codes", codes));
	person_set_language(call->visit->db, call->person, language->code);
	return call_say(call,
			MESSAGE(call->arena, "answer.language", ARG_TEXT("name", language->name)));
}

static const struct message *add_alias(struct call *call, const struct command *command)
{
	const char *address;
	const struct message *wrong = command_address(call->arena, command, 0, &address);

	if (wrong)
		return wrong;
	alias_add(call->visit->db, call->person->id, address);
	return call_say(call, MESSAGE(call->arena, "answer.alias", ARG_TEXT("address", address)));
}

static const struct message *stop(struct call *call, const struct command *command)
{
	struct game_entries entries = games_of_person(call->visit->db, call->person->id);

	(void)command;
	FOR_EACH (entry, entries) {
		struct table *table = table_open(call->visit, entry->game_id);

		if (table)
			lobby_leave(table, table_member(table, entry->member_id));
	}
	person_set_stopped(call->visit->db, call->person, true);
	return call_say(call, MESSAGE(call->arena, "answer.stopped"));
}

const struct command_spec personal_commands[] = {
	{"help", WHO_ALL, 0, 0, 0, "help", "help.help", help},
	{"rules", WHO_ALL, 0, 0, 1, "rules GAME", "help.rules", rules, asks_for_rules},
	{"games", WHO_ALL, 0, 0, 0, "games", "help.games", list_games},
	{"new", WHO_ALL, NEEDS_PROOF, 2, SIZE_MAX, "new GAME NAME [OPTION=VALUE]...", "help.new",
	 create, names_a_game},
	{"join", WHO_ALL, NEEDS_PROOF, 3, 3, "join NAME as NICK", "help.join", join, asks_to_join},
	{"watch", WHO_ALL, NEEDS_PROOF, 1, 1, "watch NAME", "help.watch", watch, has_one_word_more},
	{"timezone", WHO_ALL, NEEDS_PROOF, 1, 1, "timezone ZONE", "help.timezone", set_zone,
	 has_one_word_more},
	{"language", WHO_ALL, NEEDS_PROOF, 1, 1, "language en|ru|pl", "help.language", set_language,
	 has_one_word_more},
	{"alias", WHO_ALL, NEEDS_YES, 1, 1, "alias ADDRESS", "help.alias", add_alias,
	 gives_an_address},
	{"stop", WHO_ALL, NEEDS_YES, 0, 0, "stop", "help.stop", stop},
	{0},
};
