/* Messages between people. They are events, and stay out of the record. */
#include <string.h>

#include "table/commands.h"
#include "table/dialect.h"
#include "table/letters.h"
#include "table/masters.h"
#include "table/voices.h"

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
	if (call->view_when_written)
		return view_voice(call->arena, call->table->game->views, call->view_when_written);
	return voice_of_seat(call->table, call->member->seat);
}

static struct earshot open_earshot(const struct call *call)
{
	if (call->member->role == ROLE_MASTER)
		return (struct earshot){.audience = master_earshot(call->table, call->member)};
	if (call->table->row.stage != STAGE_RUNNING)
		return (struct earshot){.audience = AUDIENCE_ALL};
	return voice_in_play(call).open;
}

/* The writer may not have known of a change that came after their phase opened. */
static bool may_have_crossed(const struct call *call, enum voice_change change)
{
	return call->table->row.stage == STAGE_RUNNING &&
	       voice_may_have_changed(call->table, call->member->seat, change, call->written_for);
}

/* Returns what stands before the text's first colon, or "". `rest` has only what follows it. */
static const char *split_address(struct arena *arena, const struct command *command,
				 struct command *rest)
{
	const char *colon = strchr(command->text, ':');

	*rest = *command;
	if (!colon || !*(rest->text = text_trim(arena, colon + 1)))
		return "";
	return text_lower(
		arena, text_trim(arena, text_slice(arena, command->text, colon - command->text)));
}

static const struct message *say(struct call *call, const struct command *command)
{
	struct earshot open = open_earshot(call);
	struct command rest;

	if (dialect_lists(call->arena, "chat.aloud", split_address(call->arena, command, &rest)))
		return pass_on(call, &rest, "talk.say", open, 0);
	if ((open.audience & AUDIENCE_ALL) && may_have_crossed(call, VOICE_REGAINED))
		return MESSAGE(call->arena, "refusal.voice-regained");
	return pass_on(call, command, "talk.say", open, 0);
}

static const struct message *tell(struct call *call, const struct command *command)
{
	const char *word = command->words.count ? command->words.items[0] : "";
	seat_t seat;
	const struct message *wrong =
		call_read_seat(call, text_slice(call->arena, word, strcspn(word, ":")), &seat);

	if (wrong)
		return wrong;
	if (!(open_earshot(call).audience & viewer_hearing(seat)))
		return MESSAGE(call->arena, "refusal.out-of-earshot", ARG_SEAT("seat", seat));
	return pass_on(call, command,
		       call->member->role == ROLE_MASTER ? "talk.master-tell" : "talk.tell",
		       (struct earshot){.audience = AUDIENCE_OF(seat)}, seat);
}

/* Unless only one channel can be meant, the text starts with its name and a colon. */
static const struct message *tell_team(struct call *call, const struct command *command)
{
	struct arena *arena = call->arena;
	struct voice voice = voice_in_play(call);
	struct command rest;
	const char *address = split_address(arena, command, &rest);
	struct strings names = {0};

	if (!voice.channels.count)
		return MESSAGE(arena, "refusal.no-team");
	if (voice.channels.count == 1 && !may_have_crossed(call, VOICE_NEW_CHANNEL))
		return pass_on(call, command, "talk.team", voice.channels.items[0], 0);
	FOR_EACH (channel, voice.channels) {
		if (text_equal(text_lower(arena, channel->name), address))
			return pass_on(call, &rest, "talk.team", *channel, 0);
		PUSH(arena, names, channel->name);
	}
	return MESSAGE(arena, names.count > 1 ? "refusal.which-channel" : "refusal.new-channel",
		       ARG_TEXT("names", strings_join(arena, names, ", ")),
		       ARG_TEXT("name", voice.channels.items[0].name));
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
	{"announce", WHO_MASTER, TAKES_TEXT | NEEDS_VOICE, 1, SIZE_MAX, "announce TEXT",
	 "help.announce", announce},
	{0},
};
