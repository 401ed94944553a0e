#include "table/request/posts.h"

#include <string.h>

#include "i18n/format.h"
#include "model/mail_markers.h"
#include "table/commands/commands.h"
#include "table/commands/post_quotes.h"
#include "table/commands/talk.h"
#include "table/core/talk_channels.h"
#include "table/parse/consent.h"
#include "table/parse/talk/addressees.h"
#include "table/parse/talk/courtesy.h"
#include "table/parse/talk/draft_words.h"
#include "table/parse/talk/plain_words.h"
#include "table/parse/talk/ranking_line.h"
#include "table/parse/talk/roll_line.h"
#include "table/parse/talk/thread_reply.h"
#include "table/request/drafts.h"
#include "table/talk/repeated_posts.h"

/* One request's text on its way to being commands. */
struct sorting {
	struct arena *arena;
	struct command_context *context;
	const struct request *request;
	struct reader_state reader;
	struct parsed_message *parsed;
};

const struct command *talk_among(const struct parsed_message *parsed)
{
	FOR_EACH (command, parsed->commands)
		if (command->spec->traits & TAKES_TEXT)
			return command;
	return NULL;
}

static const struct message *parse(const struct sorting *sorting, const char *text)
{
	const struct reader_state *reader = &sorting->reader;

	return message_parse(sorting->arena, reader->commands, reader->vocabulary, reader->who,
			     reader->limits, text, sorting->parsed);
}

/* The names of the member's channels. A single one also goes by what its game calls a team. */
static struct strings own_channels(const struct command_context *context)
{
	struct strings names = {0};

	if (!context->member->seat)
		return names;

	struct talk_channels mine =
		talk_channels_with_alliances(context->table, context->member->seat);

	if (mine.channels.count == 1 && !mine.channels.items->conversation)
		names = words_in_every_language(
			context->arena,
			text_format(context->arena, "%s.team-words", context->table->row.kind));
	FOR_EACH (channel, mine.channels)
		if (channel->name)
			PUSH(context->arena, names, channel->name);
	return names;
}

/* Nobody, if the member cannot write there. */
static audience_t audience_of(const struct command_context *context, const char *name)
{
	struct conversation conversation;

	return conversation_find(context->table, context->member, name, &conversation)
		       ? conversation.readers.audience
		       : AUDIENCE_NONE;
}

/* Only mail can hold a text back and ask. Others are refused, and still have their text. */
static const struct message *hold(const struct sorting *sorting, struct held_talk held)
{
	sorting->context->held = held;
	return sorting->request->is_mail ? NULL : held.why;
}

static void add_post(const struct sorting *sorting, const char *text)
{
	PUSH(sorting->arena, sorting->parsed->commands, {&post_command, "", .text = text});
}

static void ask_about(const struct sorting *sorting, struct strings orders, const char *line)
{
	struct strings standing =
		orders.count ? table_sheet(sorting->context->table, sorting->context->member->seat)
			     : (struct strings){0};
	bool is_new = false;

	FOR_EACH (order, orders)
		is_new |= !strings_contain(standing, *order);
	if (!is_new)
		return;
	if ((sorting->request->is_mail || sorting->request->shows_question) &&
	    !sorting->parsed->orders.count)
		message_add_post(sorting->arena, sorting->parsed,
				 &(struct post_orders){.likely = orders, .public_line = line});
	else
		sorting->parsed->passed_over =
			MESSAGE(sorting->arena, "posting.not-counted",
				ARG_ORDERS("orders", strings_join(sorting->arena, orders, "; ")));
}

/* Among a few, "Vote Bob" may be advice, so there no order counts unasked. */
static void add_orders(const struct sorting *sorting, struct post_orders orders,
		       audience_t audience)
{
	if (!audience_is_public(audience))
		ask_about(sorting, orders.certain, orders.public_line);
	else if (orders.likely.count)
		ask_about(sorting, orders.likely, orders.public_line);
	else
		message_add_post(sorting->arena, sorting->parsed, &orders);
	if (!sorting->request->is_confirmed)
		ask_about(sorting, orders.secret, orders.secret_line);
}

static const struct message *hold_secret(const struct sorting *sorting, const char *text,
					 const char *conversation, const struct post_orders *orders)
{
	return hold(sorting, (struct held_talk){text,
						MESSAGE(sorting->arena, "held.secret-order",
							ARG_TEXT("line", orders->secret_line)),
						conversation, .may_be_mere_text = true});
}

static bool is_newspaper(const char *conversation)
{
	return text_equal(conversation, NEWSPAPER_CONVERSATION);
}

/* "anon: ..." must not go out under its writer's name. Returns where it seems meant to go, or NULL.
 */
static const char *unsigned_counterpart(const struct sorting *sorting, const char *conversation,
					const char *text)
{
	const struct table *table = sorting->context->table;
	seat_t own = sorting->context->member->seat;

	if (sorting->request->is_confirmed || !after_unsigned_label(sorting->arena, text))
		return NULL;
	if (own && table_press(table) == PRESS_UNSIGNED && text_starts(conversation, "private-"))
		return conversation_unsigned_name(
			sorting->arena,
			audience_without(conversation_seats(table, conversation), own), true);
	return text_equal(conversation, TABLE_CONVERSATION) &&
			       table_offers(table, NEWSPAPER_SETTING)
		       ? NEWSPAPER_CONVERSATION
		       : NULL;
}

static const struct message *hold_unsigned(const struct sorting *sorting, const char *text,
					   const char *meant)
{
	return hold(sorting,
		    (struct held_talk){text,
				       MESSAGE(sorting->arena,
					       is_newspaper(meant) ? "held.seems-unsigned"
								   : "held.seems-unsigned-letter"),
				       meant, after_unsigned_label(sorting->arena, text),
				       .may_be_mere_text = true});
}

static const struct message *sort_post(const struct sorting *sorting, const char *text)
{
	const char *name = sorting->request->conversation;
	audience_t audience = audience_of(sorting->context, name);
	struct post_orders orders = post_read(sorting->arena, sorting->reader.vocabulary, text);
	const char *meant = unsigned_counterpart(sorting, name, text);

	if (meant)
		return hold_unsigned(sorting, text, meant);
	/* A vote that came with an unsigned post would sign it. */
	if (!audience_is_empty(audience) && !conversation_is_unsigned(name))
		add_orders(sorting, orders, audience);
	if (!sorting->request->is_confirmed &&
	    post_betrays(sorting->context->table, &orders, audience))
		return hold_secret(sorting, text, name, &orders);

	const char *quoting =
		post_with_quotes(sorting->context, audience, text, sorting->request->answered);
	const struct message *why =
		sorting->request->is_mail && !audience_is_empty(audience)
			? post_seems_automatic(sorting->context->table, sorting->context->member,
					       name, audience, *text ? text : NULL)
			: NULL;

	if (why)
		return hold(sorting, (struct held_talk){text, why, name, .takes_yes = true});
	add_post(sorting, quoting);
	return NULL;
}

/* It is the last command, since it takes the rest of the text. */
static void drop_talk(const struct sorting *sorting)
{
	sorting->parsed->commands.count--;
}

static const struct message *sort_commands(const struct sorting *sorting, const char *text)
{
	const struct message *wrong = parse(sorting, text);
	const struct command *talk = wrong ? NULL : talk_among(sorting->parsed);
	struct talk_target target;

	if (!talk || !sorting->context->member->seat ||
	    talk_target_of(sorting->context, talk, &target))
		return wrong;

	const char *name = target.conversations.items[0];
	struct post_orders orders =
		post_read(sorting->arena, sorting->reader.vocabulary, target.text);
	const char *meant = unsigned_counterpart(sorting, name, target.text);

	if (meant) {
		drop_talk(sorting);
		return hold_unsigned(sorting, target.text, meant);
	}
	if (!post_betrays(sorting->context->table, &orders, audience_of(sorting->context, name)))
		return NULL;
	drop_talk(sorting);
	ask_about(sorting, orders.secret, orders.secret_line);
	return hold_secret(sorting, target.text, name, &orders);
}

/*
 * "say nothing yet" among the wolves may be advice or a command, and "tell Bob you are the seer"
 * too. So a command takes talk to new ears only with a colon.
 */
static const struct message *sort_addressed(const struct sorting *sorting, const char *text,
					    enum address_form form)
{
	struct command_context *context = sorting->context;
	const char *thread = sorting->request->conversation;
	const struct message *wrong = parse(sorting, text);
	const struct command *talk = talk_among(sorting->parsed);
	struct talk_target target;

	if (wrong || !talk || talk_target_of(context, talk, &target))
		return wrong;

	const char *name = target.conversations.items[0], *command = talk->spec->name;
	bool is_for_master = text_equal(command, "gm");
	audience_t here =
		sorting->request->expected ? sorting->request->expected->audience : AUDIENCE_NONE;
	bool widens =
		!is_for_master &&
		(is_newspaper(thread) ? text_equal(name, TABLE_CONVERSATION)
				      : !audience_is_public(here) &&
						!audience_within(audience_of(context, name), here));

	if (form == ADDRESS_COLON)
		return sort_commands(sorting, text);
	if (text_equal(name, thread)) {
		if (form == ADDRESS_PLAIN || text_equal(command, "say") ||
		    sorting->parsed->orders.count || sorting->parsed->commands.count > 1)
			return sort_commands(sorting, text);
		*sorting->parsed = (struct parsed_message){.prose = ""};
		return sort_post(sorting, text);
	}
	/* Where the writer has no voice, nothing can be meant for the thread itself. */
	if (audience_is_empty(here) || !(widens || (is_for_master && form == ADDRESS_CAPITAL))) {
		context->owes_answer = form == ADDRESS_CAPITAL;
		return sort_commands(sorting, text);
	}
	drop_talk(sorting);
	/* A vote in it may be advice as well. */
	sorting->parsed->is_guess |= sorting->parsed->orders.count && text_equal(command, "say");
	return hold(sorting,
		    (struct held_talk){strstr(text, talk->typed) ? strstr(text, talk->typed) : text,
				       MESSAGE(sorting->arena, "held.command-or-talk",
					       ARG_ORDERS("command", command)),
				       name, .text_if_intended = target.text});
}

/* Orders and nothing else are carried out as in any reply, and posted unless they are secret. */
static const struct message *sort_orders(const struct sorting *sorting, const char *text,
					 const char *post)
{
	const struct message *wrong = parse(sorting, text);
	audience_t audience = audience_of(sorting->context, sorting->request->conversation);
	bool is_public = !wrong && !audience_is_empty(audience);

	FOR_EACH (order, sorting->parsed->orders)
		is_public &= order_is_public(sorting->arena, sorting->reader.vocabulary, *order);
	if (is_public)
		add_post(sorting, post);
	sorting->context->owes_answer = !is_public;
	sorting->parsed->unread = (struct strings){0};
	return wrong;
}

/* A ranking may run over several lines, and none of them is for the table. */
static bool has_ranking(const struct sorting *sorting, const char *text)
{
	const struct vocabulary *vocabulary = sorting->reader.vocabulary;
	struct strings lines = text_split(sorting->arena, text, '\n');

	FOR_EACH (line, lines)
		if (vocabulary->is_lobby && vocabulary->seat_spellings.count &&
		    ranking_after_opening(sorting->arena, vocabulary->seat_spellings, *line))
			return true;
	return false;
}

static const struct message *sort_reply(const struct sorting *sorting, const char *text)
{
	struct command_context *context = sorting->context;
	struct strings words = plain_words(sorting->arena, text, 2);

	if (words.count == 1 &&
	    word_is_in_any_language(sorting->arena, "talk.words.unsubscribe", words.items[0]))
		return sort_commands(sorting, "delivery");

	if (has_ranking(sorting, text))
		return sort_commands(sorting, text);

	struct thread_reply reply =
		thread_reply_read(&sorting->reader, own_channels(context), text);

	if (reply.form)
		return sort_addressed(sorting, text, reply.form);
	/* A game master's commands run over several lines, and are full of secrets. */
	if (*reply.commands && (context->member->role != ROLE_PLAYER || !*reply.post ||
				text_is_courtesy(&sorting->reader, reply.post)))
		return sort_commands(sorting, text);
	if (reply.is_only_orders)
		return sort_orders(sorting, text, reply.post);

	const struct message *wrong = *reply.commands ? parse(sorting, reply.commands) : NULL;

	if (wrong)
		return wrong;

	/* Nothing has fewer readers than notes, and a team may be addressed in its own channel. */
	const struct draft_choice *team =
		reply.is_for_team ? draft_choice_find(draft_places(context), "team") : NULL;

	if (!reply.private_line || text_starts(sorting->request->conversation, "notes-") ||
	    (team && text_equal(team->conversation, sorting->request->conversation)))
		return sort_post(sorting, reply.post);
	return hold(sorting,
		    (struct held_talk){reply.post, MESSAGE(sorting->arena, "held.for-a-few",
							   ARG_TEXT("line", reply.private_line))});
}

/* The page's box takes text, but a line that is a roll is rolled. */
static const struct message *sort_plain(const struct sorting *sorting, const char *text)
{
	struct arena *arena = sorting->arena;
	struct strings lines = text_split(arena, text, '\n'), rolls = {0}, post = {0};

	if (sorting->request->is_from_program || sorting->request->is_confirmed ||
	    !table_offers(sorting->context->table, DICE_SETTING))
		return sort_post(sorting, text);
	FOR_EACH (line, lines) {
		struct strings *kind = line_is_roll(arena, *line) ? &rolls : &post;

		PUSH(arena, *kind, *line);
	}
	if (!rolls.count)
		return sort_post(sorting, text);
	sorting->context->held.may_be_mere_text = true;
	text = text_trim(arena, strings_join(arena, post, "\n"));

	const struct message *wrong = parse(sorting, strings_join(arena, rolls, "\n\n"));

	return wrong || !*text ? wrong : sort_post(sorting, text);
}

/* The command that a bare yes or no stands for, if it follows an invitation to an alliance. */
static const char *answer_to_invitation(const struct sorting *sorting, const char *text)
{
	struct arena *arena = sorting->arena;
	const struct table *table = sorting->context->table;
	const struct member *member = sorting->context->member;

	if (sorting->request->is_from_program || !member->seat ||
	    !table_offers(table, ALLIANCES_SETTING) || plain_words(arena, text, 3).count > 2)
		return NULL;

	enum consent consent = consent_in(arena, text);
	struct post_rows newest =
		posts_load(table->transaction->db, table->row.id, sorting->request->conversation,
			   table_hearing(table, member), (struct post_range){.limit = 1});
	const struct message *said = newest.count ? newest.items->message : NULL;

	if ((consent != CONSENT_GIVEN && consent != CONSENT_DENIED) || !said ||
	    !text_equal(said->id, "alliance.invitation") || newest.items->speaker_id == member->id)
		return NULL;
	return text_format(
		arena, "alliance %s %s", consent == CONSENT_GIVEN ? "join" : "decline",
		message_words(arena, message_argument(said, "alliance")->list.items[0], NULL));
}

static const struct message *sort_thread(const struct sorting *sorting)
{
	const struct request *request = sorting->request;
	const char *text = marks_scrub(
		sorting->arena, text_trim(sorting->arena, text_clean(sorting->arena, request->text,
								     strlen(request->text))));
	int64_t most = sorting->reader.limits->talk_bytes;

	if (!*text && !request->attachments.count)
		return MESSAGE(sorting->arena, "posting.empty");
	if (strlen(text) > (size_t)most)
		return MESSAGE(sorting->arena, "limit.talk", ARG_NUMBER("n", most));

	const char *command = answer_to_invitation(sorting, text);

	if (command)
		return parse(sorting, command);
	return request->is_plain || !*text ? sort_plain(sorting, text) : sort_reply(sorting, text);
}

/* The orders in a draft were dealt with when it came, so it is sent as mere text. */
static const struct message *sort_draft_word(const struct sorting *sorting, const char *word,
					     const struct talk_draft *draft)
{
	struct command_context *context = sorting->context;
	const struct draft_choice *choice = draft_choice_find(draft->choices, word);

	context->answers_draft = true;
	if (text_equal(word, "no")) {
		context->attachments = sorting->request->attachments;
		return NULL;
	}
	if (choice) {
		context->thread = (struct thread_in_hand){choice->conversation, &choice->readers};
		add_post(sorting, choice->text);
		return NULL;
	}

	const struct draft_choice *unsigned_choice = draft_choice_find(draft->choices, "unsigned");

	if (unsigned_choice && !draft_choice_find(draft->choices, "table"))
		return hold(sorting,
			    (struct held_talk){draft->text, MESSAGE(sorting->arena, "draft.which"),
					       unsigned_choice->conversation, unsigned_choice->text,
					       .takes_yes = true});

	const struct draft_choice *place = draft_choice_find(draft_places(context), word);
	struct post_orders orders =
		post_read(sorting->arena, sorting->reader.vocabulary, draft->text);

	if (place && post_betrays(context->table, &orders, place->readers.audience))
		return hold_secret(sorting, draft->text, place->conversation, &orders);

	const struct draft_choice *here = draft_choice_find(draft->choices, "here");

	context->thread.conversation = here ? here->conversation : NULL;
	return hold(sorting,
		    (struct held_talk){draft->text, MESSAGE(sorting->arena, "draft.which")});
}

/* Whether the draft's word "team" stands for the one channel that its writer now has. */
static bool has_same_team(const struct command_context *context, const struct talk_draft *draft)
{
	const struct draft_choice *then = draft_choice_find(draft->choices, "team");
	const struct draft_choice *now = draft_choice_find(draft_places(context), "team");

	return then && now && text_equal(then->conversation, now->conversation);
}

const struct message *posts_parse(struct command_context *context, const struct request *request,
				  const struct vocabulary *vocabulary,
				  struct parsed_message *parsed)
{
	struct sorting sorting = {context->arena,
				  context,
				  request,
				  {context->arena, context->commands, vocabulary,
				   member_who(context->member),
				   &context->transaction->service->limits},
				  parsed};

	*parsed = (struct parsed_message){.prose = ""};
	if (request->conversation)
		return sort_thread(&sorting);

	struct strings channels = own_channels(context);
	const char *word = draft_word_read(&sorting.reader, channels, request->text);
	const struct talk_draft *draft =
		word && request->route ? draft_take(context, request->route) : NULL;

	if (draft && strings_contain(channels, word) && !draft_choice_find(draft->choices, word) &&
	    has_same_team(context, draft))
		word = "team";
	if (draft)
		return sort_draft_word(&sorting, word, draft);
	if (word && !text_equal(word, DRAFT_WORD_IN_DOUBT) &&
	    (request->route ? !request->answers_question : text_equal(word, "table")))
		return MESSAGE(context->arena, "draft.gone");
	return sort_commands(&sorting, request->text);
}
