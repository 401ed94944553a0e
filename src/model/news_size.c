#include "model/news_size.h"

#include <string.h>

#define ESCAPE_BYTES 6

static size_t weight_of(const struct message *message)
{
	size_t weight = WORDING_BYTES;
	struct messages files = message_attached(message);

	FOR_EACH (file, files)
		weight += 2 * weight_of(*file); /* its line, and perhaps another with a link */
	FOR_EACH (argument, message->arguments)
		for (const char *at = argument->text; at && *at; at++)
			weight += strchr("&<>\"'\n", *at) ? ESCAPE_BYTES : 1;
	return weight;
}

size_t news_weight(struct messages news)
{
	size_t weight = 0;

	FOR_EACH (message, news)
		weight += weight_of(*message);
	return weight;
}

static bool is_talk(const struct message *message)
{
	return text_starts(message->id, "talk.");
}

size_t news_trim(struct arena *arena, struct messages *news, size_t room)
{
	size_t weight = news_weight(*news), count = news->count;

	for (int pass = 0; pass < 2 && weight > room; pass++) {
		struct messages kept = {0};

		FOR_EACH (message, *news) {
			bool is_last_left = !kept.count && message == news->items + news->count - 1;

			if (weight > room && !is_last_left && (pass || is_talk(*message)))
				weight -= weight_of(*message);
			else
				PUSH(arena, kept, *message);
		}
		*news = kept;
	}
	return count - news->count;
}

size_t news_part(struct messages news, size_t number, struct messages *part)
{
	size_t parts = 0;

	*part = (struct messages){0};
	for (size_t end = news.count, start; end > 0; end = start) {
		size_t weight = weight_of(news.items[start = end - 1]);

		while (start > 0 && (weight += weight_of(news.items[start - 1])) <= NEWS_ROOM)
			start--;
		if (++parts == number)
			*part = (struct messages){news.items + start, end - start};
	}
	return parts;
}
