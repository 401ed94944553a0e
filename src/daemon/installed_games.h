/* The scripts in the service's games/ folder. A process has one such folder. */
#ifndef TURNPOST_DAEMON_INSTALLED_GAMES_H
#define TURNPOST_DAEMON_INSTALLED_GAMES_H

#include "games/api/game.h"

#define GAMES_FOLDER "games"

struct installed_game {
	const char *path;
	const char *id;          /* NULL for what is no script at all */
	const struct game *game; /* NULL if it cannot be played, and then this says why: */
	const struct message *wrong;
};

NAMED_LIST(installed_games, struct installed_game);

/* Has the registry list this service's games, once it is first asked. Call it before any thread. */
void installed_games_use(const char *service_folder);
/* The same for just one script, which may stand in for a built-in script. */
void installed_games_use_only(const char *path);

/* Reads and loads them, in the order of their names. */
struct installed_games installed_games_read(struct arena *arena);

/* For a backup: each file's text, by its path within the folder. Logs any that it cannot read. */
struct facts installed_games_texts(struct arena *arena);

/* Lists them anew if any file has changed, and logs what has. For one thread to call. */
void installed_games_follow(void);

/* As game_unknown, but says what is wrong with an installed script of that name. */
const struct message *installed_game_unknown(struct arena *arena, const char *id);

#endif
