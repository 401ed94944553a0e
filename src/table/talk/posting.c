#include "table/talk/posting.h"

#include "model/thread.h"
#include "table/core/talk_channels.h"
#include "table/talk/waiting_talk.h"

/* Enough of an unsigned post to tell which it is. */
#define OPENING_QUOTED 60

static const char *id_of_post(const struct member *speaker, const struct conversation *conversation)
{
	bool by_master = speaker->role == ROLE_MASTER;

	switch (conversation->kind) {
	case CONVERSATION_TABLE:
		return by_master ? "talk.announce" : "talk.say";
	case CONVERSATION_NEWSPAPER:
		return UNSIGNED_POST;
	case CONVERSATION_UNSIGNED_IN:
		return UNSIGNED_LETTER;
	case CONVERSATION_UNSIGNED_OUT:
		return "talk.unsigned-copy";
	case CONVERSATION_PRIVATE:
		return "talk.tell";
	case CONVERSATION_NOTES:
		return by_master ? "talk.master-tell" : "talk.gm";
	case CONVERSATION_CHANNEL:
		break;
	}
	if (conversation->label)
		return by_master ? "talk.master-channel" : "talk.channel";
	return by_master ? "talk.master-team" : "talk.team";
}

static void add_post(struct table *table, const struct member *speaker,
		     const struct conversation *conversation, const char *text,
		     struct file_refs files, bool is_news)
{
	audience_t audience = conversation->readers.audience;
	audience_t others = audience_without(audience_seats(audience), speaker->seat);

	if (conversation->kind == CONVERSATION_UNSIGNED_OUT)
		audience = AUDIENCE_OF(speaker->seat);

	struct event_row post = {
		.audience = audience,
		.conversation = conversation->name,
		.speaker_id = speaker->id,
		.thread = is_news ? NULL : conversation->name,
		.message = MESSAGE(
			table->arena, id_of_post(speaker, conversation),
			player_argument(table, "nick", speaker),
			ARG_SEATS("to",
				  audience_is_empty(others) ? audience_seats(audience) : others),
			ARG_MESSAGE("channel", conversation->label), ARG_TEXT("text", text)),
	};

	post.message = message_with_files(table->arena, post.message, files);
	post.number = is_news ? table_add_event(table, post) : table_add_to_thread(table, post);
	conversation_count_post(table->transaction->db, table->row.id, &post, conversation->label);
}

void table_post_notice(struct table *table, const struct member *cause,
		       const struct conversation *conversation, const struct message *notice)
{
	struct event_row post = {
		.audience = conversation->readers.audience,
		.conversation = conversation->name,
		.speaker_id = cause ? cause->id : 0,
		.thread = conversation->name,
		.message = notice,
	};

	post.number = table_add_to_thread(table, post);
	conversation_count_post(table->transaction->db, table->row.id, &post, conversation->label);
}

/* Nothing that shows a post can show its writer, who is only in a secret of their seat's. */
static void add_unsigned_post(struct table *table, const struct member *writer,
			      const struct conversation *conversation, const char *text)
{
	struct arena *arena = table->arena;

	table_post_notice(table, NULL, conversation,
			  MESSAGE(arena, id_of_post(writer, conversation), ARG_TEXT("text", text)));
	if (writer->seat)
		ANNOUNCE(table, AUDIENCE_OF(writer->seat), "newspaper.written-by",
			 player_argument(table, "nick", writer),
			 ARG_TEXT("opening",
				  text_shorten(arena,
					       strings_join(arena, text_words(arena, text), " "),
					       OPENING_QUOTED)));
}

static void add_unsigned_letter(struct table *table, const struct member *writer,
				const struct conversation *written_in, const char *text)
{
	audience_t seats = conversation_seats(table, written_in->name);
	struct conversation read_in = {CONVERSATION_UNSIGNED_IN,
				       conversation_unsigned_name(table->arena, seats, false),
				       .readers = {seats}};

	table_post_notice(table, NULL, &read_in,
			  MESSAGE(table->arena, id_of_post(writer, &read_in),
				  ARG_SEATS("to", seats), ARG_TEXT("text", text)));
	add_post(table, writer, written_in, text, (struct file_refs){0}, false);
	/* The end shows a seat's news to everyone, but never its talk. */
	ANNOUNCE(table, AUDIENCE_OF(writer->seat), "unsigned.written-by",
		 player_argument(table, "nick", writer), ARG_SEATS("to", seats),
		 ARG_TIME("time", table->transaction->now));
}

void table_post(struct table *table, const struct member *speaker,
		const struct conversation *conversation, const char *text, struct file_refs files)
{
	if (conversation->kind == CONVERSATION_NEWSPAPER)
		add_unsigned_post(table, speaker, conversation, text);
	else if (conversation->kind == CONVERSATION_UNSIGNED_OUT)
		add_unsigned_letter(table, speaker, conversation, text);
	else
		add_post(table, speaker, conversation, text, files, false);
}

void table_post_as_news(struct table *table, const struct member *speaker,
			const struct conversation *conversation, const char *text,
			struct file_refs files)
{
	add_post(table, speaker, conversation, text, files, true);
}

static const char *conversation_of_audience(const struct table *table, seat_t seat,
					    audience_t audience)
{
	if (audience_is_public(audience))
		return TABLE_CONVERSATION;

	struct talk_channels channels = talk_channels_of_seat(table, seat);

	FOR_EACH (channel, channels.channels)
		if (audience_equal(channel->audience, audience))
			return conversation_team_name(table->arena, channel);
	return NULL;
}

void table_tell_with_talk(struct table *table, const struct member *cause, audience_t audience,
			  const struct message *message)
{
	struct event_row event = {
		.audience = audience,
		.message = message,
		.speaker_id = cause ? cause->id : 0,
		.thread = conversation_of_audience(table, cause ? cause->seat : 0, audience),
	};

	if (event.thread) {
		table_add_to_thread(table, event);
	} else {
		table_announce(table, audience, message);
		table_call_digest(table, cause, audience);
	}
}
