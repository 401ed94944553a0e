/* Reads a game in Lua from the disk: a file NAME.lua, or the Lua files in a folder NAME. */
#ifndef TURNPOST_MODEL_SCRIPT_FILES_H
#define TURNPOST_MODEL_SCRIPT_FILES_H

#include "model/facts.h"

/* Such a file has types for an editor, and is no part of any game. */
#define ANNOTATIONS_ENDING ".d.lua"

/* Whether a word that stands for a game is a path, and not a game's id. */
bool names_script_files(const char *word);

/* Gives the game's id, and each file's text by its name. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *script_files_read(struct arena *arena, const char *path,
						   const char **id, struct facts *files);

#endif
