/* A person's choice of how talk reaches them, in all their games. */
#include "store/mail/quota.h"
#include "table/commands/commands.h"
#include "table/talk/waiting_talk.h"

static const char *const descriptions[] = {
	[TALK_AS_SET] = "choice.unchosen",
	[TALK_EACH] = "choice.each",
	[TALK_DIGEST] = "choice.digest",
	[TALK_PAGE] = "choice.page",
};

static enum talk_delivery choice_named(const char *word)
{
	for (int choice = TALK_EACH; talk_delivery_names[choice]; choice++)
		if (text_equal(word, talk_delivery_names[choice]))
			return choice;
	return TALK_AS_SET;
}

static void replan_games(struct command_context *context)
{
	struct game_entries entries =
		games_of_person(context->transaction->db, context->person->id);

	FOR_EACH (entry, entries) {
		struct table *table = table_open(context->transaction, entry->game_id);
		struct member *member = table ? table_member(table, entry->member_id) : NULL;

		if (member)
			member_threads_replan(table, member);
	}
}

static const struct message *choose(struct command_context *context, const char *word)
{
	struct arena *arena = context->arena;
	enum talk_delivery choice = choice_named(word);

	if (choice == TALK_AS_SET)
		return MESSAGE(arena, "roll.both",
			       ARG_MESSAGE("one", MESSAGE(arena, "choice.unknown")),
			       ARG_MESSAGE("other", MESSAGE(arena, "choice.how")));
	if (choice == TALK_PAGE && context->by_mail && !context->transaction->service->public_url)
		return MESSAGE(arena, "choice.no-page");
	person_set_delivery(context->transaction->db, context->person, choice);
	replan_games(context);
	return NULL;
}

static const struct message *delivery(struct command_context *context,
				      const struct command *command)
{
	const struct message *wrong =
		command->words.count ? choose(context, command->words.items[0]) : NULL;

	if (wrong)
		return wrong;
	SAY(context, descriptions[context->person->delivery]);
	if (context->person->delivery != TALK_PAGE &&
	    quota_readers_load(context->transaction->db).quota)
		SAY(context, "choice.quota");
	return command->words.count ? NULL : SAY(context, "choice.how");
}

static bool asks_for_delivery(struct strings words)
{
	return words.count == 1 || is_word_and_one_more(words);
}

const struct command_spec delivery_commands[] = {
	{"delivery", WHO_ALL, NEEDS_PROOF, 0, 1, "delivery [each|digest|page]", "help.delivery",
	 delivery, asks_for_delivery},
	{0},
};
