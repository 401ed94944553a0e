#include "web/news.h"

#include <string.h>

/* Sets our words apart from the speaker's, which end the sentence. */
static void put_byline(struct arena *arena, json_t *item, const struct message *talk)
{
	const struct argument *said = message_argument(talk, "text");
	json_t *line = json_array_get(json_object_get(item, "lines"), 0);
	const char *whole = json_text_at(line, "text");

	if (!said || !said->text || !whole)
		return;

	const char *opening = text_slice(arena, said->text, strcspn(said->text, "\n"));

	if (!text_ends(whole, opening))
		return;
	put_text(item, "byline", text_slice(arena, whole, strlen(whole) - strlen(opening)));
	put_text(line, "text", opening);
}

void news_put(struct arena *arena, json_t *values, const json_t *news, const struct game_page *page)
{
	bool folds = json_flag_at(values, "folds_secrets");
	int whispers = 0;
	size_t index;
	json_t *passage;

	json_array_foreach (news, index, passage) {
		const char *id = page->letter->news.items[index]->id;
		bool is_private = page->private_news && page->private_news[index];
		json_t *item = put_item(values, folds && is_private ? "private_news" : "open_news");

		json_object_update(item, passage);
		put_flag(item, "is_talk", text_starts(id, "talk."));
		put_flag(item, "is_private", is_private);
		if (json_flag_at(item, "is_talk"))
			put_byline(arena, item, page->letter->news.items[index]);
		/* Any seat can get these, so their number tells no role. */
		if (text_equal(id, "talk.tell") || text_equal(id, "talk.master-tell"))
			whispers++;
	}
	if (whispers)
		json_object_set_new(values, "whispers", json_integer(whispers));
}
