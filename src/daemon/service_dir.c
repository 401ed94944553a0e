#include "daemon/service_dir.h"

#include <errno.h>
#include <glib.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "base/address.h"
#include "base/file.h"
#include "base/file_logged.h"
#include "base/log.h"
#include "daemon/installed_games.h"
#include "daemon/script_failures.h"
#include "render/template.h"
#include "store/db/cluster.h"
#include "store/db/schema.h"

bool service_dir_create(struct arena *arena, const char *folder, const struct facts *settings)
{
	const char *secret_path = text_format(arena, "%s/" SECRET_NAME, folder);
	struct secret secret;

	randombytes_buf(secret.bytes, SECRET_SIZE);

	const char *line = text_format(arena, "%s\n", text_hex(arena, secret.bytes, SECRET_SIZE));

	return make_private_folder(folder) &&
	       make_private_folder(text_format(arena, "%s/" GAMES_FOLDER, folder)) &&
	       (access(secret_path, F_OK) == 0 || save_private(secret_path, line)) &&
	       config_write(arena, text_format(arena, "%s/" CONFIG_NAME, folder), settings);
}

static bool read_secret(struct service_dir *service_dir)
{
	const char *path = text_format(service_dir->arena, "%s/" SECRET_NAME, service_dir->folder);
	struct buffer hex = {service_dir->arena};
	size_t size = 0;

	if (!file_read(path, &hex)) {
		if (errno == ENOENT)
			log_error("there is no service in %s: run \"turnpost init\" first",
				  service_dir->folder);
		else
			log_error("cannot read %s: %m", path);
		return false;
	}
	if (sodium_hex2bin(service_dir->service.secret.bytes, SECRET_SIZE, buffer_text(&hex),
			   hex.length, " \r\n", &size, NULL) == 0 &&
	    size == SECRET_SIZE) {
		service_dir->service.signing_key = server_key(&service_dir->service.secret);
		return true;
	}
	log_error("%s is damaged: restore it from a copy", path);
	return false;
}

static bool read_public_url(struct service_dir *service_dir)
{
	const char *configured = config_text(&service_dir->config, "web public_url");

	if (!configured)
		return true;
	if ((!text_starts(configured, "http://") && !text_starts(configured, "https://")) ||
	    strpbrk(configured, " \t?#")) {
		log_error("[web] public_url takes an address such as https://games.example.org");
		return false;
	}
	service_dir->service.public_url = text_slice(
		service_dir->arena, configured, strlen(configured) - text_ends(configured, "/"));
	return true;
}

static bool read_creators(struct service_dir *service_dir)
{
	struct arena *arena = service_dir->arena;
	char *list = text_lower(arena, config_text(&service_dir->config, "games creators"));
	struct strings entries = text_words(arena, g_strdelimit(list, ",;", ' '));

	FOR_EACH (entry, entries) {
		bool is_domain = **entry == '@';
		const char *address =
			address_read(arena, is_domain ? text_format(arena, "a%s", *entry) : *entry);

		if (address) {
			*entry = address + is_domain;
		} else if (!strings_contain(text_words(arena, "masters anyone nobody"), *entry)) {
			log_error(
				"[games] creators takes addresses, @domains, masters, anyone or nobody, not \"%s\"",
				*entry);
			return false;
		}
	}
	service_dir->service.creators = entries;
	return true;
}

static struct engines read_engines(const struct service_dir *service_dir)
{
	const struct config *config = &service_dir->config;
	struct arena *arena = service_dir->arena;
	struct engines engines = {
		.service_folder = arena_adopt(
			arena, g_canonicalize_filename(service_dir->folder, NULL), g_free),
		.limits = {config_number(config, "limits engine_time"),
			   config_number(config, "limits engine_memory_bytes"),
			   config_number(config, "limits engine_folder_bytes"),
			   config_number(config, "limits engine_output_bytes")},
		.check_seconds = config_number(config, "limits engine_check_time")};

	FOR_EACH (engine, config->engines)
		facts_add(
			arena, &engines.programs, engine->key,
			arena_adopt(arena,
				    g_canonicalize_filename(engine->value, engines.service_folder),
				    g_free));
	return engines;
}

bool service_dir_read(struct arena *arena, const char *folder, struct service_dir *service_dir)
{
	const struct config *config = &service_dir->config;

	*service_dir = (struct service_dir){arena, folder};
	if (!config_load(arena, text_format(arena, "%s/" CONFIG_NAME, folder),
			 &service_dir->config))
		return false;

	const char *templates = config_text(config, "templates folder");

	service_dir->service = (struct service){
		.limits = {.message_bytes = config_number(config, "limits message_bytes"),
			   .body_bytes = config_number(config, "limits body_bytes"),
			   .typed_lines = config_number(config, "limits typed_lines"),
			   .talk_bytes = config_number(config, "limits talk_bytes"),
			   .file_bytes = config_number(config, "limits file_bytes"),
			   .player_file_bytes = config_number(config, "limits player_file_bytes"),
			   .game_file_bytes = config_number(config, "limits game_file_bytes"),
			   .mailed_file_bytes = config_number(config, "limits mailed_file_bytes"),
			   .answers_per_hour = config_number(config, "limits answers_per_hour"),
			   .unverified_per_day = config_number(config, "limits unverified_per_day"),
			   .all_unverified_per_day =
				   config_number(config, "limits all_unverified_per_day")},
		.engines = read_engines(service_dir),
		.address = config_text(config, "mail address"),
		.trusted_host = config_text(config, "mail trusted_host"),
		.plus_addresses = config_is_on(config, "mail plus_addresses"),
		.poll_interval = config_text(config, "imap url")
					 ? config_number(config, "imap interval")
					 : 0,
	};
	if (templates)
		templates_override_from(*templates == '/'
						? templates
						: text_format(arena, "%s/%s", folder, templates));
	return read_secret(service_dir) && read_public_url(service_dir) &&
	       read_creators(service_dir);
}

static void disconnect(void *connected)
{
	struct service_dir *service_dir = connected;

	script_failures_report(&service_dir->service);
	pool_free(service_dir->service.pool);
	cluster_leave(service_dir->cluster);
}

bool service_dir_reach_database(struct service_dir *service_dir)
{
	const char *url = config_text(&service_dir->config, "database url");

	if (!url) {
		service_dir->cluster =
			cluster_join(service_dir->folder,
				     config_text(&service_dir->config, "database programs"));
		if (!service_dir->cluster)
			return false;
		url = cluster_url(service_dir->cluster);
	}
	service_dir->service.pool =
		pool_new(url, service_dir->cluster ? cluster_revive : NULL, service_dir->cluster);
	/* The struct itself may be gone by the time the arena is freed. */
	arena_adopt(service_dir->arena,
		    arena_copy(service_dir->arena, service_dir, sizeof *service_dir), disconnect);
	return true;
}

bool service_dir_connect(struct service_dir *service_dir)
{
	return service_dir_reach_database(service_dir) &&
	       schema_prepare(service_dir->service.pool,
			      secret_fingerprint(service_dir->arena, &service_dir->service.secret));
}

struct service_dir *service_dir_open(struct arena *arena, const char *folder)
{
	struct service_dir *service_dir = NEW(arena, struct service_dir);

	return service_dir_read(arena, folder, service_dir) && service_dir_connect(service_dir)
		       ? service_dir
		       : NULL;
}
