/* Messages between people. They are events, and stay out of the record. */
#include <string.h>

#include "table/letters.h"
#include "table/reading.h"

/* In a channel with a label, that is shown in place of the message of this id. */
static const struct message *pass_on(struct call *call, const struct command *command,
				     const char *id, struct earshot channel, seat_t to)
{
	const struct member *speaker = call->member;

	/* The speaker hears it too, so that their history is whole. */
	if (speaker->role == ROLE_MASTER)
		channel.audience |= AUDIENCE_MASTERS;
	else if (speaker->seat)
		channel.audience |= AUDIENCE_OF(speaker->seat);
	table_pass_on(call->table, speaker, channel.audience,
		      MESSAGE(call->arena, channel.label ? "talk.channel" : id,
			      ARG_TEXT("nick", speaker->nick), ARG_SEAT("to", to),
			      ARG_MESSAGE("channel", channel.label),
			      ARG_TEXT("text", command->text)));
	if (channel.label)
		return call_say(call, MESSAGE(call->arena, "answer.passed-to-channel",
					      ARG_MESSAGE("channel", channel.label),
					      ARG_TEXT("text", command->text)));
	return call_say(call, MESSAGE(call->arena, "answer.passed-on",
				      ARG_ORDERS("command", command->spec->name),
				      ARG_TEXT("text", command->text)));
}

/* Talk beside orders reaches those it was written for, whatever the orders then brought about. */
static struct voice voice_in_play(const struct call *call)
{
	return view_voice(call->arena, call->table->game->views,
			  call->view_when_written ? call->view_when_written
						  : table_view(call->table, call->member->seat));
}

static struct voice voice_of(const struct call *call)
{
	const struct table *table = call->table;

	if (!table->state || !call->member->seat || table->row.stage == STAGE_OVER)
		return (struct voice){.open = {.audience = AUDIENCE_ALL}};
	return voice_in_play(call);
}

static const struct message *say(struct call *call, const struct command *command)
{
	return pass_on(call, command, "talk.say", voice_of(call).open, 0);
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
	if (!(voice_of(call).open.audience & viewer_hearing(seat)))
		return MESSAGE(call->arena, "refusal.out-of-earshot", ARG_SEAT("seat", seat));
	return pass_on(call, command,
		       call->member->role == ROLE_MASTER ? "talk.master-tell" : "talk.tell",
		       (struct earshot){.audience = AUDIENCE_OF(seat)}, seat);
}

/* With several channels, the text starts with the name of one and a colon. */
static const struct message *tell_team(struct call *call, const struct command *command)
{
	struct arena *arena = call->arena;
	struct voice voice = voice_in_play(call);
	size_t length = strcspn(command->text, ":");
	const char *opening =
		text_lower(arena, text_trim(arena, text_slice(arena, command->text, length)));
	struct command rest = *command;
	struct strings names = {0};

	if (!voice.channels.count)
		return MESSAGE(arena, "refusal.no-team");
	if (voice.channels.count == 1)
		return pass_on(call, command, "talk.team", voice.channels.items[0], 0);
	rest.text = text_trim(arena, command->text + length + (command->text[length] == ':'));
	FOR_EACH (channel, voice.channels) {
		if (*rest.text && text_equal(text_lower(arena, channel->name), opening))
			return pass_on(call, &rest, "talk.team", *channel, 0);
		PUSH(arena, names, channel->name);
	}
	return MESSAGE(arena, "refusal.which-channel",
		       ARG_TEXT("names", strings_join(arena, names, ", ")),
		       ARG_TEXT("name", names.count ? names.items[0] : ""));
}

static const struct message *tell_masters(struct call *call, const struct command *command)
{
	return pass_on(call, command, "talk.gm", (struct earshot){.audience = AUDIENCE_MASTERS}, 0);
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
