#include "files/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>
#include <locale.h>
#include <string.h>

#include "files/charset.h"
#include "files/file_ref.h"
#include "i18n/language.h"

#define LONGEST_PATH 1000
#define PATH_SHOWN 80
/* For each file, a zip may list its folder and what macOS adds for both. */
#define ENTRIES_A_FILE 4
/* 1 January 2000, at noon. */
#define FIXED_TIME 946728000

struct unpacking {
	struct arena *arena;
	const char *name;
	struct archive *archive;
	struct zip_limits limits;
	int64_t bytes;
	GHashTable *paths; /* in lower case, each with whether it is a file's */
	struct attachments files;
};

/* libarchive converts names to and from the thread's locale. */
static locale_t use_utf8(void)
{
	return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

static void use_again(locale_t previous)
{
	locale_t ours = uselocale(previous);

	if (ours != previous)
		freelocale(ours);
}

bool zip_is_packed(const struct attachment *file)
{
	return file->size >= 4 &&
	       (memcmp(file->bytes, "PK\3\4", 4) == 0 || memcmp(file->bytes, "PK\5\6", 4) == 0);
}

static const struct message *refusal(const struct unpacking *unpacking, const char *id,
				     const char *path, int64_t limit)
{
	struct arena *arena = unpacking->arena;

	return MESSAGE(arena, id, ARG_TEXT("name", unpacking->name),
		       ARG_TEXT("path", text_shorten(arena, path, PATH_SHOWN)),
		       ARG_NUMBER("max", limit),
		       ARG_MESSAGE("limit", file_size_message(arena, limit)));
}

static const char *path_of(struct arena *arena, struct archive_entry *entry)
{
	const char *raw = archive_entry_pathname(entry), *language = language_in_use()->code;
	const char *code_page = text_equal(language, "ru")   ? "ibm-866"
				: text_equal(language, "pl") ? "ibm-852"
							     : "ibm-437";

	if (!raw || strlen(raw) > LONGEST_PATH)
		return NULL;
	return g_strdelimit(
		text_copy(arena, charset_decode(arena, raw, strlen(raw),
						g_utf8_validate(raw, -1, NULL) ? NULL : code_page)),
		"\\", '/');
}

static bool is_systems_own(const char *part)
{
	return text_equal(part, "__MACOSX") || text_equal(part, ".DS_Store") ||
	       text_starts(part, "._") || g_ascii_strcasecmp(part, "Thumbs.db") == 0 ||
	       g_ascii_strcasecmp(part, "desktop.ini") == 0;
}

/* Returns NULL for a path that leads outside, and "" for one that is to be left out. */
static const char *safe_path(struct arena *arena, const char *path)
{
	struct strings parts = text_split(arena, path, '/'), kept = {0};

	if (*path == '/' || (g_ascii_isalpha(*path) && text_starts(path + 1, ":/")) ||
	    strings_contain(parts, ".."))
		return NULL;
	FOR_EACH (part, parts) {
		if (is_systems_own(*part))
			return "";
		if (**part && !text_equal(*part, "."))
			PUSH(arena, kept, file_name_clean(arena, *part));
	}
	return text_ends(path, "/") ? "" : strings_join(arena, kept, "/");
}

/* Fails if another file has this path, or if one path would be both a file and a folder. */
static bool claim_path(struct unpacking *unpacking, const char *path)
{
	g_autofree char *key = g_utf8_strdown(path, -1);

	if (!g_hash_table_insert(unpacking->paths, g_strdup(key), GINT_TO_POINTER(true)))
		return false;
	for (char *slash; (slash = strrchr(key, '/'));) {
		*slash = '\0';
		if (g_hash_table_lookup(unpacking->paths, key))
			return false;
		g_hash_table_insert(unpacking->paths, g_strdup(key), NULL);
	}
	return true;
}

/* A zip may lie about sizes, so only what comes out is counted. */
static const struct message *read_content(struct unpacking *unpacking, const char *path)
{
	const struct zip_limits *limits = &unpacking->limits;
	g_autoptr(GString) content = g_string_new("");
	char piece[65536];
	la_ssize_t size;

	while ((size = archive_read_data(unpacking->archive, piece, sizeof piece)) > 0) {
		if ((int64_t)content->len + size > limits->file_bytes)
			return refusal(unpacking, "unzip.big-file", path, limits->file_bytes);
		if ((unpacking->bytes += size) > limits->total_bytes)
			return refusal(unpacking, "unzip.big", path, limits->total_bytes);
		g_string_append_len(content, piece, size);
	}
	if (size < 0)
		return refusal(unpacking, "unzip.damaged", path, 0);
	PUSH(unpacking->arena, unpacking->files,
	     {path, text_slice(unpacking->arena, content->str, content->len), content->len});
	return NULL;
}

static const struct message *read_entry(struct unpacking *unpacking, struct archive_entry *entry)
{
	const char *given = path_of(unpacking->arena, entry);
	const char *path = given ? safe_path(unpacking->arena, given) : NULL;

	if (!given)
		return refusal(unpacking, "unzip.damaged", "", 0);
	if (!path)
		return refusal(unpacking, "unzip.outside", given, 0);
	if (!*path || archive_entry_filetype(entry) == AE_IFDIR)
		return NULL;
	if (archive_entry_filetype(entry) != AE_IFREG)
		return refusal(unpacking, "unzip.link", path, 0);
	if (archive_entry_is_encrypted(entry))
		return refusal(unpacking, "unzip.password", path, 0);
	if (!claim_path(unpacking, path))
		return refusal(unpacking, "unzip.twice", path, 0);
	if ((int64_t)unpacking->files.count == unpacking->limits.files)
		return refusal(unpacking, "unzip.many", path, unpacking->limits.files);
	return read_content(unpacking, path);
}

static const struct message *read_entries(struct unpacking *unpacking)
{
	const struct message *wrong = NULL;
	struct archive_entry *entry;

	for (int64_t count = 0; !wrong; count++) {
		int status = archive_read_next_header(unpacking->archive, &entry);

		if (status == ARCHIVE_EOF)
			break;
		if (status < ARCHIVE_WARN)
			wrong = refusal(unpacking, "unzip.damaged", "", 0);
		else if (count / ENTRIES_A_FILE > unpacking->limits.files)
			wrong = refusal(unpacking, "unzip.many", "", unpacking->limits.files);
		else
			wrong = read_entry(unpacking, entry);
	}
	return wrong;
}

const struct message *zip_read(struct arena *arena, const struct attachment *zip,
			       struct zip_limits limits, struct attachments *files)
{
	locale_t previous = use_utf8();
	g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct unpacking unpacking = {arena, zip->name, archive_read_new(), limits, .paths = paths};

	/* By its directory, which alone marks links, and which a zip that was cut short lacks. */
	archive_read_support_format_zip_seekable(unpacking.archive);
	archive_read_set_options(unpacking.archive, "!mac-ext");

	const struct message *wrong =
		archive_read_open_memory(unpacking.archive, zip->bytes, zip->size) == ARCHIVE_OK
			? read_entries(&unpacking)
			: refusal(&unpacking, "unzip.damaged", "", 0);

	archive_read_free(unpacking.archive);
	use_again(previous);
	*files = wrong ? (struct attachments){0} : unpacking.files;
	return wrong;
}

/* The length of the first folder of all the paths, with its slash; or 0. */
static size_t top_folder_length(struct attachments files, struct strings expected)
{
	const char *first = files.count ? files.items->name : "";
	size_t length = strcspn(first, "/");

	FOR_EACH (name, expected)
		if (strlen(*name) == length && g_ascii_strncasecmp(*name, first, length) == 0)
			return 0;
	FOR_EACH (file, files)
		if (strncmp(file->name, first, length + 1) != 0)
			return 0;
	return first[length] ? length + 1 : 0;
}

void zip_drop_top_folders(struct attachments files, struct strings expected)
{
	for (size_t length; (length = top_folder_length(files, expected));)
		FOR_EACH (file, files)
			file->name += length;
}

static la_ssize_t add_output(struct archive *archive, void *output, const void *bytes, size_t size)
{
	(void)archive;
	g_string_append_len(output, bytes, (gssize)size);
	return (la_ssize_t)size;
}

static bool write_entry(struct archive *archive, const struct attachment *file)
{
	struct archive_entry *entry = archive_entry_new();

	archive_entry_copy_pathname(entry, file->name);
	archive_entry_set_mode(entry, AE_IFREG | 0644);
	archive_entry_set_size(entry, (la_int64_t)file->size);
	archive_entry_set_mtime(entry, FIXED_TIME, 0);

	bool written = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
		       archive_write_data(archive, file->bytes, file->size) >= 0;

	archive_entry_free(entry);
	return written;
}

struct attachment zip_write(struct arena *arena, const char *name, struct attachments files)
{
	locale_t previous = use_utf8();
	struct archive *archive = archive_write_new();
	GString *output = g_string_new("");
	bool written = archive_write_set_format_zip(archive) == ARCHIVE_OK &&
		       archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
		       archive_write_open(archive, output, NULL, add_output, NULL) == ARCHIVE_OK;

	FOR_EACH (file, files)
		written = written && write_entry(archive, file);
	if (!written || archive_write_close(archive) != ARCHIVE_OK)
		g_error("a zip could not be written");
	archive_write_free(archive);
	use_again(previous);

	size_t size = output->len;

	return (struct attachment){name, arena_adopt(arena, g_string_free(output, FALSE), g_free),
				   size};
}
