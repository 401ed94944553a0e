#include "web/chat/conversation_list.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "table/core/settings.h"
#include "web/http/layout.h"

enum group {
	GROUP_SHOWN,
	GROUP_SECRET,    /* to have it is to have a role */
	GROUP_OVERHEARD, /* by a game master who sees secrets */
};

struct listener listener_of(const struct table *table, const struct member *member)
{
	return (struct listener){table->row.id, member->id, table_hearing(table, member),
				 member->role == ROLE_WATCHER ? member->came_after_event : 0};
}

const char *url_argument(struct arena *arena, const char *name)
{
	return arena_adopt(arena, g_uri_escape_string(name, NULL, FALSE), g_free);
}

/* Every seat then has the fold, so that a glance does not tell who has a team. */
static bool folds_channels(const struct table *table, const struct member *member)
{
	return member->seat && table->row.stage == STAGE_RUNNING &&
	       (table->game->views->team || table->game->views->talk_channels ||
		table_offers(table, ALLIANCES_SETTING));
}

static enum group group_of(const struct table *table, const struct member *member,
			   const struct conversation *conversation)
{
	if (conversation->kind == CONVERSATION_CHANNEL && folds_channels(table, member) &&
	    !text_equal(conversation->name, conversation_open_name(table, member)))
		return GROUP_SECRET;
	if (member->role == ROLE_MASTER && (conversation->kind == CONVERSATION_PRIVATE ||
					    conversation->kind == CONVERSATION_UNSIGNED_IN ||
					    conversation->kind == CONVERSATION_UNSIGNED_OUT))
		return GROUP_OVERHEARD;
	return GROUP_SHOWN;
}

static struct progress_list progress_of(const struct table *table, const struct member *member)
{
	struct listener listener = listener_of(table, member);

	return reading_progress(table->transaction->db, &listener);
}

static struct progress progress_in(struct progress_list list, const char *name)
{
	FOR_EACH (progress, list)
		if (text_equal(progress->conversation, name))
			return *progress;
	return (struct progress){name};
}

static int64_t sum_unread(const struct table *table, const struct member *member,
			  struct conversations all, struct progress_list progress)
{
	int64_t unread = 0;

	FOR_EACH (each, all)
		if (group_of(table, member, each) == GROUP_SHOWN)
			unread += progress_in(progress, each->name).unread;
	return unread;
}

int64_t unread_at_a_glance(const struct table *table, const struct member *member)
{
	return sum_unread(table, member, conversations_of(table, member),
			  progress_of(table, member));
}

/* By kind, and then the one with the newest post first. */
static int compare(const void *first, const void *second)
{
	const struct conversation *one = first, *other = second;

	if (one->kind != other->kind)
		return (int)one->kind - (int)other->kind;
	if (one->last_post != other->last_post)
		return one->last_post > other->last_post ? -1 : 1;
	return strverscmp(one->name, other->name);
}

static struct conversations with_open(const struct table *table, const struct member *member,
				      const struct conversation *open)
{
	struct conversations all = conversations_of(table, member);
	bool is_listed = false;

	FOR_EACH (each, all)
		is_listed |= text_equal(each->name, open->name);
	if (!is_listed)
		PUSH(table->arena, all, *open);
	qsort(all.items, all.count, sizeof *all.items, compare);
	return all;
}

struct progress conversation_list_put(json_t *values, const struct table *table,
				      const struct member *member, const struct conversation *open,
				      const struct reader *reader)
{
	static const char *const groups[] = {[GROUP_SHOWN] = "shown",
					     [GROUP_SECRET] = "secret",
					     [GROUP_OVERHEARD] = "overheard"};
	struct arena *arena = table->arena;
	struct conversations all = with_open(table, member, open);
	struct progress_list progress = progress_of(table, member);
	struct progress here = progress_in(progress, open->name);
	int64_t unread = sum_unread(table, member, all, progress);

	FOR_EACH (each, all) {
		const char *group = groups[group_of(table, member, each)];
		struct progress own = progress_in(progress, each->name);
		bool is_open = text_equal(each->name, open->name);
		json_t *item = put_item(values, group);

		put_text(item, "argument", url_argument(arena, each->name));
		put_text(item, "label", message_words(arena, each->title, reader));
		put_count(item, "unread", own.unread);
		put_flag(item, "is_open", is_open);
		put_flag(values, text_format(arena, "has_%s", group), true);
		if (is_open)
			put_flag(values, text_format(arena, "opens_%s", group), true);
	}
	put_flag(values, "folds_channels", folds_channels(table, member));
	put_count(values, "all_unread", unread);
	put_count(values, "unread_elsewhere",
		  unread - (json_flag_at(values, "opens_shown") ? here.unread : 0));
	return here;
}
