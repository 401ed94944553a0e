/* A backup's header before the tables, and its checksum after. See doc/operators/backup.md. */
#ifndef TURNPOST_CLI_BACKUP_BACKUP_FILE_H
#define TURNPOST_CLI_BACKUP_BACKUP_FILE_H

#include <stdio.h>

#include "i18n/time_text.h"
#include "model/facts.h"

struct backup_header {
	int64_t schema;
	int64_t made_at;
	const char *secret;                /* hex */
	const char *config;                /* the file's text */
	struct strings passwords_left_out; /* by section */
	struct facts games; /* each installed script's text, by its path within games/ */
};

void backup_header_write(struct arena *arena, const struct backup_header *header, FILE *out);

/* Appends the checksum of all that the stream holds. On failure the cause is in errno. */
MUST_CHECK bool backup_seal(struct arena *arena, FILE *file);

/*
 * Checks the whole file, reads its header, and returns a stream at the tables, which the arena
 * closes. Returns NULL after logging what is wrong.
 */
FILE *backup_open(struct arena *arena, const char *path, struct backup_header *header);

#endif
