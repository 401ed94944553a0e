/* A game master's commands. Each intervention goes into the record, and the players are told. */
#include "table/commands/commands.h"
#include "table/core/masters.h"
#include "table/entry/lobby.h"
#include "table/letters/letters.h"
#include "table/parse/typed.h"
#include "table/play/phases.h"

static const struct message *add_bot(struct command_context *context, const struct command *command)
{
	struct member *bot;
	const struct message *wrong = lobby_add_bot(context->table, &bot);

	(void)command;
	return wrong ? wrong : context_say(context, table_roll_call(context->table));
}

static const struct message *start(struct command_context *context, const struct command *command)
{
	const struct message *wrong = table_start(context->table);

	(void)command;
	return wrong ? wrong : SAY(context, "answer.started");
}

static const struct message *show_facts(struct command_context *context,
					const struct command *command)
{
	struct table *table = context->table;
	struct vocabulary vocabulary = context_seat_words(context);
	viewer_t viewer = master_may_view(table, context->member, VIEWER_GM)
				  ? VIEWER_GM
				  : master_own_seat(table, context->member);
	const char *word = command->words.count ? command->words.items[0] : NULL;

	if (word && !viewer_read(word, table->row.seats, &viewer) &&
	    !(viewer = vocabulary_seat(context->arena, &vocabulary, word)))
		return command_misused(context->arena, command);
	if (!master_may_view(table, context->member, viewer))
		return MESSAGE(context->arena, "refusal.blind");

	struct facts facts = table->game->views->facts(context->arena, table_view(table, viewer));

	context->answer->document = facts_write(context->arena, &facts);
	return NULL;
}

static const char *begin_correction(struct command_context *context, const struct command *command)
{
	const char *words =
		game_fold_facts(context->arena, context->table->game,
				strings_join(context->arena, command->typed_words, " "));

	if (!context->corrections.count)
		context->corrected =
			context->table->game->rules->write(context->arena, context->table->state);
	PUSH(context->arena, context->corrections,
	     text_format(context->arena, "%s %s", command->spec->name, words));
	return words;
}

static const struct message *set_fact(struct command_context *context,
				      const struct command *command)
{
	struct fact fact;

	if (!fact_read(context->arena, begin_correction(context, command), &fact))
		return command_misused(context->arena, command);
	facts_set(context->arena, &context->corrected, fact.key, fact.value);
	return NULL;
}

static const struct message *unset_facts(struct command_context *context,
					 const struct command *command)
{
	const char *words = begin_correction(context, command);

	if (facts_unset(&context->corrected, words))
		return NULL;
	return MESSAGE(context->arena, "refusal.no-fact",
		       ARG_TEXT("words", typed_quote(context->arena, words)));
}

const struct message *context_finish_corrections(struct command_context *context)
{
	struct strings corrections = context->corrections;

	if (!corrections.count)
		return NULL;
	context->corrections = (struct strings){0};

	const struct message *wrong =
		table_correct(context->table, &context->corrected, corrections);

	if (wrong)
		return MESSAGE(context->arena, "refusal.position", ARG_MESSAGE("reason", wrong));
	return SAY(context, "answer.corrected");
}

static const struct message *roll_back(struct command_context *context,
				       const struct command *command)
{
	const struct message *wrong = table_roll_back(context->table);

	(void)command;
	return wrong ? wrong : SAY(context, "event.rolled-back");
}

static const struct message *finish(struct command_context *context, const struct command *command)
{
	(void)command;
	if (context->table->row.stage == STAGE_OVER)
		return MESSAGE(context->arena, "refusal.over");
	table_finish(context->table);
	return SAY(context, "roll.over");
}

static const struct message *check_giver(const struct command_context *context,
					 const struct command *command)
{
	struct arena *arena = context->arena;
	const struct table *table = context->table;

	FOR_EACH (order, command->words) {
		const struct order_word *word =
			order_word_find(table->game->views, typed_first_word(arena, *order));

		if (word && word->giver == GIVER_SEAT)
			return typed_refusal(arena, *order, MESSAGE(arena, "refusal.not-a-player"));
		if (table_is_blind(table, context->member) &&
		    (!word || word->giver != GIVER_ANY_MASTER))
			return MESSAGE(arena, "refusal.blind");
	}
	return NULL;
}

static const struct message *give_orders(struct command_context *context,
					 const struct command *command)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	const struct game_views *views = table->game->views;
	int64_t phase_id = table->row.phase_id;
	const struct message *wrong = check_giver(context, command);
	struct strings orders;
	struct refusal refusal;

	if (wrong)
		return wrong;
	if (!views->check(arena, table_view(table, VIEWER_GM), command->words, &orders, &refusal) ||
	    !table_moderate(table, orders, &refusal))
		return typed_refusal(arena,
				     refusal.order < command->typed_words.count
					     ? command->typed_words.items[refusal.order]
					     : command->typed,
				     refusal.reason);
	context->shows_position = table->row.phase_id == phase_id && !context->by_operator;
	return SAY(context, "answer.moderated",
		   ARG_ORDERS("orders", table_named_orders(table, VIEWER_PUBLIC, orders)));
}

/* They can hold any text, such as the question of a ballot. */
const struct command_spec masters_orders = {
	"", WHO_MASTER, NEEDS_RUNNING | NEEDS_THIS_PHASE | NEEDS_AUDIENCE, .run = give_orders};

#define CORRECTING (NEEDS_RUNNING | NEEDS_THIS_PHASE | NEEDS_SIGHT)

const struct command_spec master_commands[] = {
	{"bot", WHO_MASTER, NEEDS_LOBBY, 0, 0, "bot", "help.bot", add_bot},
	{"start", WHO_MASTER, NEEDS_LOBBY, 0, 0, "start", "help.start", start},
	{"facts", WHO_MASTER, NEEDS_START, 0, 1, "facts [SEAT|public|gm]", "help.facts",
	 show_facts},
	{"set", WHO_MASTER, CORRECTING | CORRECTS, 1, SIZE_MAX, "set KEY = VALUE", "help.set",
	 set_fact},
	{"unset", WHO_MASTER, CORRECTING | CORRECTS, 1, SIZE_MAX, "unset WORDS", "help.unset",
	 unset_facts},
	{"rollback", WHO_MASTER, CORRECTING, 0, 0, "rollback", "help.rollback", roll_back},
	{"finish", WHO_MASTER, NEEDS_THIS_PHASE | NEEDS_YES, 0, 0, "finish", "help.finish", finish},
	{0},
};
