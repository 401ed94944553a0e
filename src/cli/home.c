#include "cli/home.h"

#include <errno.h>
#include <glib.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "cli/files.h"
#include "render/template.h"
#include "store/cluster.h"
#include "store/schema.h"

const char *home_folder(const struct arguments *arguments)
{
	const char *folder = arguments_flag(arguments, "dir");

	if (!folder)
		folder = getenv("TURNPOST_DIR");
	if (folder && *folder)
		return folder;
	return text_format(arguments->arena, "%s/turnpost", g_get_user_data_dir());
}

bool home_create(struct arena *arena, const char *folder, const struct facts *settings)
{
	const char *secret_path = text_format(arena, "%s/" SECRET_NAME, folder);
	struct secret secret;

	randombytes_buf(secret.bytes, SECRET_SIZE);

	const char *line = text_format(arena, "%s\n", text_hex(arena, secret.bytes, SECRET_SIZE));

	return make_private_folder(folder) &&
	       (access(secret_path, F_OK) == 0 || save_private(secret_path, line)) &&
	       config_write(arena, text_format(arena, "%s/" CONFIG_NAME, folder), settings);
}

static bool read_secret(struct home *home)
{
	const char *path = text_format(home->arena, "%s/" SECRET_NAME, home->folder);
	struct buffer hex = {home->arena};
	size_t size = 0;

	if (!file_read(path, &hex)) {
		if (errno == ENOENT)
			log_error("there is no service in %s: run \"turnpost init\" first",
				  home->folder);
		else
			log_error("cannot read %s: %m", path);
		return false;
	}
	if (sodium_hex2bin(home->service.secret.bytes, SECRET_SIZE, buffer_text(&hex), hex.length,
			   " \r\n", &size, NULL) == 0 &&
	    size == SECRET_SIZE) {
		home->service.signing_key = server_key(&home->service.secret);
		return true;
	}
	log_error("%s is damaged: restore it from a copy", path);
	return false;
}

static bool read_public_url(struct home *home)
{
	const char *configured = config_text(&home->config, "web public_url");

	if (!configured)
		return true;
	if ((!text_starts(configured, "http://") && !text_starts(configured, "https://")) ||
	    strpbrk(configured, " \t?#")) {
		log_error("[web] public_url takes an address such as https://games.example.org");
		return false;
	}
	home->service.public_url = text_slice(home->arena, configured,
					      strlen(configured) - text_ends(configured, "/"));
	return true;
}

bool home_read(struct arena *arena, const char *folder, struct home *home)
{
	const struct config *config = &home->config;

	*home = (struct home){arena, folder};
	if (!config_load(arena, text_format(arena, "%s/" CONFIG_NAME, folder), &home->config))
		return false;

	char *creators = text_lower(arena, config_text(config, "games creators"));
	const char *templates = config_text(config, "templates folder");

	home->service = (struct service){
		.limits = {.message_bytes = config_number(config, "limits message_bytes"),
			   .body_bytes = config_number(config, "limits body_bytes"),
			   .typed_lines = config_number(config, "limits typed_lines"),
			   .talk_bytes = config_number(config, "limits talk_bytes"),
			   .answers_per_hour = config_number(config, "limits answers_per_hour"),
			   .unverified_per_day = config_number(config, "limits unverified_per_day"),
			   .all_unverified_per_day =
				   config_number(config, "limits all_unverified_per_day")},
		.address = config_text(config, "mail address"),
		.trusted_host = config_text(config, "mail trusted_host"),
		.creators = text_words(arena, g_strdelimit(creators, ",", ' ')),
		.plus_addresses = config_is_on(config, "mail plus_addresses"),
		.poll_interval = config_text(config, "imap url")
					 ? config_number(config, "imap interval")
					 : 0,
	};
	if (templates)
		templates_override_from(*templates == '/'
						? templates
						: text_format(arena, "%s/%s", folder, templates));
	return read_secret(home) && read_public_url(home);
}

static void disconnect(void *connected)
{
	struct home *home = connected;

	pool_free(home->service.pool);
	cluster_leave(home->cluster);
}

bool home_reach_database(struct home *home)
{
	const char *url = config_text(&home->config, "database url");

	if (!url) {
		home->cluster =
			cluster_join(home->folder, config_text(&home->config, "database programs"));
		if (!home->cluster)
			return false;
		url = cluster_url(home->cluster);
	}
	home->service.pool = pool_new(url, home->cluster ? cluster_revive : NULL, home->cluster);
	/* The home itself may be gone by the time the arena is freed. */
	arena_adopt(home->arena, arena_copy(home->arena, home, sizeof *home), disconnect);
	return true;
}

bool home_connect(struct home *home)
{
	return home_reach_database(home) &&
	       schema_prepare(home->service.pool,
			      secret_fingerprint(home->arena, &home->service.secret));
}

struct home *home_open(struct arena *arena, const char *folder)
{
	struct home *home = NEW(arena, struct home);

	return home_read(arena, folder, home) && home_connect(home) ? home : NULL;
}
