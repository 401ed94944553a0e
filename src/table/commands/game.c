/* A game master's commands for the game as a whole. */
#include <inttypes.h>
#include <string.h>

#include "i18n/typed_time.h"
#include "table/commands/commands.h"
#include "table/entry/lobby.h"
#include "table/entry/offers.h"
#include "table/play/game_options.h"

static const struct message *change(struct command_context *context, struct strings words)
{
	return game_options_change(context->table, context->member, words,
				   &context->answer->paragraphs);
}

static const struct message *set_options(struct command_context *context,
					 const struct command *command)
{
	struct table *table = context->table;
	struct strings words = command_options(context->arena, command, 0, table->game->options);
	const char *period = facts_get(&table->settings, "period");

	const struct message *wrong = change(context, words);

	if (!wrong && table->state && !text_equal(period, facts_get(&table->settings, "period")))
		SAY(context, "answer.deadline-stays");
	return wrong;
}

static bool gives_a_value(struct strings words)
{
	FOR_EACH (word, words)
		if (strchr(*word, '='))
			return true;
	/* "option period 2d" is then told how it is written. */
	return words.count == 1 || options_find(table_options, words.items[1]);
}

static const struct message *change_one(struct command_context *context, const char *name,
					const char *value)
{
	const char *word = text_format(context->arena, "%s=%s", name, value);

	return change(context, (struct strings){&word, 1});
}

static const struct message *set_absence(struct command_context *context,
					 const struct command *command)
{
	return change_one(context, "absence", command->words.items[0]);
}

static const struct message *set_allowance(struct command_context *context,
					   const struct command *command)
{
	const char *days = command_rest(context->arena, command, 0);
	int64_t seconds;

	if (duration_read(days, &seconds) && seconds % DAY == 0)
		days = text_format(context->arena, "%" PRId64, seconds / DAY);
	return change_one(context, "away", days);
}

/* Returns NULL, or why this one is left out. */
static const struct message *bring_along(struct command_context *context, struct table *next,
					 const struct member *member)
{
	struct person *person =
		member->person_id ? person_load(context->transaction->db, member->person_id) : NULL;
	struct question terms = {.purpose = member->nick ? PURPOSE_INVITATION : PURPOSE_MASTER,
				 .nick = member->nick};
	struct member *player;
	const struct message *wrong;

	if (!person)
		return lobby_add_bot(next, &player);
	if (person->id != context->person->id) {
		if (!(wrong = offer_part(next, context->person, person, terms)))
			SAY(context, "answer.invited", ARG_TEXT("address", person->address));
		return wrong;
	}
	return member->nick ? lobby_join(next, person, member->nick, &player) : NULL;
}

static const struct message *rematch(struct command_context *context, const struct command *command)
{
	struct arena *arena = context->arena;
	const struct table *table = context->table;
	const char *name = command_word(arena, command, 0);
	struct table *next;

	if (word_is_listed(arena, "chat.vague", command->words.items[0]))
		return command_misused(arena, command);
	/* It would invite all but those who have left, and so tell who they were. */
	if (table_hides_names(table, context->member))
		return MESSAGE(arena, "anonymous.not-for-blind");
	if (!context->by_operator && !lobby_may_create(context->transaction, context->person))
		return MESSAGE(arena, "refusal.may-not-create");

	const struct message *wrong = lobby_create_like(table, name, context->person, &next);

	if (wrong)
		return wrong;
	SAY(context, "answer.rematch", ARG_TEXT("name", name));

	/* The game master's own seat comes first, as the invitations tell of it. */
	const struct member *own_seat = table_part_of(table, context->person->id, ROLE_PLAYER);

	if (own_seat && (wrong = bring_along(context, next, own_seat)))
		return wrong;
	FOR_EACH (member, table->members)
		if (*member != own_seat && (*member)->standing == STANDING_ACTIVE &&
		    (*member)->role != ROLE_WATCHER &&
		    (wrong = bring_along(context, next, *member)))
			context_say(context, wrong);
	FOR_EACH (member, next->members)
		lobby_welcome(next, *member);
	return NULL;
}

static const struct message *delete_game(struct command_context *context,
					 const struct command *command)
{
	struct table *table = context->table;

	(void)command;
	if (table->row.stage == STAGE_RUNNING)
		return MESSAGE(context->arena, "refusal.delete-running");
	FOR_EACH (each, table->members) {
		struct member *member = *each;

		/* Those who have had the last mail expect no more. */
		if (!table->state && member->person_id != context->person->id)
			lobby_send_farewell(table, member, "subject.deleted", "notice.deleted");
		if (member->standing == STANDING_ACTIVE)
			member->standing = member->seat ? STANDING_RESIGNED : STANDING_LEFT;
	}
	table->is_deleted = true;
	return SAY(context, "answer.deleted", ARG_TEXT("name", table->row.name));
}

const struct command_spec game_commands[] = {
	{"option", WHO_MASTER, 0, 1, SIZE_MAX, "option OPTION=VALUE...", "help.option", set_options,
	 gives_a_value},
	{"absence", WHO_MASTER, 0, 1, 1, "absence pass|pause|bot", "help.absence", set_absence},
	{"allowance", WHO_MASTER, 0, 1, 2, "allowance DAYS", "help.allowance", set_allowance},
	{"rematch", WHO_MASTER, NEEDS_START, 1, 1, "rematch NAME", "help.rematch", rematch},
	{"delete", WHO_MASTER, NEEDS_YES | COMES_LAST, 0, 0, "delete", "help.delete", delete_game},
	{0},
};
