#include "daemon/config.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/address.h"
#include "base/file_logged.h"
#include "base/log.h"
#include "i18n/time_text.h"
#include "i18n/typed_time.h"

#define ENGINE_VARIABLE "TURNPOST_ENGINES_"

static const struct config_key *find_key(const char *name)
{
	for (const struct config_key *key = config_keys; key->name; key++)
		if (text_equal(key->name, name))
			return key;
	return NULL;
}

static const char *section_of(struct arena *arena, const char *name)
{
	return text_slice(arena, name, strcspn(name, " "));
}

static const char *key_of(const char *name)
{
	return strchr(name, ' ') + 1;
}

static bool read_networks(struct arena *arena, const char *text, struct networks *networks)
{
	struct strings words = text_words(arena, g_strdelimit(text_copy(arena, text), ",", ' '));
	struct network network;

	FOR_EACH (word, words) {
		if (!network_read(arena, *word, &network))
			return false;
		PUSH(arena, *networks, network);
	}
	return true;
}

/* Returns NULL, or what the key takes. */
static const char *check_value(struct arena *arena, const struct config_key *key,
			       const char **value)
{
	int64_t number;

	switch (key->kind) {
	case CONFIG_TEXT:
		return strpbrk(*value, "\r\n") ? "one line" : NULL;
	case CONFIG_NUMBER:
		if (text_number(*value, key->min, key->max, &number))
			return NULL;
		return text_format(arena, "a whole number from %" PRId64 " to %" PRId64, key->min,
				   key->max);
	case CONFIG_DURATION:
		if (duration_read(*value, &number) && number >= key->min && number <= key->max)
			return NULL;
		return text_format(arena, "a duration from %s to %s",
				   duration_write(arena, key->min),
				   duration_write(arena, key->max));
	case CONFIG_SWITCH:
		*value = text_lower(arena, *value);
		return text_equal(*value, "on") || text_equal(*value, "off") ? NULL : "on or off";
	case CONFIG_NETWORKS:
		return read_networks(arena, *value, &(struct networks){0})
			       ? NULL
			       : "IP addresses, or networks such as 10.0.0.0/8";
	case CONFIG_ADDRESS:
		break;
	}
	*value = address_read(arena, *value);
	return *value ? NULL : "a mail address";
}

static const char *without_quotes(struct arena *arena, const char *value)
{
	size_t length = strlen(value);

	if (length >= 2 && strchr("\"'", *value) && value[length - 1] == *value)
		return text_slice(arena, value + 1, length - 2);
	return value;
}

static bool take_engine(struct config *config, const char *where, const char *name,
			const char *path)
{
	if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_")]) {
		log_error("%s: an engine's name takes only letters, digits, - and _", where);
		return false;
	}
	if (*path)
		facts_set(config->arena, &config->engines, name, path);
	else
		facts_unset(&config->engines, name);
	return true;
}

/* An empty value stands for none, so that the environment can take a key back. */
static bool take_value(struct config *config, const char *where, const char *name,
		       const char *value)
{
	struct arena *arena = config->arena;
	const struct config_key *key = find_key(name);

	value = without_quotes(arena, text_trim(arena, value));
	if (text_starts(name, "engines "))
		return take_engine(config, where, key_of(name), value);
	if (!key) {
		log_error("%s: [%s] has no key \"%s\"", where, section_of(arena, name),
			  key_of(name));
		return false;
	}
	if (!*value) {
		facts_unset(&config->values, name);
		return true;
	}

	const char *takes = check_value(arena, key, &value);

	if (takes)
		log_error("%s: [%s] %s takes %s", where, section_of(arena, name), key_of(name),
			  takes);
	else
		facts_set(arena, &config->values, key->name, value);
	return !takes;
}

static void free_key_file(void *file)
{
	g_key_file_unref(file);
}

static void free_names(void *names)
{
	g_strfreev(names);
}

static bool parses(GKeyFile *file, const char *text)
{
	return g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_KEEP_COMMENTS, NULL);
}

/* GLib's own complaint has no line number, and quotes a line that may hold a password. */
static GKeyFile *parse(struct arena *arena, const char *path, const struct buffer *bytes)
{
	GKeyFile *file = arena_adopt(arena, g_key_file_new(), free_key_file);
	struct strings lines =
		text_split(arena, text_clean(arena, bytes->bytes, bytes->length), '\n');

	FOR_EACH (line, lines)
		if (*text_trim(arena, *line) == ';')
			*line = text_format(arena, "#%s", text_trim(arena, *line) + 1);
	if (parses(file, strings_join(arena, lines, "\n")))
		return file;

	struct strings sound = {lines.items, 1};

	while (parses(file, strings_join(arena, sound, "\n")))
		sound.count++;
	log_error("%s:%zu: expected [SECTION], or KEY = VALUE under one", path, sound.count);
	return NULL;
}

/* A secret or a shell command may hold anything, so only its quotes can set a comment apart. */
static const char *without_comment(struct arena *arena, const char *name, const char *value)
{
	bool is_verbatim = text_ends(name, "password") || strstr(name, "token");
	const char *end = value;

	if (*value && strchr("\"'", *value) && (end = strchr(value + 1, *value)))
		is_verbatim = text_ends(text_trim(arena, value), text_slice(arena, value, 1)) ||
			      !strchr("#;", end[1 + strspn(end + 1, " \t")]);
	for (end = end ? end : value; *end && !is_verbatim; end++) {
		/* In a list, what follows a semicolon may well be meant as more of it. */
		bool may_be_list =
			*end == ';' && text_equal(name, "games creators") && strchr(end, '@');

		if (strchr("#;", *end) && (end == value || g_ascii_isspace(end[-1])) &&
		    !may_be_list)
			return text_slice(arena, value, end - value);
	}
	return value;
}

static bool take_file(struct config *config, GKeyFile *file)
{
	struct arena *arena = config->arena;
	char **groups = arena_adopt(arena, g_key_file_get_groups(file, NULL), free_names);

	for (; *groups; groups++) {
		char **keys = arena_adopt(arena, g_key_file_get_keys(file, *groups, NULL, NULL),
					  free_names);

		for (; *keys; keys++) {
			const char *name =
				text_format(arena, "%s %s", text_trim(arena, *groups), *keys);
			const char *value = arena_adopt(
				arena, g_key_file_get_value(file, *groups, *keys, NULL), g_free);

			name = text_lower(arena, name);
			if (!take_value(config, config->path, name,
					without_comment(arena, name, value)))
				return false;
		}
	}
	return true;
}

static bool take_engine_variables(struct config *config)
{
	char **variables = arena_adopt(config->arena, g_listenv(), free_names);

	for (; *variables; variables++) {
		const char *lower = text_lower(config->arena, *variables);
		const char *value = getenv(*variables);

		if (value && text_starts(*variables, ENGINE_VARIABLE) &&
		    !take_engine(config, *variables, lower + strlen(ENGINE_VARIABLE), value))
			return false;
	}
	return true;
}

bool config_load(struct arena *arena, const char *path, struct config *config)
{
	struct buffer bytes = {arena};

	*config = (struct config){arena, path};
	if (!load_if_there(path, &bytes))
		return false;

	GKeyFile *file = parse(arena, path, &bytes);

	if (!file || !take_file(config, file))
		return false;
	for (const struct config_key *key = config_keys; key->name; key++) {
		char *variable = text_format(arena, "TURNPOST_%s", key->name);

		for (char *at = variable; *at; at++)
			*at = *at == ' ' ? '_' : g_ascii_toupper(*at);

		const char *value = getenv(variable);

		if (value && !take_value(config, variable, key->name, value))
			return false;
	}
	return take_engine_variables(config);
}

static void write_every_key(struct buffer *text)
{
	const char *section = NULL;

	buffer_add(text, "# TURNPOST_<SECTION>_<KEY> in the environment overrides any key.\n");
	for (const struct config_key *key = config_keys; key->name; key++) {
		if (!text_equal(section, section_of(text->arena, key->name))) {
			section = section_of(text->arena, key->name);
			buffer_format(text, "\n[%s]\n", section);
		}
		buffer_format(text, "## %s\n# %s =%s%s\n", key->help, key_of(key->name),
			      key->fallback ? " " : "", key->fallback ? key->fallback : "");
	}
	buffer_add(text, "\n[engines]\n## programs that may adjudicate a game, by name\n"
			 "# NAME = PATH\n");
}

/* Puts the key in place of its own line, set or commented out, or else under its section's head. */
static const char *with_value(struct arena *arena, const char *text, const struct fact *change)
{
	const char *head = text_format(arena, "[%s]", section_of(arena, change->key));
	const char *setting = text_format(arena, "%s = %s", key_of(change->key), change->value);
	struct strings lines = text_split(arena, text, '\n');
	const char **head_line = NULL, **own_line = NULL;
	bool in_section = false, own_is_set = false;

	FOR_EACH (line, lines) {
		const char *plain = text_lower(arena, text_trim(arena, *line));
		const char *bare = plain + strspn(plain, "#; ");

		if (*plain == '[')
			in_section = text_equal(plain, head);
		if (in_section && *plain == '[')
			head_line = line;
		if (in_section && (bare == plain || !own_is_set) &&
		    text_equal(text_trim(arena, text_slice(arena, bare, strcspn(bare, "="))),
			       key_of(change->key))) {
			own_line = line;
			own_is_set = bare == plain;
		}
	}
	if (own_line)
		*own_line = setting;
	else if (head_line)
		*head_line = text_format(arena, "%s\n%s", *head_line, setting);
	else
		PUSH(arena, lines, text_format(arena, "%s\n%s\n", head, setting));
	return strings_join(arena, lines, "\n");
}

bool config_write(struct arena *arena, const char *path, const struct facts *changes)
{
	struct config checked = {arena, path};
	struct buffer bytes = {arena};

	if (!load_if_there(path, &bytes))
		return false;
	if (bytes.length && !changes->count)
		return true;
	if (!bytes.length)
		write_every_key(&bytes);

	const char *text = text_clean(arena, bytes.bytes, bytes.length);

	FOR_EACH (change, *changes) {
		if (!take_value(&checked, path, change->key, change->value))
			return false;
		text = with_value(arena, text, change);
	}
	return save_private(path, text);
}

const char *config_text(const struct config *config, const char *name)
{
	const char *value = facts_get(&config->values, name);

	return value ? value : find_key(name)->fallback;
}

int64_t config_number(const struct config *config, const char *name)
{
	const char *text = config_text(config, name);
	int64_t number;

	if (text_number(text, INT64_MIN, INT64_MAX, &number) || duration_read(text, &number))
		return number;
	return 0;
}

bool config_is_on(const struct config *config, const char *name)
{
	return text_equal(config_text(config, name), "on");
}

struct networks config_networks(const struct config *config, const char *name)
{
	struct networks networks = {0};

	read_networks(config->arena, config_text(config, name), &networks);
	return networks;
}
