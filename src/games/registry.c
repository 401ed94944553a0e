#include "games/registry.h"

#include <pthread.h>

#include "games/campaign/campaign.h"
#include "games/collective/collective.h"
#include "games/lastjump/lastjump.h"
#include "games/lua/rulebook.h"
#include "games/lua/scripts.h"
#include "games/mafia/mafia.h"
#include "games/neutronium/neutronium.h"
#include "games/vorcept/vorcept.h"
#include "i18n/rulebook.h"

static const struct game *const compiled[] = {
	&lastjump, &vorcept, &pit, &collective, &mafia, &neutronium, &campaign,
};
static const char *const shipped_scripts[] = {"diplomacy"};
static const struct game *built_in[COUNT_OF(compiled) + COUNT_OF(shipped_scripts) + 1];

static void (*look_for_installed)(void);
static const struct game *const *_Atomic listed;

static void list_built_in(void)
{
	struct arena *arena = arena_new();
	size_t count = 0;

	for (size_t i = 0; i < COUNT_OF(compiled); i++)
		built_in[count++] = compiled[i];
	for (size_t i = 0; i < COUNT_OF(shipped_scripts); i++) {
		const char *id = shipped_scripts[i];
		const char *text =
			script_text_of_assets(arena, id, text_format(arena, "src/games/%s/", id));
		const struct message *wrong;

		built_in[count] = script_load(arena, text, &wrong);
		count += !wrong;
	}
	arena_free(arena);
}

static const struct game *const *games_built_in(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, list_built_in);
	return built_in;
}

static const struct game *find_among(const struct game *const *games, size_t most, const char *id)
{
	for (size_t i = 0; i < most && games[i]; i++)
		if (text_equal(games[i]->id, id))
			return games[i];
	return NULL;
}

void games_install(struct games installed)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static struct arena *lasting;
	struct games all = {0};

	pthread_mutex_lock(&lock);
	lasting = lasting ? lasting : arena_new();
	for (const struct game *const *game = games_built_in(); *game; game++)
		if (!find_among(installed.items, installed.count, (*game)->id))
			PUSH(lasting, all, *game);
	FOR_EACH (game, installed)
		PUSH(lasting, all, *game);
	PUSH(lasting, all, NULL);
	listed = all.items;
	pthread_mutex_unlock(&lock);
}

void games_install_when_needed(void (*look)(void))
{
	look_for_installed = look;
}

const struct game *const *games_listed(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	if (look_for_installed)
		pthread_once(&once, look_for_installed);
	return listed ? listed : games_built_in();
}

/* Most commands deal with one game in C, and then load no script. */
const struct game *game_find(const char *id)
{
	const struct game *game = find_among(compiled, COUNT_OF(compiled), id);

	return game ? game : find_among(games_listed(), SIZE_MAX, id);
}

const struct game *game_built_in(const char *id)
{
	const struct game *game = find_among(compiled, COUNT_OF(compiled), id);

	return game ? game : find_among(games_built_in(), SIZE_MAX, id);
}

const struct message *game_unknown(struct arena *arena, const char *id)
{
	struct strings known = {0};

	for (const struct game *const *game = games_listed(); *game; game++)
		PUSH(arena, known, (*game)->id);
	return MESSAGE(arena, "game.unknown", ARG_TEXT("id", id),
		       ARG_TEXT("known", strings_join(arena, known, ", ")));
}

const char *game_edition(const struct game *game)
{
	return game->script ? options_find(game->options, SCRIPT_OPTION)->fallback : NULL;
}

const struct game_views *letter_views(const struct letter *letter)
{
	const char *hash = facts_get(&letter->game.options, SCRIPT_OPTION);
	const struct game *game = hash ? script_find(hash) : NULL;

	if (!game && letter->game.kind && !(hash && letter->game.view.count))
		game = game_find(letter->game.kind);
	return game && game_has_version(game, letter->game.rules_version) ? game->views : NULL;
}

const char *game_rulebook(struct arena *arena, const struct game *game)
{
	const struct game *own = game->script ? game_built_in(game->id) : game;
	const struct asset *shipped = own && !own->script == !game->script && !game->rulebook
					      ? rulebook_find(arena, game->id)
					      : NULL;

	if (shipped)
		return shipped->bytes;
	return game->script ? script_rulebook(arena, game) : NULL;
}

const char *game_rulebook_path(struct arena *arena, const char *id, const struct facts *options)
{
	const char *hash = facts_get(options, SCRIPT_OPTION);

	return hash ? text_format(arena, "%s?edition=%s", id, hash) : id;
}
