#include "games/lua/scripts.h"

#include <glib.h>
#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "games/lua/declaration.h"
#include "games/lua/editions.h"
#include "i18n/added_phrases.h"

#define HOST "src/games/lua/host/entry.lua"

static int by_name(const void *one, const void *other)
{
	return strcmp(((const struct fact *)one)->key, ((const struct fact *)other)->key);
}

const char *script_text(struct arena *arena, const char *id, struct facts files)
{
	struct fact *sorted = arena_copy(arena, files.items, files.count * sizeof *sorted);
	json_t *texts = json_object();

	qsort(sorted, files.count, sizeof *sorted, by_name);
	for (size_t i = 0; i < files.count; i++)
		json_object_set_new(texts, sorted[i].key, json_text(sorted[i].value));
	return json_write_new(arena,
			      json_pack("{s:o, s:o}", "game", json_text(id), "files", texts));
}

const char *script_text_of_assets(struct arena *arena, const char *id, const char *folder)
{
	struct facts files = {0};

	for (const struct asset *asset = assets; asset->path; asset++)
		if (text_starts(asset->path, folder) && text_ends(asset->path, ".lua"))
			facts_add(arena, &files, strrchr(asset->path, '/') + 1, asset->bytes);
	return script_text(arena, id, files);
}

/* The main file comes first. There are none if it is missing. */
static struct facts files_of(struct arena *arena, const char *id, json_t *texts)
{
	const char *main_name = json_text_at(texts, SCRIPT_MAIN_FILE)
					? SCRIPT_MAIN_FILE
					: text_format(arena, "%s.lua", id);
	struct facts files = {0};
	const char *name;
	json_t *text;

	if (!json_text_at(texts, main_name))
		return files;
	facts_add(arena, &files, main_name, text_copy(arena, json_text_at(texts, main_name)));
	json_object_foreach (texts, name, text)
		if (json_is_string(text) && !text_equal(name, main_name))
			facts_add(arena, &files, text_copy(arena, name),
				  text_copy(arena, json_string_value(text)));
	return files;
}

static const struct message *fill_in(struct arena *arena, struct script *script)
{
	json_t *whole = json_read(arena, script->game.script);
	const char *id = json_text_at(whole, "game");
	size_t size = 0;

	if (!id)
		return MESSAGE(arena, "script.damaged");
	if (!g_regex_match_simple("^[a-z][a-z0-9-]{1,29}$", id, G_REGEX_DOLLAR_ENDONLY, 0))
		return MESSAGE(arena, "script.bad-name", ARG_TEXT("name", id));

	struct facts files = files_of(script->arena, id, json_object_get(whole, "files"));

	FOR_EACH (file, files)
		size += strlen(file->value);
	if (!files.count)
		return MESSAGE(arena, "script.no-main-file");
	if (size > SCRIPT_MOST_BYTES)
		return MESSAGE(arena, "script.too-long",
			       ARG_NUMBER("kilobytes", SCRIPT_MOST_BYTES / 1024));
	script->game.id = text_copy(script->arena, id);
	script->scope = text_format(script->arena, "%s" EDITION_MARK "%.*s", id, EDITION_DIGITS,
				    script->hash);
	script->words_scope =
		text_format(script->arena, "%s~%.*s", id, EDITION_DIGITS, script->hash);
	script->overruns = overruns_new(script->arena);
	script->sandbox = sandbox_new(script->arena, HOST, files);
	return declaration_read(arena, script);
}

static struct script *load(struct arena *arena, const char *text, const char *hash,
			   const struct message **wrong)
{
	struct arena *own = arena_new();
	struct script *script = NEW(own, struct script);

	*script = (struct script){
		.game.script = text_copy(own, text), .arena = own, .hash = text_copy(own, hash)};
	if ((*wrong = fill_in(arena, script))) {
		arena_free(own);
		return NULL;
	}
	edition_add(script);
	return script;
}

const char *script_hash(struct arena *arena, const char *text)
{
	unsigned char digest[crypto_hash_sha256_BYTES];

	crypto_hash_sha256(digest, (const unsigned char *)text, strlen(text));
	return text_hex(arena, digest, sizeof digest);
}

const struct game *script_load(struct arena *arena, const char *text, const struct message **wrong)
{
	static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
	const char *hash = script_hash(arena, text);

	*wrong = NULL;
	pthread_mutex_lock(&loading);

	struct script *script = edition_find(hash);

	script = script ? script : load(arena, text, hash, wrong);
	pthread_mutex_unlock(&loading);
	return script ? &script->game : NULL;
}

const struct game *script_find(const char *hash)
{
	struct script *script = edition_find(hash);

	return script ? &script->game : NULL;
}

void script_forget_overruns(const struct game *game, const char *uid)
{
	overruns_forget(script_of_views(game->views)->overruns, uid);
}

void script_unload(const struct game *game)
{
	const struct script *script = script_of_views(game->views);

	edition_remove(script);
	arena_free(script->arena);
}
