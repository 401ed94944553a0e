/* Asking to play or to watch. To a stranger, a private game answers as one that does not exist. */
#include "store/games/applicants.h"
#include "store/people/questions.h"
#include "table/commands/commands.h"
#include "table/core/reading.h"
#include "table/entry/admission.h"
#include "table/entry/lobby.h"
#include "table/entry/nicks.h"
#include "table/entry/preferences.h"
#include "table/letters/letters.h"
#include "table/parse/typed.h"

/* With more requests than this waiting, the game masters get further ones in their digest. */
#define REQUESTS_MAILED_AT_ONCE 10

/* What a person is to a game, under any of their addresses. */
struct relation {
	struct member *player; /* their latest seat or place in the lobby */
	bool is_master, is_watcher, is_invited, was_removed;
};

static struct relation relation_of(const struct table *table, const struct person *person)
{
	struct db *db = table->transaction->db;
	struct members parts = admission_parts_of(table, person);
	struct questions offers = offers_of_game(db, table->row.id);
	struct ids same = people_who_are_one(db, person->id, CONFIRMED_ALIASES);
	struct relation relation = {0};

	FOR_EACH (each, parts) {
		struct member *part = *each;
		bool is_own =
			ids_contain(same, part->person_id) && part->standing == STANDING_ACTIVE;

		if (part->role == ROLE_PLAYER && (part->seat || is_own))
			relation.player = part;
		relation.is_master |= is_own && part->role == ROLE_MASTER;
		relation.is_watcher |= is_own && part->role == ROLE_WATCHER;
		relation.was_removed |= part->was_removed;
	}
	FOR_EACH (offer, offers)
		relation.is_invited |= offer->purpose == PURPOSE_INVITATION &&
				       question_is_open(offer) &&
				       offer->expires_at > table->transaction->now &&
				       ids_contain(same, offer->person_id);
	return relation;
}

static bool may_walk_in(const struct table *table, const struct relation *relation)
{
	return relation->is_master ||
	       (option_is(&table->settings, "entry", "open") && !relation->was_removed);
}

static void pass_to_masters(struct table *table, const struct applicant *applicant)
{
	struct arena *arena = table->arena;
	struct applicants waiting = applicants_of_game(table->transaction->db, table->row.id);

	applicant_add(table->transaction->db, table->row.id, applicant);
	FOR_EACH (earlier, waiting)
		if (earlier->person_id == applicant->person_id && earlier->role == applicant->role)
			return;
	ANNOUNCE(table, AUDIENCE_MASTERS,
		 applicant->nick ? "event.asks-to-play" : "event.asks-to-watch",
		 ARG_TEXT("address", applicant->address), ARG_TEXT("nick", applicant->nick));
	if (waiting.count < REQUESTS_MAILED_AT_ONCE)
		table_tell_masters(table, MESSAGE(arena, "subject.applicant"));
	else
		table_call_digest(table, NULL, AUDIENCE_MASTERS);
}

/* The table is NULL if there is no such game. It never refuses, or that would tell. */
static const struct message *apply(struct command_context *context, const struct command *command,
				   struct table *table, const char *nick)
{
	struct arena *arena = context->arena;
	struct applicant applicant = {context->person->id, nick ? ROLE_PLAYER : ROLE_WATCHER, nick,
				      context->person->address};

	person_set_stopped(context->transaction->db, context->person, false);
	context->joined = NULL;
	context->has_applied = true;
	context->applied_to = table ? table->row.id : 0;
	if (table && !(nick && table->row.stage == STAGE_OVER))
		pass_to_masters(table, &applicant);
	return SAY(context, "answer.applied",
		   ARG_TEXT("name", typed_quote(arena, command_word(arena, command, 0))));
}

/* To a stranger it answers as any private game does. */
static const struct message *meet_unreadable(struct command_context *context,
					     const struct command *command, struct table *table,
					     const char *nick)
{
	struct relation relation = relation_of(table, context->person);

	if (may_walk_in(table, &relation) || relation.is_invited || relation.is_watcher ||
	    relation.player)
		return table_unreadable(table);
	return apply(context, command, table, nick);
}

static struct table *open_named(struct command_context *context, const struct command *command)
{
	return table_open(
		context->transaction,
		game_named(context->transaction->db, command_word(context->arena, command, 0)));
}

static const struct message *rename_player(struct command_context *context, struct table *table,
					   struct member *player, const char *nick)
{
	const struct message *wrong = nick_check(table, nick, player);
	const struct message *news = MESSAGE(context->arena, "event.renamed",
					     ARG_TEXT("old", player->nick), ARG_TEXT("nick", nick));

	if (wrong)
		return wrong;
	player->nick = nick;
	table_announce(table, table_audience_of_entries(table), news);
	return context_say(context, news);
}

static bool must_ask(const struct table *table, const struct relation *relation)
{
	/* One who has left could otherwise use up the seat numbers, or look at each new start. */
	if (table_takes_newcomers(table))
		return table->row.awaits_review ||
		       !(relation->is_invited ||
			 (may_walk_in(table, relation) && !relation->player));
	return !(may_walk_in(table, relation) || relation->is_invited) ||
	       (table->row.stage == STAGE_RUNNING &&
		!audience_is_empty(seats_wanting_players(table)));
}

static const struct message *join(struct command_context *context, const struct command *command)
{
	const char *nick = command_word(context->arena, command, 2);
	const struct message *wrong = nick_check_form(context->arena, nick);
	struct table *table = wrong ? NULL : open_named(context, command);

	if (!table)
		return wrong ? wrong : apply(context, command, NULL, nick);
	if (table->fault)
		return meet_unreadable(context, command, table, nick);

	struct relation relation = relation_of(table, context->person);
	struct member *player = relation.player;
	bool is_lobby = table->row.stage == STAGE_LOBBY;

	context->joined = table;
	context->has_applied = false;

	if (player && is_lobby && player->person_id == context->person->id &&
	    !text_equal(nick, player->nick))
		return rename_player(context, table, player, nick);

	bool is_in = player && player->standing == STANDING_ACTIVE;

	/* A nickname is text, so one who has had a seat could pass its secrets on in a new one. */
	if (!is_in && !relation.is_master && must_ask(table, &relation))
		return apply(context, command, table,
			     player && !table_takes_newcomers(table) ? player->nick : nick);
	if (!(wrong = lobby_join(table, context->person, nick, &player)))
		context_enter(context, table, player);
	return wrong;
}

static const struct message *watch(struct command_context *context, const struct command *command)
{
	struct table *table = open_named(context, command);
	struct relation relation =
		table ? relation_of(table, context->person) : (struct relation){0};
	struct member *watcher;

	if (table && table->fault)
		return meet_unreadable(context, command, table, NULL);
	if (!table || !(may_walk_in(table, &relation) || relation.is_watcher))
		return apply(context, command, table, NULL);

	const struct message *wrong = lobby_add_watcher(table, context->person, &watcher);

	if (!wrong)
		context_enter(context, table, watcher);
	return wrong;
}

static const struct message *prefer(struct command_context *context, const struct command *command)
{
	struct arena *arena = context->arena;
	struct table *table = context->joined ? context->joined : context->table;
	struct member *player =
		table ? table_part_of(table, context->person->id, ROLE_PLAYER) : NULL;

	if (context->has_applied) {
		applicant_rank(context->transaction->db, context->applied_to, context->person->id,
			       command->text);
		return SAY(context, "prefer.applied");
	}

	if (!player)
		return MESSAGE(arena, "prefer.no-place");

	const struct message *wrong = *command->text ? preferences_set(table, player, command->text)
						     : preferences_closed(table);

	/* A game that takes no ranking is no reason to undo the `join` before it. */
	if (wrong && context->joined && preferences_closed(table))
		return context_say(context, wrong);
	if (wrong)
		return typed_refusal(arena, command->typed, wrong);
	context->must_be_told = true;
	return context_say(context, player->ranking ? preferences_notice(table, player)
						    : MESSAGE(arena, "prefer.none"));
}

static bool asks_to_join(struct strings words)
{
	return words.count == 2 || (words.count > 2 && text_equal(words.items[2], "as"));
}

const struct command_spec entry_commands[] = {
	{"join", WHO_ALL, NEEDS_PROOF, 3, 3, "join NAME as NICK", "help.join", join, asks_to_join},
	{"prefer", WHO_ALL, RANKS_SEATS, 0, SIZE_MAX, "prefer SEAT...", "help.prefer", prefer},
	{"watch", WHO_ALL, NEEDS_PROOF, 1, 1, "watch NAME", "help.watch", watch,
	 is_word_and_one_more},
	{0},
};
