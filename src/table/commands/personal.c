/* Commands that need no place in any game. */
#include <glib.h>
#include <string.h>

#include "games/registry.h"
#include "i18n/language.h"
#include "store/people/sign_ins.h"
#include "table/commands/commands.h"
#include "table/entry/lobby.h"
#include "table/entry/newcomers.h"
#include "table/entry/offers.h"
#include "table/entry/open_games.h"
#include "table/entry/preferences.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"
#include "table/parse/typed.h"

static const struct message *help(struct command_context *context, const struct command *command)
{
	unsigned who = member_who(context->member);
	struct strings off = {0};

	(void)command;
	for (const struct option_spec *spec = table_options; context->table && spec->name; spec++)
		if (!table_offers(context->table, spec->name))
			PUSH(context->arena, off, spec->name);
	if (who != WHO_PLAYER || preferences_closed(context->table))
		PUSH(context->arena, off, "prefer");
	context->answer->list = commands_help(context->arena, context->commands, who, off);
	if (context->table && who == WHO_PLAYER)
		SAY(context, table_is_in_turns(context->table)             ? "help.moves"
			     : context->table->game->views->is_adjudicated ? "primer.sending-sheets"
			     : context->table->game->views->amends_sheet   ? "help.amending"
									   : "help.orders");
	if (context->table)
		letter_add_terms_of_talk(context->answer, context->table);
	return SAY(context, "help.intro");
}

static const struct message *rules(struct command_context *context, const struct command *command)
{
	const struct table *table = context->table;
	const char *id = command->words.count ? command->words.items[0]
			 : table              ? table->row.kind
					      : "";
	bool is_own = table && text_equal(id, table->row.kind);
	const struct game *game = is_own && table->game->script ? table->game : game_find(id);

	if (!game || !(context->answer->document = game_rulebook(context->arena, game)))
		return game_unknown(context->arena, typed_quote(context->arena, id));
	if (is_own && table->setup.rules_version < table->game->rules_version)
		SAY(context, "answer.earlier-rules",
		    ARG_NUMBER("played", table->setup.rules_version),
		    ARG_NUMBER("newest", table->game->rules_version));
	return NULL;
}

static const char *stage_id(const struct game_entry *entry)
{
	if (entry->stage == STAGE_LOBBY)
		return "games.lobby";
	if (!entry->deadline)
		return "games.paused";
	return entry->awaited ? "games.awaited" : "games.running";
}

static bool is_full(struct transaction *transaction, const struct game_entry *entry)
{
	const struct table *table =
		entry->stage == STAGE_LOBBY ? table_peek(transaction, entry->game_id) : NULL;

	return table && !table->fault && table_count_players(table) >= table->game->min_seats &&
	       room_for_new_seat(table);
}

static void list_open_games(struct command_context *context, int64_t page)
{
	struct open_games open = open_games_page(context->transaction, page);

	FOR_EACH (entry, open.entries)
		if (!is_full(context->transaction, entry))
			PUSH_MESSAGE(context->arena, context->answer->list,
				     entry->vacant ? "games.vacant" : "games.open",
				     ARG_TEXT("seats", entry->vacant),
				     ARG_TEXT("name", entry->name), ARG_TEXT("kind", entry->kind));
	if (open.has_more)
		PUSH_MESSAGE(context->arena, context->answer->list, "games.more",
			     ARG_NUMBER("page", page + 1));
}

static const struct message *list_games(struct command_context *context,
					const struct command *command)
{
	static const char *const parts[] = {[ROLE_PLAYER] = "games.player",
					    [ROLE_MASTER] = "games.master",
					    [ROLE_WATCHER] = "games.watcher"};
	struct arena *arena = context->arena;
	struct game_entries own = games_of_person(context->transaction->db, context->person->id);
	struct strings finished = {0};
	int64_t page = 1;

	if (command->words.count && (command->words.count != 2 ||
				     !text_number(command->words.items[1], 1, INT32_MAX, &page)))
		return command_misused(arena, command);
	FOR_EACH (entry, own) {
		if (entry->stage != STAGE_OVER)
			PUSH_MESSAGE(arena, context->answer->list, parts[entry->role],
				     ARG_TEXT("name", entry->name), ARG_TEXT("kind", entry->kind),
				     ARG_MESSAGE("stage",
						 MESSAGE(arena, stage_id(entry),
							 ARG_TIME("deadline", entry->deadline))));
		else if (!strings_contain(finished, entry->name))
			PUSH(arena, finished, entry->name);
	}
	if (finished.count)
		PUSH_MESSAGE(arena, context->answer->list, "games.finished",
			     ARG_TEXT("names", strings_join(arena, finished, ", ")));
	list_open_games(context, page);
	for (const struct game *const *game = games_listed(); *game; game++)
		PUSH_MESSAGE(arena, context->answer->list, "games.kind",
			     ARG_TEXT("kind", (*game)->id),
			     ARG_MESSAGE("title", MESSAGE(arena, (*game)->title)),
			     ARG_MESSAGE("summary", MESSAGE(arena, (*game)->summary)));
	return NULL;
}

static const struct message *create(struct command_context *context, const struct command *command)
{
	const struct game *game = game_find(command->words.items[0]);
	struct strings options =
		command_options(context->arena, command, 2, game ? game->options : NULL);
	struct table *table;

	if (!lobby_may_create(context->transaction, context->person))
		return MESSAGE(context->arena, "refusal.may-not-create");

	const struct message *wrong = lobby_create(context->transaction, command->words.items[0],
						   command_word(context->arena, command, 1),
						   options, context->person, &table);

	if (wrong)
		return wrong;
	context_enter(context, table, table_first_master(table));
	return NULL;
}

static bool names_a_game(struct strings words)
{
	for (const struct game *const *game = games_listed(); *game && words.count > 1; game++)
		if (text_distance((*game)->id, words.items[1]) <=
		    1 + (words.items[1][0] == *(*game)->id))
			return true;
	return false;
}

static bool asks_for_rules(struct strings words)
{
	return words.count == 1 || (words.count == 2 && !text_ends(words.items[1], ":"));
}

static bool names_a_page(struct strings words)
{
	return words.count == 1 ||
	       (words.count == 3 && g_ascii_strcasecmp(words.items[1], "page") == 0);
}

static bool gives_an_address(struct strings words)
{
	return words.count > 1 && strchr(words.items[1], '@');
}

static const struct message *set_zone(struct command_context *context,
				      const struct command *command)
{
	const char *typed = command_word(context->arena, command, 0);
	const char *zone = zone_find(context->arena, typed);

	if (!zone)
		return MESSAGE(context->arena, "refusal.no-zone",
			       ARG_TEXT("zone", typed_quote(context->arena, typed)));
	person_set_zone(context->transaction->db, context->person, zone);
	if (context->member)
		context->member->zone = zone;
	/* Games that were fetched ahead have the old zone. They stay locked. */
	context->transaction->ahead.reserved.count = 0;
	return SAY(context, "answer.zone", ARG_TEXT("zone", zone));
}

static const struct language *language_named(struct arena *arena, const char *word)
{
	for (const struct language *language = languages; language->code; language++)
		if (text_equal(word, language->code) ||
		    text_equal(text_fold(arena, word), text_fold(arena, language->name)))
			return language;
	return NULL;
}

static const struct message *set_language(struct command_context *context,
					  const struct command *command)
{
	const struct language *language = language_named(context->arena, command->words.items[0]);
	const char *codes =
		strings_join(context->arena, text_words(context->arena, LANGUAGE_CODES), ", ");

	if (!language)
		return MESSAGE(context->arena, "refusal.no-language", ARG_TEXT("codes", codes));
	person_set_language(context->transaction->db, context->person, language->code);
	return SAY(context, "answer.language", ARG_TEXT("name", language->name));
}

static const struct message *add_alias(struct command_context *context,
				       const struct command *command)
{
	struct db *db = context->transaction->db;
	const char *address;
	const struct message *wrong = command_address(context->arena, command, 0, &address);

	if (wrong)
		return wrong;
	if (addresses_share_mailbox(db, address, context->person->address) ||
	    alias_exists(db, context->person->id, address, CONFIRMED_ALIASES))
		return MESSAGE(context->arena, "alias.already", ARG_TEXT("address", address));
	wrong = offer_alias(context->transaction, context->person, address);
	return wrong ? wrong : SAY(context, "alias.asked", ARG_TEXT("address", address));
}

static const struct message *rekey_part(struct command_context *context,
					const struct game_entry *entry)
{
	struct table *table = table_open(context->transaction, entry->game_id);
	struct member *member = table ? table_member(table, entry->member_id) : NULL;

	if (!member)
		return NULL;
	if (member->key_generation == LAST_KEY_GENERATION)
		return MESSAGE(context->arena, "refusal.out-of-keys");
	member->key_generation++;
	member->restored_generations = 0;
	table->changed = true;
	if (member != context->member && entry->stage != STAGE_OVER) {
		struct letter *letter = letter_for(table, member, LETTER_NOTICE);

		letter->subject = MESSAGE(context->arena, "subject.rekeyed");
		PUSH_MESSAGE(context->arena, letter->headline, "notice.rekeyed",
			     ARG_TEXT("name", entry->name));
		letter_send(table, member, letter, NEED_RECEIPT);
	}
	return NULL;
}

/* Whoever has read one game's mail has likely read the others'. */
static const struct message *rekey(struct command_context *context, const struct command *command)
{
	struct db *db = context->transaction->db;
	struct ids people = people_who_are_one(db, context->person->id, CONFIRMED_ALIASES);
	const struct message *wrong = NULL;

	(void)command;
	FOR_EACH (person, people) {
		struct game_entries entries = games_of_person(db, *person);

		FOR_EACH (entry, entries)
			if ((wrong = rekey_part(context, entry)))
				return wrong;
		sign_out_everywhere(db, *person);
		questions_void_own(db, *person);
	}
	context->must_be_told = true;
	return SAY(context, "answer.rekeyed");
}

static const struct message *stop(struct command_context *context, const struct command *command)
{
	struct game_entries entries =
		games_of_person(context->transaction->db, context->person->id);

	(void)command;
	FOR_EACH (entry, entries) {
		struct table *table = table_open(context->transaction, entry->game_id);

		if (table)
			lobby_leave(table, table_member(table, entry->member_id));
	}
	person_set_stopped(context->transaction->db, context->person, true);
	return SAY(context, "answer.stopped");
}

const struct command_spec personal_commands[] = {
	{"help", WHO_ALL, 0, 0, 0, "help", "help.help", help},
	{"rules", WHO_ALL, 0, 0, 1, "rules GAME", "help.rules", rules, asks_for_rules},
	{"games", WHO_ALL, 0, 0, 2, "games [page NUMBER]", "help.games", list_games, names_a_page},
	{"new", WHO_ALL, NEEDS_PROOF, 2, SIZE_MAX, "new GAME NAME [OPTION=VALUE]...", "help.new",
	 create, names_a_game},
	{"timezone", WHO_ALL, NEEDS_PROOF, 1, 1, "timezone ZONE", "help.timezone", set_zone,
	 is_word_and_one_more},
	{"language", WHO_ALL, NEEDS_PROOF, 1, 1, "language en|ru|pl", "help.language", set_language,
	 is_word_and_one_more},
	{"alias", WHO_ALL, NEEDS_YES, 1, 1, "alias ADDRESS", "help.alias", add_alias,
	 gives_an_address},
	{"rekey", WHO_ALL, NEEDS_PROOF, 0, 0, "rekey", "help.rekey", rekey},
	{"stop", WHO_ALL, NEEDS_YES, 0, 0, "stop", "help.stop", stop},
	{0},
};
