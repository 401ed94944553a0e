#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/log.h"
#include "cli/demo/demo_game.h"
#include "cli/demo/mail_client.h"
#include "cli/subcommands.h"
#include "daemon/daemon.h"
#include "daemon/installed_games.h"
#include "daemon/site.h"
#include "games/registry.h"
#include "model/script_files.h"
#include "web/http/cookies.h"

#define LOOPBACK "127.0.0.1"

static const struct flag flags[] = {
	{"port", "N", "listen on this port; without it, on 8080 or else any that is free"},
	{"dir", "DIR", "keep the game in this folder, and resume it; without it, nothing is kept"},
	{0},
};

static void remove_folder(void *folder)
{
	if (!file_remove_tree(folder))
		log_error("cannot remove %s: %m", (const char *)folder);
}

/* $TURNPOST_DIR is passed over: it names a real service. Returns NULL after logging why not. */
static const char *choose_folder(const struct arguments *arguments)
{
	const char *named = arguments_flag(arguments, "dir");
	char *folder = text_format(arguments->arena, "%s/turnpost-demo-XXXXXX", g_get_tmp_dir());

	if (named)
		return named;
	/* The arena releases the latest first, so the database has stopped by then. */
	if (mkdtemp(folder))
		return arena_adopt(arguments->arena, folder, remove_folder);
	log_error("cannot make a folder in %s: %m", g_get_tmp_dir());
	return NULL;
}

/* A list of what to keep, so that no setting added later can make a demo reach outside. */
static void keep_to_this_machine(struct service_dir *service_dir)
{
	const char *programs = facts_get(&service_dir->config.values, "database programs");
	struct service *service = &service_dir->service;

	service_dir->config.values = (struct facts){0};
	if (programs)
		facts_add(service_dir->arena, &service_dir->config.values, "database programs",
			  programs);
	service->address = DEMO_MAILBOX;
	service->trusted_host = NULL;
	service->poll_interval = 0;
	service->creators = text_words(service_dir->arena, DEMO_MAILBOX);
	service->limits.answers_per_hour = INT32_MAX;
}

/* A port of -1 asks for the usual one, or else any. Returns -1 after logging why not. */
static int listen_on_loopback(const struct service_dir *service_dir, int port)
{
	int listener = server_listen(
		LOOPBACK, port < 0 ? (int)config_number(&service_dir->config, "web port") : port);

	if (listener < 0 && port < 0)
		listener = server_listen(LOOPBACK, 0);
	if (listener < 0)
		log_error("cannot listen on port %d: %m", port < 0 ? 0 : port);
	return listener;
}

static bool run_until_stopped(struct service_dir *service_dir, struct daemon *daemon,
			      const struct game *game, int port)
{
	struct arena *arena = service_dir->arena;
	struct demo_context context = {service_dir, game};
	struct demo demo = {
		.cookie = random_token(arena), .start_game = demo_start_game, .context = &context};
	int listener = listen_on_loopback(service_dir, port);

	if (listener < 0)
		return false;
	service_dir->service.public_url = server_url(arena, LOOPBACK, server_port(listener));
	mail_client_open(&demo);

	const char *name = service_dir_connect(service_dir) && demo_enrol(service_dir, &demo) &&
					   demo_install_engine(service_dir)
				   ? demo_resume_game(&demo, arena)
				   : NULL;
	struct server *server =
		name && daemon_start(daemon) ? site_start(service_dir, &demo, listener) : NULL;

	if (!server)
		return false;
	printf("Your game is ready. Open this in a browser, and press Ctrl-C here to stop:\n"
	       "%s/games/%s\n",
	       service_dir->service.public_url, name);
	fflush(stdout);
	daemon_wait(daemon);
	server_stop(server);
	return true;
}

/* Returns NULL, with the reason, if there is none. */
static const struct game *game_asked_for(const struct arguments *arguments,
					 const struct message **wrong)
{
	struct arena *arena = arguments->arena;
	const char *word =
		arguments->words.count ? arguments->words.items[0] : games_listed()[0]->id;

	if (names_script_files(word)) {
		installed_games_use_only(word);

		const struct installed_game *script = installed_games_read(arena).items;

		*wrong = script->wrong;
		return script->game;
	}

	const struct game *game = game_find(text_lower(arena, word));

	*wrong = game ? NULL : installed_game_unknown(arena, word);
	return game;
}

static int run(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	const struct message *wrong;
	const struct game *game = game_asked_for(arguments, &wrong);
	struct service_dir *service_dir = NEW(arena, struct service_dir);
	int64_t port = -1;

	if (!game)
		return fail_with(arena, wrong);
	if (!arguments_number(arguments, "port", 0, UINT16_MAX, &port))
		return EXIT_USAGE;

	/* From here on a signal waits for daemon_wait, so that we always clear up. */
	struct daemon *daemon = daemon_new(service_dir);
	const char *folder = choose_folder(arguments);
	bool ran = folder && service_dir_create(arena, folder, &(struct facts){0}) &&
		   service_dir_read(arena, folder, service_dir);

	if (ran) {
		keep_to_this_machine(service_dir);
		ran = run_until_stopped(service_dir, daemon, game, (int)port);
	}
	daemon_stop(daemon);
	return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand demo_subcommand = {
	.name = "demo",
	.usage = "[GAME|FILE] [--port N]",
	.summary = "play against bots in a browser, at once and on this machine only",
	.flags = flags,
	.max_words = 1,
	.run = run,
};
