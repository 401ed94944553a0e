/* Messages between people. They are events, and stay out of the record. */
#include <string.h>

#include "table/letters.h"
#include "table/reading.h"

static const struct message *pass_on(struct call *call, const struct command *command,
				     const char *id, audience_t audience, seat_t to)
{
	const struct member *speaker = call->member;

	/* The speaker hears it too, so that their history is whole. */
	if (speaker->role == ROLE_MASTER)
		audience |= AUDIENCE_MASTERS;
	else if (speaker->seat)
		audience |= AUDIENCE_OF(speaker->seat);
	table_pass_on(call->table, speaker, audience,
		      MESSAGE(call->arena, id, ARG_TEXT("nick", speaker->nick), ARG_SEAT("to", to),
			      ARG_TEXT("text", command->text)));
	return call_say(call, MESSAGE(call->arena, "answer.passed-on",
				      ARG_ORDERS("command", command->spec->name),
				      ARG_TEXT("text", command->text)));
}

static const struct message *say(struct call *call, const struct command *command)
{
	return pass_on(call, command, "talk.say", AUDIENCE_ALL, 0);
}

static const struct message *tell(struct call *call, const struct command *command)
{
	struct lexicon lexicon = {call->table->game->views, table_nicks(call->table)};
	const char *word = command->words.count ? command->words.items[0] : "";
	const char *name = text_slice(call->arena, word, strcspn(word, ":"));
	seat_t seat = lexicon_seat(call->arena, &lexicon, name);

	if (!seat)
		return MESSAGE(call->arena, "refusal.no-seat",
			       ARG_TEXT("word", reading_quote(call->arena, name)),
			       ARG_TEXT("nicks", strings_join(call->arena, lexicon.nicks, ", ")));
	return pass_on(call, command,
		       call->member->role == ROLE_MASTER ? "talk.master-tell" : "talk.tell",
		       AUDIENCE_OF(seat), seat);
}

static const struct message *tell_team(struct call *call, const struct command *command)
{
	audience_t team =
		view_team(call->table->game->views, table_view(call->table, call->member->seat));

	if (!team)
		return MESSAGE(call->arena, "refusal.no-team");
	return pass_on(call, command, "talk.team", team, 0);
}

static const struct message *tell_masters(struct call *call, const struct command *command)
{
	return pass_on(call, command, "talk.gm", AUDIENCE_MASTERS, 0);
}

static const struct message *announce(struct call *call, const struct command *command)
{
	table_announce(call->table, AUDIENCE_ALL,
		       MESSAGE(call->arena, "talk.announce", ARG_TEXT("text", command->text)));
	table_send_notice(call->table, MESSAGE(call->arena, "subject.announcement"), call->member);
	return call_say(call, MESSAGE(call->arena, "answer.announced"));
}

/* Before the start a player has no seat for private talk to be filed under. */
const struct command_spec talk_commands[] = {
	{"say", WHO_PLAYER, TAKES_TEXT, 1, SIZE_MAX, "say TEXT", "help.say", say},
	{"tell", WHO_PLAYER | WHO_MASTER, TAKES_TEXT | TAKES_SEAT | NEEDS_START, 2, SIZE_MAX,
	 "tell SEAT TEXT", "help.tell", tell},
	{"team", WHO_PLAYER, TAKES_TEXT | NEEDS_START, 1, SIZE_MAX, "team TEXT", "help.team",
	 tell_team},
	{"gm", WHO_PLAYER, TAKES_TEXT, 1, SIZE_MAX, "gm TEXT", "help.gm", tell_masters},
	{"announce", WHO_MASTER, TAKES_TEXT, 1, SIZE_MAX, "announce TEXT", "help.announce",
	 announce},
	{0},
};
