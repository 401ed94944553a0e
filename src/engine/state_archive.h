/* An engine's state/ as one compressed tar file, made and unpacked a little at a time. */
#ifndef TURNPOST_ENGINE_STATE_ARCHIVE_H
#define TURNPOST_ENGINE_STATE_ARCHIVE_H

#include <stdio.h>

#include "i18n/message.h"

#define STATE_FOLDER "state"

/* An empty file with no name, which goes when the arena does. NULL with the cause in errno. */
FILE *state_archive_new(struct arena *arena, const char *service_folder);

/* Each returns NULL, or what went wrong. Only plain files and folders can be kept. */
const struct message *state_pack(struct arena *arena, const char *turn_folder, FILE *archive);
/* An empty archive gives an empty state/. */
const struct message *state_unpack(struct arena *arena, FILE *archive, const char *turn_folder);

#endif
