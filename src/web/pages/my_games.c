/* The front page. */
#include "games/registry.h"
#include "i18n/format.h"
#include "table/core/editions.h"
#include "web/chat/conversation_list.h"
#include "web/oversight/needs.h"
#include "web/pages/handlers.h"
#include "web/pages/membership.h"

/* Finished games pile up, so they are not opened. */
static void put_news(const struct exchange *exchange, json_t *item, const struct game_entry *entry)
{
	const struct table *table = entry->stage == STAGE_OVER
					    ? NULL
					    : table_peek(exchange->transaction, entry->game_id);
	const struct member *member = table ? table_member(table, entry->member_id) : NULL;

	if (member && !table->fault && !table->row.awaits_review)
		put_count(item, "unread", unread_at_a_glance(table, member));
	if (member && member->role == ROLE_MASTER)
		needs_put(item, table, member);
}

static json_t *entry_values(struct exchange *exchange, const struct game_entry *entry)
{
	static const char *const roles[] = {[ROLE_PLAYER] = "web.games.player",
					    [ROLE_MASTER] = "web.games.master",
					    [ROLE_WATCHER] = "web.games.watcher"};
	static const char *const stages[] = {[STAGE_LOBBY] = "web.games.lobby",
					     [STAGE_RUNNING] = "web.games.running",
					     [STAGE_OVER] = "web.games.over"};
	struct arena *arena = exchange->arena;
	const struct game *game = entry->script
					  ? edition_recall(exchange->transaction->db, entry->script)
					  : game_find(entry->kind);
	struct reader reader = {exchange->person->zone};
	bool has_no_clock = entry->stage == STAGE_RUNNING && !entry->deadline;
	const char *why_not = entry->is_paused ? "web.games.paused" : "web.games.untimed";
	const struct message *stage = MESSAGE(arena, has_no_clock ? why_not : stages[entry->stage],
					      ARG_TIME("deadline", entry->deadline));
	json_t *item = json_in(arena, json_object());

	put_text(item, "name", entry->name);
	put_flag(item, "runs", entry->role == ROLE_MASTER);
	put_text(item, "as", entry->role == ROLE_PLAYER ? NULL : part_word(entry->role));
	put_words(arena, item, "title", game ? MESSAGE(arena, game->title) : NULL);
	put_words(arena, item, "role", MESSAGE(arena, roles[entry->role]));
	put_text(item, "stage", message_words(arena, stage, &reader));
	put_news(exchange, item, entry);
	put_flag(item, "awaited", entry->awaited);
	if (entry->awaited && entry->deadline)
		json_object_set_new(item, "due", json_integer((json_int_t)entry->deadline));
	return item;
}

enum group {
	GROUP_NEEDY,
	GROUP_AWAITED,
	GROUP_GOING,
	GROUP_OVER,
	GROUP_COUNT,
};

static enum group group_of(const struct game_entry *entry, const json_t *item)
{
	if (json_flag_at(item, "has_needs"))
		return GROUP_NEEDY;
	if (entry->awaited)
		return GROUP_AWAITED;
	return entry->stage == STAGE_OVER ? GROUP_OVER : GROUP_GOING;
}

static void put_groups(struct exchange *exchange, json_t *values, struct game_entries entries)
{
	static const char *const headings[] = {[GROUP_NEEDY] = "web.games.group.needy",
					       [GROUP_AWAITED] = "web.games.group.awaited",
					       [GROUP_GOING] = "web.games.group.going",
					       [GROUP_OVER] = "web.games.group.over"};
	struct arena *arena = exchange->arena;
	json_t *lists[GROUP_COUNT];

	for (int i = 0; i < GROUP_COUNT; i++)
		lists[i] = json_in(arena, json_array());
	FOR_EACH (entry, entries) {
		json_t *item = entry_values(exchange, entry);

		json_array_append(lists[group_of(entry, item)], item);
	}
	for (int i = 0; i < GROUP_COUNT; i++) {
		if (!json_array_size(lists[i]))
			continue;

		json_t *group = put_item(values, "groups");

		put_words(arena, group, "heading", MESSAGE(arena, headings[i]));
		put_flag(group, "is_folded", i == GROUP_OVER);
		json_object_set(group, "games", lists[i]);
	}
}

struct response show_my_games(struct exchange *exchange)
{
	struct game_entries entries =
		games_of_person(exchange->transaction->db, exchange->person->id);
	json_t *values = page_values(exchange->arena, MESSAGE(exchange->arena, "web.games.title"));

	put_groups(exchange, values, entries);
	invitations_put(exchange, values);
	return respond_page(exchange, MHD_HTTP_OK, "web/games.html", values);
}

struct response start_demo_game(struct exchange *exchange)
{
	const struct demo *demo = exchange->site->demo;

	exchange_end_transaction(exchange);

	const char *name = demo->start_game(demo, exchange->arena);

	return name ? respond_redirect(exchange, text_format(exchange->arena, "/games/%s", name))
		    : respond_unavailable(exchange);
}
