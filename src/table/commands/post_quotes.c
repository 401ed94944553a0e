#include "table/commands/post_quotes.h"

#include <string.h>

#include "store/games/conversations.h"

#define POSTS_SEARCHED 100
/* Fewer could be in a post by chance. */
#define FEWEST_WORDS 3

/* Quoting wraps lines anew. */
static const char *unwrapped(struct arena *arena, const char *text)
{
	return strings_join(
		arena, text_words(arena, strings_join(arena, text_split(arena, text, '\n'), " ")),
		" ");
}

static struct strings posts_heard_by_all(const struct command_context *context, audience_t audience)
{
	struct post_rows posts = posts_load(context->transaction->db, context->table->row.id,
					    context->thread.conversation, audience,
					    (struct post_range){.limit = POSTS_SEARCHED});
	struct strings texts = {0};

	FOR_EACH (post, posts) {
		const struct argument *said = message_argument(post->message, "text");

		if (said && audience_within(audience, post->audience))
			PUSH(context->arena, texts, unwrapped(context->arena, said->text));
	}
	return texts;
}

/* The most of its last lines that one post holds, or NULL. */
static const char *part_posted(struct arena *arena, struct strings quote, struct strings posts)
{
	for (size_t first = 0; first < quote.count; first++) {
		const char *part =
			unwrapped(arena, strings_join(arena, strings_from(quote, first), " "));

		if (text_words(arena, part).count < FEWEST_WORDS)
			break;
		FOR_EACH (post, posts)
			if (strstr(*post, part))
				return part;
	}
	return NULL;
}

const char *post_with_quotes(const struct command_context *context, audience_t audience,
			     const char *text, const char *answered)
{
	if (!answered || audience_is_empty(audience))
		return text;

	struct arena *arena = context->arena;
	struct strings posts = posts_heard_by_all(context, audience), quote = {0};
	struct strings lines = text_split(arena, text, '\n'),
		       marked = text_split(arena, answered, '\n');
	size_t next = 0;

	FOR_EACH (each, marked) {
		if (**each == '>')
			PUSH(arena, quote, *each + 1);
		if (**each != '=')
			continue;

		const char *part = part_posted(arena, quote, posts);
		size_t at = next;

		quote = (struct strings){0};
		while (at < lines.count &&
		       !text_equal(text_trim(arena, lines.items[at]), *each + 1))
			at++;
		if (at == lines.count)
			continue;
		if (part)
			lines.items[at] = text_format(arena, "> %s\n%s", part, lines.items[at]);
		next = at + 1;
	}

	const char *whole = strings_join(arena, lines, "\n");

	return strlen(whole) > (size_t)context->transaction->service->limits.talk_bytes ? text
											: whole;
}
