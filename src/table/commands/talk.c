/* Messages between people. They are events, and stay out of the record. */
#include "table/commands/talk.h"

#include <glib.h>
#include <string.h>

#include "i18n/format.h"
#include "table/commands/commands.h"
#include "table/commands/post_files.h"
#include "table/core/talk_channels.h"
#include "table/letters/letters.h"
#include "table/parse/talk/addressees.h"
#include "table/parse/talk/alliance_line.h"
#include "table/parse/talk/plain_words.h"
#include "table/talk/posting.h"

#define MOST_WORDS_IN_A_NAME 4

static bool is_named(const struct command *command, const char *name)
{
	return text_equal(command->spec->name, name);
}

/* Files need no words. */
static const struct message *check_content(const struct command_context *context,
					   const struct command *command, const char *text)
{
	return *text || context->attachments.count || command->spec == &post_command
		       ? NULL
		       : command_misused(context->arena, command);
}

static bool nick_is_handed_down(const struct table *table, seat_t seat)
{
	const struct member *holder = table_seat(table, seat);

	FOR_EACH (member, table->members)
		if (*member != holder && (*member)->seat == seat &&
		    text_equal((*member)->nick, holder->nick))
			return true;
	return false;
}

static const struct message *target_of_letter(const struct command_context *context,
					      const struct command *command, struct strings names,
					      bool is_unsigned, struct talk_target *target)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = context_seat_words(context);
	audience_t seats = is_unsigned ? AUDIENCE_NONE : AUDIENCE_OF(context->member->seat);

	FOR_EACH (name, names) {
		seat_t seat;
		const struct message *wrong = context_read_seat(context, *name, &seat);

		if (wrong)
			return wrong;
		if (strspn(*name, "0123456789") ||
		    seat_called(arena, vocabulary.seat_spellings, *name + (**name == '@')) ||
		    nick_is_handed_down(context->table, seat))
			audience_add(&target->numbered, seat);
		if (context->member->role == ROLE_MASTER && !audience_has(seats, seat))
			PUSH(arena, target->conversations, conversation_notes_name(arena, seat));
		audience_add(&seats, seat);
	}
	if (context->member->role != ROLE_MASTER)
		PUSH(arena, target->conversations,
		     is_unsigned ? conversation_unsigned_name(arena, seats, true)
				 : conversation_private_name(arena, seats));
	return check_content(context, command, target->text);
}

static bool is_alliance(const char *conversation)
{
	return text_starts(conversation, "alliance-");
}

/* An alliance also goes by its label, which has its founder. */
static bool is_called(struct arena *arena, const struct talk_channel *channel, const char *address)
{
	const char *key = alliance_name_key(arena, address);

	if (!channel->conversation)
		return channel->name && text_equal(text_lower(arena, channel->name), address);
	return text_equal(key, alliance_name_key(arena, channel->name)) ||
	       (channel->label &&
		text_equal(key,
			   alliance_name_key(arena, message_words(arena, channel->label, NULL))));
}

/* Unless only one channel can be meant, the text starts with its name and a colon. */
static const struct message *target_of_team(const struct command_context *context,
					    struct talk_target *target)
{
	struct arena *arena = context->arena;
	struct talk_channels mine =
		talk_channels_with_alliances(context->table, context->member->seat);
	size_t head = strcspn(target->text, ":");
	const char *address =
		text_lower(arena, text_trim(arena, text_slice(arena, target->text, head)));
	const char *rest = target->text[head] ? text_trim(arena, target->text + head + 1) : "";
	bool is_addressed = *rest || (target->text[head] && context->attachments.count);
	const char *meant = NULL;
	struct strings names = {0};

	if (!mine.channels.count)
		return MESSAGE(arena, "refusal.no-team");
	FOR_EACH (channel, mine.channels) {
		const char *name = conversation_team_name(arena, channel);

		if (is_addressed && is_called(arena, channel, address)) {
			meant = name;
			target->text = rest;
			target->names_channel = true;
			break;
		}
		if (mine.channels.count == 1 || text_equal(name, context->thread.conversation))
			meant = name;
		PUSH(arena, names, channel->name);
	}
	/* What was meant for an alliance that the writer has left must not go to another. */
	if (meant && !target->names_channel && is_addressed &&
	    table_offers(context->table, ALLIANCES_SETTING) &&
	    text_words(arena, address).count <= MOST_WORDS_IN_A_NAME)
		return MESSAGE(arena, "alliance.refusal.no-channel", ARG_TEXT("name", address));
	if (!meant)
		return MESSAGE(arena, "refusal.which-channel",
			       ARG_TEXT("names", strings_join(arena, names, ", ")),
			       ARG_TEXT("name", mine.channels.items[0].name));
	PUSH(arena, target->conversations, meant);
	return NULL;
}

const struct message *talk_target_of(const struct command_context *context,
				     const struct command *command, struct talk_target *target)
{
	const struct message *wrong = check_content(context, command, command->text);

	*target = (struct talk_target){.text = command->text};
	if (wrong)
		return wrong;
	if ((command->spec->traits & NEEDS_START) && !context->table->state)
		return MESSAGE(context->arena, "refusal.not-started");

	struct vocabulary vocabulary = context_seat_words(context);
	struct strings names = {0};

	if (context->member->seat && (is_named(command, "tell") || is_named(command, "unsigned")))
		names = addressees_of_unsigned(context->arena, &vocabulary, command, &target->text);
	if (!target->text)
		return MESSAGE(context->arena, "unsigned.needs-colon");
	if (names.count)
		return target_of_letter(context, command, names, true, target);
	if (is_named(command, "tell"))
		return target_of_letter(
			context, command,
			addressees_of_tell(context->arena, &vocabulary, command, &target->text),
			false, target);
	if (is_named(command, "team"))
		return target_of_team(context, target);
	PUSH(context->arena, target->conversations,
	     command->spec == &post_command  ? context->thread.conversation
	     : is_named(command, "unsigned") ? NEWSPAPER_CONVERSATION
	     : is_named(command, "gm")
		     ? conversation_notes_name(context->arena, context->member->seat)
		     : conversation_open_name(context->table, context->member));
	return NULL;
}

/* Whether the talk would reach anyone whom its writer may not have had in mind. */
static bool may_surprise(struct command_context *context, const struct command *command,
			 const struct talk_target *target, const struct conversation *conversation)
{
	const struct table *table = context->table;
	const struct thread_in_hand *thread = &context->thread;
	seat_t own = context->member->seat;
	audience_t audience = conversation->readers.audience;

	if (text_equal(conversation->name, thread->conversation))
		return thread->expected && !readers_cover(table, *thread->expected, audience);
	if (!table->state || context->by_operator || is_named(command, "gm"))
		return false;

	struct widening since =
		talk_channels_widened(table, context->member->seat, context->written_for);

	if (is_named(command, "tell") || conversation->kind == CONVERSATION_UNSIGNED_OUT)
		return audience_meets(since.holder, target->numbered);
	if (is_named(command, "say") && audience_has(since.silenced, own) &&
	    !audience_is_public(audience))
		context->owes_answer = true;
	/* An alliance gets its members back when they come back to life. */
	if (is_alliance(conversation->name) && audience_meets(since.say, audience))
		return true;
	if (!target->names_channel)
		since.team = audience_union(since.team, since.moved);
	return audience_has(is_named(command, "say") ? since.say : since.team, own) ||
	       audience_meets(since.holder, audience_without(audience, own));
}

/* Only mail can hold a text back and ask. A page keeps it in its box, and a program has it. */
static const struct message *hold(struct command_context *context, const struct talk_target *target,
				  const struct message *why)
{
	if (!context->by_mail || context->member->pinned_key || target->conversations.count > 1)
		return why;
	context->held = (struct held_talk){.text = target->text,
					   .why = why,
					   .intended = target->conversations.items[0],
					   .takes_yes = true};
	return NULL;
}

static const struct message *echo_of(struct arena *arena, const struct command *command,
				     const struct conversation *conversation, const char *text)
{
	if (conversation->kind == CONVERSATION_UNSIGNED_OUT && command->spec != &post_command)
		return MESSAGE(arena, "unsigned.sent",
			       ARG_MESSAGE("readers", conversation->who_reads),
			       ARG_TEXT("text", text));
	if (is_named(command, "unsigned"))
		return MESSAGE(arena, "newspaper.printed",
			       ARG_MESSAGE("readers", conversation->who_reads),
			       ARG_TEXT("text", text));
	if (command->spec == &post_command || conversation->kind == CONVERSATION_PRIVATE)
		return MESSAGE(arena, "answer.posted", ARG_MESSAGE("title", conversation->title),
			       ARG_TEXT("text", text));
	if (conversation->label)
		return MESSAGE(arena, "answer.passed-to-channel",
			       ARG_MESSAGE("channel", conversation->label), ARG_TEXT("text", text));
	return MESSAGE(arena, "answer.passed-on", ARG_ORDERS("command", command->spec->name),
		       ARG_TEXT("text", text));
}

/* Whatever else came with it could tell who wrote it. */
static const struct message *print_unsigned(struct command_context *context,
					    const struct command *command,
					    const struct talk_target *target,
					    const struct conversation *conversation)
{
	struct arena *arena = context->arena;

	if (context->attachments.count) {
		const struct message *no_files = MESSAGE(arena, "newspaper.no-files");

		if (!context->by_mail || !*target->text)
			return no_files;
		context_say(context, no_files);
	}
	/* A mail client may have added a signature, so the writer first sees what would be printed.
	 */
	if (context->by_mail && !context->answers_draft && !context->member->pinned_key)
		return hold(context, target,
			    MESSAGE(arena, conversation->kind == CONVERSATION_NEWSPAPER
						   ? "held.proofread"
						   : "held.proofread-letter"));
	if (!context->has_one_part)
		return MESSAGE(arena, "newspaper.not-alone");
	table_post(context->table, context->member, conversation,
		   keys_scrub(arena, &context->transaction->service->secret, target->text),
		   (struct file_refs){0});
	context->has_posted = true;
	return context_say(context, echo_of(arena, command, conversation, target->text));
}

static bool names_writer(const struct command_context *context, const char *text)
{
	struct arena *arena = context->arena;

	return strcasestr(text, context->person->address) ||
	       strings_contain(plain_words(arena, text, SIZE_MAX),
			       text_fold(arena, context->member->nick));
}

/* In a mail one signs from habit, or the mail program does. */
static bool may_unmask(const struct command_context *context,
		       const struct conversation *conversation, const char *text)
{
	if (!context->by_mail || context->answers_draft || context->member->pinned_key ||
	    !context->member->seat || !table_is_anonymous(context->table) ||
	    (conversation->kind == CONVERSATION_NOTES && table_has_seeing_master(context->table)))
		return false;
	FOR_EACH (file, context->attachments)
		if (names_writer(context,
				 g_strdelimit(text_copy(context->arena, file->name), "-_", ' ')))
			return true;
	return names_writer(context, text);
}

static const struct message *pass_on(struct command_context *context, const struct command *command)
{
	struct arena *arena = context->arena;
	struct talk_target target;
	struct conversation conversation = {0};
	struct file_refs files = {0};
	const struct message *wrong = talk_target_of(context, command, &target);

	if (wrong)
		return wrong;
	FOR_EACH (name, target.conversations) {
		if (!conversation_find(context->table, context->member, *name, &conversation))
			return MESSAGE(arena, "readers.channel-closed");
		if (audience_is_empty(conversation.readers.audience))
			return conversation.who_reads;
		if (conversation.kind == CONVERSATION_NEWSPAPER)
			return print_unsigned(context, command, &target, &conversation);
		if (may_surprise(context, command, &target, &conversation))
			return hold(
				context, &target,
				MESSAGE(arena, (context->by_mail && !context->member->pinned_key) ||
							       command->spec == &post_command
						       ? "held.readers-changed"
						       : "held.post-it-there"));
		if (conversation.kind == CONVERSATION_UNSIGNED_OUT)
			return print_unsigned(context, command, &target, &conversation);
		if (may_unmask(context, &conversation, target.text))
			return hold(context, &target, MESSAGE(arena, "held.has-own-name"));
		if ((wrong = post_files_take(context, target.text, conversation.readers.audience,
					     &files)))
			return wrong;
		table_post(context->table, context->member, &conversation,
			   keys_scrub(arena, &context->transaction->service->secret, target.text),
			   files);
	}
	context->has_posted = true;
	return context_say(context,
			   message_with_files(arena,
					      echo_of(arena, command, &conversation, target.text),
					      files));
}

static const struct message *announce(struct command_context *context,
				      const struct command *command)
{
	struct conversation all = {CONVERSATION_TABLE, TABLE_CONVERSATION,
				   .readers = {AUDIENCE_ALL}};
	struct file_refs files;
	const struct message *wrong = check_content(context, command, command->text);

	if (wrong || (wrong = press_forbids_master(context->table, PRESS_PUBLIC)) ||
	    (wrong = post_files_take(context, command->text, AUDIENCE_ALL, &files)))
		return wrong;
	table_post_as_news(context->table, context->member, &all, command->text, files);
	context->has_posted = context->owes_answer = true;
	table_send_notice(context->table, MESSAGE(context->arena, "subject.announcement"),
			  context->member);
	return context_say(context,
			   message_with_files(context->arena,
					      MESSAGE(context->arena, "answer.announced"), files));
}

const struct command_spec post_command = {"", WHO_MEMBER, TAKES_TEXT, .run = pass_on};

/* Before the start a player has no seat for private talk to be filed under. */
const struct command_spec talk_commands[] = {
	{"say", WHO_PLAYER, TAKES_TEXT, 1, SIZE_MAX, "say TEXT", "help.say", pass_on},
	{"tell", WHO_PLAYER | WHO_MASTER, TAKES_TEXT | TAKES_SEAT | NEEDS_START, 2, SIZE_MAX,
	 "tell SEAT TEXT", "help.tell", pass_on},
	{"team", WHO_PLAYER, TAKES_TEXT | NEEDS_START, 1, SIZE_MAX, "team TEXT", "help.team",
	 pass_on},
	{"gm", WHO_PLAYER, TAKES_TEXT, 1, SIZE_MAX, "gm TEXT", "help.gm", pass_on},
	{"unsigned", WHO_PLAYER | WHO_MASTER, TAKES_TEXT | NEEDS_RUNNING, 1, SIZE_MAX,
	 "unsigned TEXT", "help.unsigned", pass_on, .setting = NEWSPAPER_SETTING},
	{"announce", WHO_MASTER, TAKES_TEXT | NEEDS_AUDIENCE, 1, SIZE_MAX, "announce TEXT",
	 "help.announce", announce},
	{0},
};
