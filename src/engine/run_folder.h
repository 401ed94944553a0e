/* The folder that one run of an engine works in. It lies in the service's own, which is private. */
#ifndef TURNPOST_ENGINE_RUN_FOLDER_H
#define TURNPOST_ENGINE_RUN_FOLDER_H

#include "files/attachment.h"

/* Makes an empty one, which goes when the arena does. Returns NULL with the cause in errno. */
const char *run_folder_make(struct arena *arena, const char *service_folder);

/* Writes a new file, and any folders above it. A path that ends in a slash makes only those. */
MUST_CHECK bool run_folder_add(struct arena *arena, const char *folder, const char *path,
			       const struct attachment *file);

/* Removes those whose process has died. */
void run_folders_sweep(const char *service_folder);

/* Whether it takes no more than this much of the disk, and is not absurdly deep. */
bool run_folder_fits(const char *folder, int64_t bytes);

#endif
