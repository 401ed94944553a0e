/* Pinning a key, and the game master's help when it is lost. Everyone is told of both. */
#include <string.h>

#include "proof/chain.h"
#include "table/commands/commands.h"
#include "table/commands/context.h"
#include "table/letters/letters.h"

/* Shorter than a key, so that one that was cut short is refused and not taken for chat. */
#define SHORTEST_KEY_MEANT 16

static const struct message *check_key(struct command_context *context, const char *word,
				       const struct member *player)
{
	if (!public_key_is_valid(word))
		return MESSAGE(context->arena, "pin.bad-key");
	if (text_equal(word, player->pinned_key) &&
	    (player == context->member || !table_hides_names(context->table, context->member)))
		return MESSAGE(context->arena, "pin.same-key");
	return NULL;
}

static const struct message *make_known(struct command_context *context, struct member *player,
					const char *id, const char *key)
{
	const struct message *news =
		MESSAGE(context->arena, id, ARG_SEAT("seat", player->seat), ARG_TEXT("key", key));

	player->pinned_key = key;
	context->table->changed = true;
	/* One key in two games would show that their seats have one player. */
	if (key && table_is_anonymous(context->table))
		ANNOUNCE(context->table, AUDIENCE_ALL,
			 player == context->member ? "anonymous.pinned" : "anonymous.repinned",
			 ARG_SEAT("seat", player->seat));
	else
		table_announce(context->table, AUDIENCE_ALL, news);
	if (player != context->member)
		table_send_notice(context->table, MESSAGE(context->arena, "subject.key"),
				  context->member);
	return context_say(context, news);
}

static const struct message *pin(struct command_context *context, const struct command *command)
{
	const char *key = command->words.items[0];
	const struct message *wrong = check_key(context, key, context->member);

	if (context->table->game->views->is_adjudicated)
		return MESSAGE(context->arena, "sheet.no-signing");
	if (wrong)
		return wrong;
	table_record(context->table, "pin",
		     json_pack("{s:i, s:s}", "seat", context->member->seat, "key", key));
	return make_known(context, context->member, "event.pinned", key);
}

static bool names_a_key(struct strings words)
{
	return words.count > 1 && strlen(words.items[1]) >= SHORTEST_KEY_MEANT;
}

/* Only a key that the player pinned can be changed, or a game master could lock anyone out. */
static const struct message *change_key(struct command_context *context,
					const struct command *command)
{
	const char *key = command->words.count > 1 ? command->words.items[1] : NULL;
	seat_t seat;
	const struct message *wrong = context_read_seat(context, command->words.items[0], &seat);

	if (wrong)
		return wrong;

	struct member *player = table_seat(context->table, seat);

	if (!player->pinned_key)
		return MESSAGE(context->arena, "pin.none", ARG_SEAT("seat", seat));
	if (key && (wrong = check_key(context, key, player)))
		return wrong;
	table_record_intervention(context->table, key ? "pin" : "unpin",
				  json_pack("{s:i, s:s*}", "seat", seat, "key", key));
	return make_known(context, player, key ? "event.repinned" : "event.unpinned", key);
}

const struct command_spec pin_commands[] = {
	{"pin", WHO_PLAYER, NEEDS_YES | NEEDS_RUNNING | COMES_LAST, 1, 1, "pin PUBLICKEY",
	 "help.pin", pin, names_a_key},
	{"repin", WHO_MASTER, NEEDS_RUNNING, 2, 2, "repin SEAT PUBLICKEY", "help.repin",
	 change_key},
	{"unpin", WHO_MASTER, NEEDS_RUNNING, 1, 1, "unpin SEAT", "help.unpin", change_key},
	{0},
};
