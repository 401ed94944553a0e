#include "model/thread.h"

#include <glib.h>

#define LINE_BYTES 3
#define EVENT_BYTES 200
/* Its line, and perhaps another with a link. */
#define FILE_BYTES 400

static const char *text_argument(const struct thread_item *item, const char *name)
{
	const struct argument *argument = message_argument(item->message, name);

	return argument && argument->text && *argument->text ? argument->text : NULL;
}

const char *thread_item_text(const struct thread_item *item)
{
	if (!text_starts(item->message->id, "talk."))
		return NULL;

	const char *text = text_argument(item, "text");

	return !text && message_attached(item->message).count ? "" : text;
}

bool post_is_unsigned(const struct message *post)
{
	return text_equal(post->id, UNSIGNED_POST) || text_equal(post->id, UNSIGNED_LETTER);
}

const struct message *post_byline(struct arena *arena, const struct message *post)
{
	const struct argument *writer = message_argument(post, "nick");

	if (writer && writer->list.count)
		return writer->list.items[0];
	return writer && writer->text && *writer->text ? MESSAGE(arena, "seat.nick", *writer)
						       : NULL;
}

size_t thread_item_weight(const struct thread_item *item)
{
	const char *text = thread_item_text(item);
	size_t weight = text ? LIGHTEST_THREAD_ITEM : EVENT_BYTES;

	for (; text && *text; text++)
		weight += *text == '\n' ? LINE_BYTES : 1;
	return weight + FILE_BYTES * message_attached(item->message).count;
}

static void fit(struct thread *thread, size_t *room)
{
	size_t first = thread->items.count;

	for (; first > 0; first--) {
		size_t weight = thread_item_weight(&thread->items.items[first - 1]);

		if (weight > *room && first < thread->items.count)
			break;
		*room -= MIN(weight, *room);
	}
	if (!first)
		return;
	thread->left_out += first;
	thread->items =
		(struct thread_items){thread->items.items + first, thread->items.count - first};
}

void threads_fit(struct letter_threads threads, size_t room)
{
	FOR_EACH (thread, threads)
		if (!thread->is_public)
			fit(thread, &room);
	FOR_EACH (thread, threads)
		if (thread->is_public)
			fit(thread, &room);
}

json_t *threads_to_json(struct letter_threads threads)
{
	json_t *array = json_array();

	FOR_EACH (thread, threads) {
		json_t *items = json_array();

		FOR_EACH (item, thread->items)
			json_array_append_new(items, json_pack("{s:o, s:f, s:b}", "message",
							       message_to_json(item->message), "at",
							       item->at, "is_own", item->is_own));
		json_array_append_new(
			array,
			json_pack("{s:s, s:b, s:b, s:o, s:o, s:o, s:I, s:I, s:o, s:o}", "id",
				  thread->id, "takes_replies", thread->takes_replies, "is_public",
				  thread->is_public, "subject", message_to_json(thread->subject),
				  "title", message_to_json(thread->title), "who_reads",
				  message_to_json(thread->who_reads), "route",
				  (json_int_t)thread->route, "left_out",
				  (json_int_t)thread->left_out, "items", items, "vote_counts",
				  messages_to_json(thread->vote_counts)));
	}
	return array;
}

static const struct message *message_at(struct arena *arena, json_t *object, const char *key)
{
	return message_from_json(arena, json_object_get(object, key));
}

struct letter_threads threads_from_json(struct arena *arena, json_t *array)
{
	struct letter_threads threads = {0};
	json_t *value, *item;
	size_t index, item_index;

	json_array_foreach (array, index, value) {
		struct thread thread = {
			.id = json_text_at(value, "id"),
			.is_public = json_flag_at(value, "is_public"),
			.subject = message_at(arena, value, "subject"),
			.title = message_at(arena, value, "title"),
			.who_reads = message_at(arena, value, "who_reads"),
			.route = json_number_at(value, "route"),
			.takes_replies = json_flag_at(value, "takes_replies"),
			.left_out = json_number_at(value, "left_out"),
			.vote_counts =
				messages_from_json(arena, json_object_get(value, "vote_counts")),
		};

		json_array_foreach (json_object_get(value, "items"), item_index, item)
			PUSH(arena, thread.items,
			     (struct thread_item){message_at(arena, item, "message"),
						  json_number_value(json_object_get(item, "at")),
						  json_flag_at(item, "is_own")});
		PUSH(arena, threads, thread);
	}
	return threads;
}
