#include "table/talk/repeated_posts.h"

#include <string.h>

#include "store/games/conversations.h"
#include "table/core/keys.h"

#define POSTS_SEARCHED 200
#define OWN_POSTS_COMPARED 6
#define MOST_COPIES 3

/* A responder may put a date or a ticket's number in each of its replies, and quote another post.
 */
static const char *constant_words(struct arena *arena, const char *text)
{
	struct strings lines = text_split(arena, text, '\n'), kept = {0};

	FOR_EACH (line, lines) {
		struct strings words = text_words(arena, **line == '>' ? "" : *line);

		FOR_EACH (word, words)
			if (!strpbrk(*word, "0123456789"))
				PUSH(arena, kept, *word);
	}
	return strings_join(arena, kept, " ");
}

const struct message *post_seems_automatic(const struct table *table, const struct member *writer,
					   const char *conversation, audience_t audience,
					   const char *text)
{
	struct arena *arena = table->arena;
	const struct transaction *transaction = table->transaction;
	struct post_rows own =
		posts_of_speaker(transaction->db, table->row.id, conversation, audience, writer->id,
				 transaction->now - DAY, POSTS_SEARCHED);
	const char *wording =
		text ? constant_words(arena, keys_scrub(arena, &transaction->service->secret, text))
		     : NULL;
	int64_t copies = 0, this_hour = 0;

	for (size_t i = 0; i < own.count; i++) {
		const struct argument *said = message_argument(own.items[i].message, "text");

		this_hour += own.items[i].at > transaction->now - HOUR;
		copies += i + OWN_POSTS_COMPARED >= own.count && said &&
			  text_equal(constant_words(arena, said->text), wording);
	}
	if (copies >= MOST_COPIES)
		return MESSAGE(arena, "held.repeated");
	return this_hour >= transaction->service->limits.answers_per_hour
		       ? MESSAGE(arena, "held.too-many")
		       : NULL;
}
