#include "cli/proof/player_key.h"

#include <errno.h>
#include <glib.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/file_logged.h"
#include "base/log.h"
#include "proof/armour.h"

/* So that nobody takes the file's contents for the key to pin. */
#define PREFIX "turnpost-secret-key-"

const char *player_key_path(const struct arguments *arguments)
{
	const char *path = arguments_flag(arguments, "key");

	return path ? path
		    : text_format(arguments->arena, "%s/player.key",
				  arguments_service_dir(arguments));
}

bool player_key_read(struct arena *arena, const char *path, struct signing_key *key)
{
	struct buffer contents = {arena};

	if (!file_read(path, &contents)) {
		if (errno == ENOENT)
			log_error("there is no key in %s: run \"turnpost keygen\", or give --key",
				  path);
		else
			log_error("cannot read %s: %m", path);
		return false;
	}

	const char *line = text_trim(arena, buffer_text(&contents));
	unsigned char seed[KEY_SEED_SIZE];

	if (text_starts(line, PREFIX) && hex_read(line + strlen(PREFIX), seed, sizeof seed)) {
		*key = signing_key_grow(seed);
		return true;
	}
	log_error("%s is not a key that \"turnpost keygen\" made", path);
	return false;
}

bool player_key_create(struct arena *arena, const char *path)
{
	unsigned char seed[KEY_SEED_SIZE];

	randombytes_buf(seed, sizeof seed);

	const char *folder = arena_adopt(arena, g_path_get_dirname(path), g_free);
	const char *line = text_format(arena, PREFIX "%s\n", text_hex(arena, seed, sizeof seed));

	return access(path, F_OK) == 0 || (make_private_folder(folder) && save_private(path, line));
}
