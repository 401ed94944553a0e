/*
 * Games in Lua; doc/developers/lua-games.md has what a script declares. All of a script's files
 * make one *text*, and each text is an *edition*: a `struct game` of its own, whose SCRIPT_OPTION
 * is the text's hash. So whatever keeps a game's options also says which edition it is played
 * under.
 */
#ifndef TURNPOST_GAMES_LUA_SCRIPTS_H
#define TURNPOST_GAMES_LUA_SCRIPTS_H

#include "games/api/game.h"

#define SCRIPT_MOST_BYTES ((size_t)1 << 20)
#define SCRIPT_MAIN_FILE "game.lua"

/* `files` has each file's UTF-8 by its name. The main one is game.lua, or else ID.lua. */
const char *script_text(struct arena *arena, const char *id, struct facts files);
/* The text of the script whose files are the assets in this folder. */
const char *script_text_of_assets(struct arena *arena, const char *id, const char *folder);

/* Its SHA-256, in hex. */
const char *script_hash(struct arena *arena, const char *text);

/*
 * Loads an edition for the life of the process, unless it is loaded already. Returns NULL, with the
 * reason, if the script is at fault.
 */
MUST_CHECK const struct game *script_load(struct arena *arena, const char *text,
					  const struct message **wrong);
/* Returns NULL unless the edition with this hash has been loaded. */
const struct game *script_find(const char *hash);
/* Gives each of a game's calls its whole time again; see sandbox/overruns.h. */
void script_forget_overruns(const struct game *game, const char *uid);
/* Nothing may use it or its states afterwards. */
void script_unload(const struct game *game);

#endif
