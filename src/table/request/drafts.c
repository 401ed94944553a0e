#include "table/request/drafts.h"

#include <string.h>

#include "i18n/format.h"
#include "store/people/questions.h"
#include "store/talk/drafts.h"
#include "table/core/talk_channels.h"
#include "table/files/held_files.h"

#define DRAFT_DAYS 7

bool post_betrays(const struct table *table, const struct post_orders *orders, audience_t audience)
{
	bool masters_see_all = table_has_seeing_master(table) && !table_playing_master(table);

	return orders->secret_line &&
	       !audience_within(masters_see_all ? audience_without(audience, VIEWER_GM) : audience,
				orders->secret_known_to);
}

const struct draft_choice *draft_choice_find(struct draft_choices choices, const char *word)
{
	FOR_EACH (choice, choices)
		if (text_equal(choice->word, word))
			return choice;
	return NULL;
}

static void add_place(const struct command_context *context, struct draft_choices *places,
		      const char *word, const char *name)
{
	struct conversation conversation;

	if (name && !draft_choice_find(*places, word) &&
	    conversation_find(context->table, context->member, name, &conversation) &&
	    !audience_is_empty(conversation.readers.audience))
		PUSH(context->arena, *places, {word, name, conversation.readers});
}

struct draft_choices draft_places(const struct command_context *context)
{
	struct arena *arena = context->arena;
	const struct member *member = context->member;
	struct draft_choices places = {0};

	add_place(context, &places, "table", TABLE_CONVERSATION);
	if (!places.count && member->role == ROLE_PLAYER)
		add_place(context, &places, "dead", conversation_open_name(context->table, member));
	add_place(context, &places, "unsigned", NEWSPAPER_CONVERSATION);
	if (member->role != ROLE_PLAYER)
		return places;
	if (member->seat) {
		struct talk_channels mine =
			talk_channels_with_alliances(context->table, member->seat);

		FOR_EACH (channel, mine.channels)
			add_place(context, &places,
				  mine.channels.count > 1 ? channel->name : "team",
				  conversation_team_name(arena, channel));
	}
	add_place(context, &places, "master", conversation_notes_name(arena, member->seat));
	return places;
}

static const struct draft_choice *choice_for(struct draft_choices choices, const char *conversation)
{
	FOR_EACH (choice, choices)
		if (text_equal(choice->conversation, conversation))
			return choice;
	return NULL;
}

/* A secret order is offered only to where its writer had aimed it, and to those who know it. */
static struct draft_choices choices_of(const struct command_context *context,
				       const struct held_talk *held)
{
	struct vocabulary vocabulary = table_vocabulary(context->table, context->member);
	struct post_orders orders = post_read(context->arena, &vocabulary, held->text);
	struct draft_choices places = draft_places(context), choices = {0};
	const char *aim = held->intended ? held->intended : held->written_in;

	/* One slip of a word must not sign it, or print what was for a few. */
	if (conversation_is_unsigned(aim) &&
	    !(held->may_be_mere_text && text_equal(aim, NEWSPAPER_CONVERSATION))) {
		places = (struct draft_choices){0};
		add_place(context, &places, "unsigned", aim);
		if (held->may_be_mere_text)
			add_place(context, &places, "here", held->written_in);
		if (!held->intended)
			add_place(context, &places, "master",
				  conversation_notes_name(context->arena, context->member->seat));
	} else {
		add_place(context, &places, "here", held->written_in);
	}
	/* A yes is for a question, if there is one, and never gives a secret away. */
	if (held->takes_yes || !choice_for(places, held->intended))
		add_place(context, &places,
			  context->answer->question_id || orders.secret_line ? "there" : "yes",
			  held->intended);
	FOR_EACH (place, places) {
		bool is_intended = text_equal(place->conversation, held->intended);

		place->text =
			is_intended && held->text_if_intended ? held->text_if_intended : held->text;
		if (is_intended || text_equal(place->conversation, held->written_in) ||
		    !post_betrays(context->table, &orders, place->readers.audience))
			PUSH(context->arena, choices, *place);
	}
	return choices;
}

static const char *draft_write(struct arena *arena, const struct talk_draft *draft)
{
	json_t *choices = json_array();

	FOR_EACH (choice, draft->choices)
		json_array_append_new(choices,
				      json_pack("{s:s, s:s, s:s, s:s*}", "word", choice->word,
						"conversation", choice->conversation, "readers",
						readers_write(arena, choice->readers), "text",
						choice->text == draft->text ? NULL : choice->text));
	return json_write_new(
		arena, json_pack("{s:o, s:o}", "text", json_text(draft->text), "choices", choices));
}

const struct talk_draft *draft_take(struct command_context *context, int64_t route)
{
	struct arena *arena = context->arena;
	const char *stored = draft_load(context->transaction->db, context->member->id, route);
	json_t *content = stored ? json_read(arena, stored) : NULL, *each;
	struct talk_draft *draft = NEW(arena, struct talk_draft);
	size_t index;

	if (!(draft->text = json_text_at(content, "text")))
		return NULL;
	json_array_foreach (json_object_get(content, "choices"), index, each) {
		struct draft_choice choice = {json_text_at(each, "word"),
					      json_text_at(each, "conversation"),
					      .text = json_text_at(each, "text")};

		choice.text = choice.text ? choice.text : draft->text;
		if (readers_read(arena, json_text_at(each, "readers"), &choice.readers))
			PUSH(arena, draft->choices, choice);
	}

	struct attachments files = files_release(context->transaction, context->member->id,
						 (struct file_keeper){.draft_route = route});

	FOR_EACH (file, context->attachments)
		attachments_add(arena, &files, *file);
	context->attachments = files;
	draft_remove(context->transaction->db, context->member->id, route);
	return draft;
}

static void show_choice(struct command_context *context, const struct draft_choice *choice)
{
	struct arena *arena = context->arena;
	const char *id = text_format(arena, "draft.reply.%s", choice->word);
	const struct message *word =
		catalogue_has(id) ? MESSAGE(arena, id)
				  : MESSAGE(arena, "draft.channel", ARG_TEXT("name", choice->word));
	struct conversation conversation;
	audience_t audience = choice->readers.audience;
	audience_t others = audience_without(audience_seats(audience), context->member->seat);

	PUSH(arena, context->answer->replies, word);
	if (conversation_is_unsigned(choice->conversation) &&
	    conversation_find(context->table, context->member, choice->conversation,
			      &conversation)) {
		SAY(context,
		    conversation.kind == CONVERSATION_NEWSPAPER ? "draft.to-newspaper"
								: "draft.to-seats-unsigned",
		    ARG_MESSAGE("word", word), ARG_MESSAGE("readers", conversation.who_reads));
		return;
	}
	SAY(context,
	    audience_is_public(audience)        ? "draft.to-all"
	    : !audience_is_empty(others)        ? "draft.to-seats"
	    : audience_has(audience, VIEWER_GM) ? "draft.to-master"
						: "draft.to-empty-channel",
	    ARG_MESSAGE("word", word), ARG_SEATS("seats", others));
}

bool draft_offer(struct command_context *context, const struct held_talk *held)
{
	struct arena *arena = context->arena;
	struct transaction *transaction = context->transaction;
	struct letter *letter = context->answer;
	struct talk_draft draft = {held->text, choices_of(context, held)};
	struct messages said = letter->paragraphs;

	if (!draft.choices.count || context->member->pinned_key)
		return false;
	letter->route = reply_route_add(transaction->db, context->member->id,
					&(struct reply_route){context->table->row.phase_id});
	if (letter->question_id)
		question_set_route(transaction->db, letter->question_id, letter->route);
	draft_add(transaction->db, context->member->id, letter->route, draft_write(arena, &draft),
		  transaction->now + DRAFT_DAYS * DAY);

	/* This is the same for every reader, and fills what a locked screen shows. */
	letter->paragraphs = (struct messages){0};
	/* A question's own headline does that too, unless the talk was held. */
	if (letter->guess && !held->why) {
		letter->paragraphs = said;
		said = (struct messages){0};
	}
	SAY(context, "draft.opening", ARG_NUMBER("days", DRAFT_DAYS));
	FOR_EACH (paragraph, said)
		context_say(context, *paragraph);
	if (held->why)
		context_say(context, held->why);
	if (*held->text)
		SAY(context, "draft.text", ARG_TEXT("text", held->text));
	if (!context->has_taken_attachments &&
	    !conversation_is_unsigned(draft.choices.items->conversation))
		files_hold(context->table, context->member,
			   (struct file_keeper){.draft_route = letter->route},
			   context_take_attachments(context), letter);
	FOR_EACH (choice, draft.choices)
		if (choice_for(draft.choices, choice->conversation) == choice)
			show_choice(context, choice);
	return true;
}
