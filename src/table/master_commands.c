/* A game master's commands. Each intervention goes into the record, and the players are told. */
#include "table/letters.h"
#include "table/lobby.h"
#include "table/masters.h"
#include "table/phases.h"
#include "table/questions.h"
#include "table/reading.h"

static const struct message *invite(struct call *call, const struct command *command)
{
	for (size_t i = 0; i < command->typed_words.count; i++) {
		const char *address;
		const struct message *wrong = command_address(call->arena, command, i, &address);

		if (!wrong)
			wrong = question_invite(call->table, call->person, address);
		if (wrong)
			return wrong;
		call_say(call,
			 MESSAGE(call->arena, "answer.invited", ARG_TEXT("address", address)));
	}
	return NULL;
}

static const struct message *add_bot(struct call *call, const struct command *command)
{
	struct member *bot;
	const struct message *wrong = lobby_add_bot(call->table, &bot);

	(void)command;
	return wrong ? wrong : call_say(call, table_roll_call(call->table));
}

static const struct message *start(struct call *call, const struct command *command)
{
	const struct message *wrong = table_start(call->table);

	(void)command;
	return wrong ? wrong : call_say(call, MESSAGE(call->arena, "answer.started"));
}

static const struct message *add_master(struct call *call, const struct command *command)
{
	const char *address;
	const struct message *wrong = command_address(call->arena, command, 0, &address);

	if (wrong)
		return wrong;
	/* Otherwise a playing master could name a second address of their own, and see all. */
	if (table_has_had_seat(call->table, call->person->id))
		return MESSAGE(call->arena, "refusal.blind");
	wrong = lobby_add_master(call->table, address);
	return wrong ? wrong
		     : call_say(call, MESSAGE(call->arena, "answer.master",
					      ARG_TEXT("address", address)));
}

static const struct message *show_facts(struct call *call, const struct command *command)
{
	struct table *table = call->table;
	struct lexicon lexicon = table_lexicon(table, NULL);
	viewer_t viewer = master_may_view(table, call->member, VIEWER_GM)
				  ? VIEWER_GM
				  : master_own_seat(table, call->member);
	const char *word = command->words.count ? command->words.items[0] : NULL;

	if (word && !viewer_read(word, table->row.seats, &viewer) &&
	    !(viewer = lexicon_seat(call->arena, &lexicon, word)))
		return command_misused(call->arena, command);
	if (!master_may_view(table, call->member, viewer))
		return MESSAGE(call->arena, "refusal.blind");

	struct facts facts = table->game->views->facts(call->arena, table_view(table, viewer));

	call->answer->document = facts_write(call->arena, &facts);
	return NULL;
}

static const char *begin_correction(struct call *call, const struct command *command)
{
	const char *words =
		text_lower(call->arena, strings_join(call->arena, command->typed_words, " "));

	if (!call->corrections.count)
		call->corrected = call->table->game->rules->write(call->arena, call->table->state);
	PUSH(call->arena, call->corrections,
	     text_format(call->arena, "%s %s", command->spec->name, words));
	return words;
}

static const struct message *set_fact(struct call *call, const struct command *command)
{
	struct fact fact;

	if (!fact_read(call->arena, begin_correction(call, command), &fact))
		return command_misused(call->arena, command);
	facts_set(call->arena, &call->corrected, fact.key, fact.value);
	return NULL;
}

static const struct message *unset_facts(struct call *call, const struct command *command)
{
	const char *words = begin_correction(call, command);

	if (facts_unset(&call->corrected, words))
		return NULL;
	return MESSAGE(call->arena, "refusal.no-fact",
		       ARG_TEXT("words", reading_quote(call->arena, words)));
}

const struct message *call_finish_corrections(struct call *call)
{
	struct strings corrections = call->corrections;

	if (!corrections.count)
		return NULL;
	call->corrections = (struct strings){0};

	const struct message *wrong = table_correct(call->table, &call->corrected, corrections);

	if (wrong)
		return MESSAGE(call->arena, "refusal.position", ARG_MESSAGE("reason", wrong));
	return call_say(call, MESSAGE(call->arena, "answer.corrected"));
}

static const struct message *roll_back(struct call *call, const struct command *command)
{
	const struct message *wrong = table_roll_back(call->table);

	(void)command;
	return wrong ? wrong : call_say(call, MESSAGE(call->arena, "event.rolled-back"));
}

static const struct message *finish(struct call *call, const struct command *command)
{
	(void)command;
	if (call->table->row.stage == STAGE_OVER)
		return MESSAGE(call->arena, "refusal.over");
	table_finish(call->table);
	return call_say(call, MESSAGE(call->arena, "roll.over"));
}

static const struct message *check_giver(const struct call *call, const struct command *command)
{
	struct arena *arena = call->arena;
	const struct table *table = call->table;

	FOR_EACH (order, command->words) {
		const struct order_word *word =
			order_word_find(table->game->views, reading_first_word(arena, *order));

		if (word && word->giver == GIVER_SEAT)
			return reading_refusal(arena, *order,
					       MESSAGE(arena, "refusal.not-a-player"));
		if (table_is_blind(table, call->member) &&
		    (!word || word->giver != GIVER_ANY_MASTER))
			return MESSAGE(arena, "refusal.blind");
	}
	return NULL;
}

static const struct message *give_orders(struct call *call, const struct command *command)
{
	struct arena *arena = call->arena;
	struct table *table = call->table;
	const struct game_views *views = table->game->views;
	int64_t phase_id = table->row.phase_id;
	const struct message *wrong = check_giver(call, command);
	struct strings orders;
	struct refusal refusal;

	if (wrong)
		return wrong;
	if (!views->check(arena, table_view(table, VIEWER_GM), command->words, &orders, &refusal) ||
	    !table_moderate(table, orders, &refusal))
		return reading_refusal(arena,
				       refusal.order < command->typed_words.count
					       ? command->typed_words.items[refusal.order]
					       : command->typed,
				       refusal.reason);
	call->shows_position = table->row.phase_id == phase_id && !call->by_operator;
	return call_say(call, MESSAGE(arena, "answer.moderated",
				      ARG_ORDERS("orders", strings_join(arena, orders, "; "))));
}

/* They can hold any text, such as the question of a ballot. */
const struct command_spec masters_orders = {
	"", WHO_MASTER, NEEDS_RUNNING | NEEDS_THIS_PHASE | NEEDS_VOICE, .run = give_orders};

#define CORRECTING (NEEDS_RUNNING | NEEDS_THIS_PHASE | NEEDS_SIGHT)

const struct command_spec master_commands[] = {
	{"invite", WHO_MASTER, NEEDS_LOBBY, 1, MAX_SEATS, "invite ADDRESS...", "help.invite",
	 invite},
	{"bot", WHO_MASTER, NEEDS_LOBBY, 0, 0, "bot", "help.bot", add_bot},
	{"start", WHO_MASTER, NEEDS_LOBBY, 0, 0, "start", "help.start", start},
	{"master", WHO_MASTER, 0, 1, 1, "master ADDRESS", "help.master", add_master},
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
