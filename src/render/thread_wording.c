#include "render/thread_wording.h"

#include <glib.h>

#include "i18n/format.h"

static json_t *words(struct arena *arena, const struct message *message,
		     const struct reader *reader)
{
	return message ? json_text(message_words(arena, message, reader)) : NULL;
}

static const char *writer_of(struct arena *arena, const struct thread_item *item)
{
	const struct message *byline = post_byline(arena, item->message);

	if (post_is_unsigned(item->message))
		return message_words(arena, MESSAGE(arena, "newspaper.byline"), NULL);
	if (byline && !item->is_own)
		return message_words(arena, byline, NULL);
	return message_words(arena, MESSAGE(arena, item->is_own ? "thread.you" : "thread.master"),
			     NULL);
}

static json_t *item_wording(struct arena *arena, const struct thread_item *item,
			    const struct reader *reader)
{
	const char *time = time_words_in_week(arena, (int64_t)item->at, reader->zone);

	if (!thread_item_text(item))
		return json_pack("{s:s, s:o}", "time", time, "event",
				 words(arena, item->message, reader));

	const char *text = thread_item_text(item);
	struct strings lines = *text ? text_split(arena, text, '\n') : (struct strings){0};
	struct messages files = message_attached(item->message);
	json_t *array = json_array();

	FOR_EACH (file, files)
		PUSH(arena, lines, message_words(arena, *file, reader));
	FOR_EACH (line, lines)
		json_array_append_new(array, json_pack("{s:o, s:b}", "text", json_text(*line),
						       "first", line == lines.items));
	return json_pack("{s:s, s:o, s:o}", "time", time, "writer",
			 json_text(writer_of(arena, item)), "lines", array);
}

static json_t *count_wording(struct arena *arena, const struct message *count,
			     const struct reader *reader)
{
	const struct argument *rows = message_argument(count, "rows");
	json_t *array = json_array();

	FOR_EACH (row, rows->list)
		json_array_append_new(array, words(arena, *row, reader));
	return json_pack("{s:o, s:o}", "heading", words(arena, count, reader), "rows", array);
}

static const char *reply_link(struct arena *arena, const struct letter *letter,
			      const struct thread *thread, const char *address)
{
	const char *subject =
		message_words(arena,
			      MESSAGE(arena, "subject.of-game", ARG_TEXT("name", letter->game.name),
				      ARG_MESSAGE("title", thread->subject)),
			      NULL);
	g_autofree char *to = g_uri_escape_string(address, "@+", FALSE);
	g_autofree char *escaped = g_uri_escape_string(subject, NULL, FALSE);

	/* A mail that does not look like a reply is not posted. */
	return text_format(arena, "mailto:%s?subject=Re%%3A%%20%s", to, escaped);
}

static json_t *thread_wording(struct arena *arena, const struct thread *thread, bool is_alone,
			      const struct reader *reader)
{
	json_t *items = json_array(), *counts = json_array();
	const struct message *left_out =
		thread->left_out
			? MESSAGE(arena, "letter.news-left-out", ARG_NUMBER("n", thread->left_out))
			: NULL;

	FOR_EACH (item, thread->items)
		json_array_append_new(items, item_wording(arena, item, reader));
	FOR_EACH (count, thread->vote_counts)
		json_array_append_new(counts, count_wording(arena, *count, reader));
	return json_pack("{s:o, s:o, s:o*, s:b, s:b, s:b, s:o, s:o}", "title",
			 words(arena, thread->title, reader), "who_reads",
			 words(arena, thread->who_reads, reader), "left_out",
			 words(arena, left_out, reader), "is_public", thread->is_public,
			 "has_title", !is_alone || !thread->is_public, "reply_is_post",
			 is_alone && thread->takes_replies, "items", items, "vote_counts", counts);
}

json_t *threads_wording(struct arena *arena, const struct letter *letter, struct strings addresses)
{
	struct reader reader = {letter->zone, letter->game.nicks, letter_reader(letter).game,
				viewer_is_seat(letter->game.viewer) ? letter->game.viewer : 0,
				letter->game.seat_names};
	bool is_alone = letter->threads.count == 1;
	json_t *array = json_array();

	FOR_EACH (thread, letter->threads) {
		size_t index = json_array_size(array);
		json_t *values = thread_wording(arena, thread, is_alone, &reader);

		if (!is_alone && thread->takes_replies && index < addresses.count)
			json_object_set_new(values, "reply_link",
					    json_text(reply_link(arena, letter, thread,
								 addresses.items[index])));
		json_array_append_new(array, values);
	}
	return array;
}

const char *threads_sender(struct arena *arena, const struct letter *letter)
{
	const struct thread_item *post = NULL;

	if (letter->threads.count != 1 || !letter->threads.items->is_public)
		return NULL;
	FOR_EACH (item, letter->threads.items->items) {
		if (item->is_own || !thread_item_text(item))
			continue;
		if (post)
			return NULL;
		post = item;
	}
	return post ? message_words(arena,
				    MESSAGE(arena, "thread.sender",
					    ARG_TEXT("writer", writer_of(arena, post))),
				    NULL)
		    : NULL;
}
