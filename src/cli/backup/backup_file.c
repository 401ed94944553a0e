#include "cli/backup/backup_file.h"

#include <glib.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "store/db/schema.h"

#define FIRST_WORDS "turnpost backup "
#define FIRST_LINE FIRST_WORDS "1\n"
#define LAST_LINE_SIZE (sizeof "end \n" - 1 + 2 * crypto_generichash_BYTES)

void backup_header_write(struct arena *arena, const struct backup_header *header, FILE *out)
{
	json_t *object =
		json_pack("{s:I, s:I, s:s, s:o, s:o}", "schema", (json_int_t)header->schema,
			  "made_at", (json_int_t)header->made_at, "secret", header->secret,
			  "config", json_text(header->config), "passwords_left_out",
			  json_of_strings(header->passwords_left_out));

	json_object_set_new(object, "games", json_of_facts(&header->games));
	fprintf(out, FIRST_LINE "%s\n", json_write(arena, json_in(arena, object)));
}

/* The line that should follow the first `size` bytes, or NULL if they cannot be read. */
static const char *last_line_for(struct arena *arena, FILE *file, off_t size)
{
	unsigned char chunk[16384], hash[crypto_generichash_BYTES];
	crypto_generichash_state state;

	if (size < 0 || fseeko(file, 0, SEEK_SET) != 0)
		return NULL;
	crypto_generichash_init(&state, NULL, 0, sizeof hash);
	for (size_t got; size > 0; size -= (off_t)got) {
		got = fread(chunk, 1, MIN((size_t)size, sizeof chunk), file);
		if (!got)
			return NULL;
		crypto_generichash_update(&state, chunk, got);
	}
	crypto_generichash_final(&state, hash, sizeof hash);
	return text_format(arena, "end %s\n", text_hex(arena, hash, sizeof hash));
}

bool backup_seal(struct arena *arena, FILE *file)
{
	const char *line = fflush(file) == 0 && !ferror(file)
				   ? last_line_for(arena, file, ftello(file))
				   : NULL;

	return line && fseeko(file, 0, SEEK_END) == 0 && fputs(line, file) != EOF &&
	       fflush(file) == 0;
}

static const char *next_line(struct arena *arena, FILE *file)
{
	char *line = NULL;
	size_t capacity = 0;
	ssize_t size = getline(&line, &capacity, file);

	arena_adopt(arena, line, free);
	return size > 0 ? line : "";
}

static bool is_whole(struct arena *arena, FILE *file)
{
	if (fseeko(file, -(off_t)LAST_LINE_SIZE, SEEK_END) != 0)
		return false;

	const char *expected = last_line_for(arena, file, ftello(file));

	return expected && text_equal(expected, next_line(arena, file));
}

/* No path may lead out of the folder. */
static bool read_games(struct arena *arena, json_t *object, struct facts *games)
{
	const char *path;
	json_t *text;

	json_object_foreach (object, path, text) {
		if (!json_is_string(text) ||
		    !g_regex_match_simple("^([^./][^/]*/)?[^./][^/]*\\z", path, 0, 0))
			return false;
		facts_add(arena, games, path, json_string_value(text));
	}
	return true;
}

/* Returns NULL, or what is wrong with the file. */
static const char *read_header(struct arena *arena, FILE *file, struct backup_header *header)
{
	char first[sizeof FIRST_LINE];

	if (!fgets(first, sizeof first, file) || !text_starts(first, FIRST_WORDS))
		return "is not a Turnpost backup";
	if (!text_equal(first, FIRST_LINE))
		return "is from a newer Turnpost: upgrade the program";
	if (!is_whole(arena, file) || fseeko(file, (off_t)strlen(FIRST_LINE), SEEK_SET) != 0)
		return "is damaged or cut short";

	const json_t *object = json_read(arena, next_line(arena, file));

	*header = (struct backup_header){
		json_number_at(object, "schema"), json_number_at(object, "made_at"),
		json_text_at(object, "secret"), json_text_at(object, "config"),
		json_strings_at(arena, object, "passwords_left_out")};
	if (!read_games(arena, json_object_get(object, "games"), &header->games))
		return "is damaged";
	if (header->schema > schema_known())
		return text_format(arena,
				   "is from a newer Turnpost (schema %" PRId64
				   "; this one knows %" PRId64 "): upgrade the program",
				   header->schema, schema_known());
	return header->schema > 0 && header->secret && header->config ? NULL : "is damaged";
}

static void close_file(void *file)
{
	fclose(file);
}

FILE *backup_open(struct arena *arena, const char *path, struct backup_header *header)
{
	FILE *file = fopen(path, "re");

	if (!file) {
		log_error("cannot read %s: %m", path);
		return NULL;
	}

	const char *wrong = read_header(arena, arena_adopt(arena, file, close_file), header);

	if (wrong)
		log_error("%s %s", path, wrong);
	return wrong ? NULL : file;
}
