#include "cli/proof/kept_documents.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "files/folder.h"
#include "files/zip.h"
#include "games/api/adjudication.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "proof/armour.h"
#include "proof/salts.h"
#include "table/documents/recorded.h"
#include "table/documents/turn_folder.h"

#define MOST_FILES 1000000
#define MOST_BYTES 1000000000
/* No mail shows a longer text. */
#define LONGEST_SHOWN 100000
#define ANY (-2)
#define READERS (VIEWER_GM + 1)

NAMED_LIST(recorded_files, const struct recorded_file *);

struct reader_hashes {
	bool has_salt;
	struct reader_salt salt;
	struct recorded_files files;
};

struct recorded_hashes {
	struct reader_hashes readers[READERS];
};

/* Each is ANY if it is not known. */
struct place {
	int is_report, owner, turn;
};

#define ANYWHERE ((struct place){ANY, ANY, ANY})

/* The first salt that comes for a reader counts. */
static void add_salt(struct recorded_hashes *hashes, viewer_t reader, struct reader_salt salt)
{
	struct reader_hashes *own = &hashes->readers[reader];

	if (!own->has_salt)
		own->salt = salt;
	own->has_salt = true;
}

/* A mail has its salt in a header, so it needs no decoding. */
static void read_salts(struct recorded_hashes *hashes, const char *uid, const char *path)
{
	g_autofree char *in_folder = g_build_filename(path, FOLDER_SALT, NULL);
	g_autofree char *text = NULL;

	if (!g_file_get_contents(in_folder, &text, NULL, NULL) &&
	    !(g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
	      g_file_get_contents(path, &text, NULL, NULL)))
		return;

	struct arena *scratch = arena_new();
	struct strings found = armour_find(scratch, text, SALT_LABEL);

	FOR_EACH (content, found) {
		struct strings fields = text_split(scratch, *content, ':');
		struct reader_salt salt;
		viewer_t reader;

		if (fields.count != 4 || !text_equal(fields.items[1], uid) ||
		    !reader_read(fields.items[2], LAST_SEAT, &reader) ||
		    !hex_read(fields.items[3], salt.bytes, sizeof salt.bytes))
			continue;
		add_salt(hashes, reader, salt);
		for (seat_t seat = 1; reader == VIEWER_GM && seat <= LAST_SEAT; seat++)
			add_salt(hashes, seat, salt_for_reader(salt, seat));
	}
	arena_free(scratch);
}

struct recorded_hashes *recorded_hashes_of(const struct audit *audit, struct strings paths)
{
	struct arena *arena = audit->replay.match.arena;
	struct recorded_hashes *hashes = NEW(arena, struct recorded_hashes);

	add_salt(hashes, VIEWER_PUBLIC, (struct reader_salt){0});
	FOR_EACH (path, paths)
		read_salts(hashes, audit->replay.uid, *path);
	FOR_EACH (file, audit->replay.files)
		PUSH(arena, hashes->readers[file->owner].files, file);
	return hashes;
}

/* Those whose salt is known. */
static struct recorded_files files_at(struct arena *arena, const struct recorded_hashes *hashes,
				      struct place place)
{
	struct recorded_files found = {0};

	for (int i = 0; i < READERS; i++) {
		if (!hashes->readers[i].has_salt || (place.owner != ANY && place.owner != i))
			continue;
		FOR_EACH (file, hashes->readers[i].files)
			if ((place.is_report == ANY || place.is_report == (*file)->is_report) &&
			    (place.turn == ANY || place.turn == (*file)->turn))
				PUSH(arena, found, *file);
	}
	return found;
}

static bool is_among(struct arena *arena, const struct recorded_hashes *hashes,
		     struct recorded_files files, const char *sha256)
{
	FOR_EACH (each, files) {
		const struct recorded_file *file = *each;

		if (text_equal(file->hash,
			       salted_document_hash(arena, hashes->readers[file->owner].salt,
						    file->is_report, file->turn, sha256)))
			return true;
	}
	return false;
}

static const struct message *not_found(struct arena *arena, const struct recorded_hashes *hashes,
				       struct place place, const char *name)
{
	bool has_salt = place.owner == VIEWER_PUBLIC;

	for (int i = 1; i < READERS; i++)
		has_salt |= hashes->readers[i].has_salt && (place.owner == ANY || place.owner == i);
	return MESSAGE(arena, has_salt ? "verify.documents.unknown" : "verify.documents.no-salt",
		       ARG_TEXT("name", text_copy(arena, name)));
}

/* What a path such as turn-3/reports/2/map.png claims of its file. */
static struct place place_of(struct arena *arena, const char *path)
{
	struct strings parts = text_split(arena, path, '/');
	viewer_t owner;

	for (size_t i = 0; i + 1 < parts.count; i++) {
		const char *part = parts.items[i], *next = parts.items[i + 1];
		int64_t turn;

		if ((!text_equal(part, FOLDER_ORDERS) && !text_equal(part, FOLDER_REPORTS)) ||
		    !reader_read(text_slice(arena, next, strcspn(next, ".")), LAST_SEAT, &owner))
			continue;
		if (!i || !text_starts(parts.items[i - 1], FOLDER_OF_TURN) ||
		    !text_number(parts.items[i - 1] + strlen(FOLDER_OF_TURN), 0, INT32_MAX, &turn))
			turn = ANY;
		return (struct place){text_equal(part, FOLDER_REPORTS), owner, (int)turn};
	}
	return ANYWHERE;
}

struct checking {
	struct arena *arena;
	const struct recorded_hashes *hashes;
	int64_t *agreeing;
};

static const struct message *check_one(void *context, struct arena *scratch,
				       const struct attachment *file)
{
	const struct checking *checking = context;
	g_autofree char *name = g_path_get_basename(file->name);

	if (text_equal(name, FOLDER_SEATS) || text_equal(name, FOLDER_WINNERS) || *name == '.' ||
	    text_equal(file->name, FOLDER_SALT))
		return NULL;

	const struct recorded_hashes *hashes = checking->hashes;
	const char *hash = attachment_hash(scratch, file);
	struct place place = place_of(scratch, file->name);

	if (is_among(scratch, hashes, files_at(scratch, hashes, place), hash)) {
		++*checking->agreeing;
		return NULL;
	}
	if (is_among(scratch, hashes, files_at(scratch, hashes, ANYWHERE), hash))
		return MESSAGE(checking->arena, "verify.documents.misplaced",
			       ARG_TEXT("name", text_copy(checking->arena, file->name)));
	return not_found(checking->arena, hashes, place, file->name);
}

const struct message *check_kept_folder(struct arena *arena, const struct recorded_hashes *hashes,
					const char *path, int64_t *agreeing)
{
	struct checking checking = {arena, hashes, agreeing};

	return folder_read(
		arena, path,
		&(struct folder_reader){NULL, check_one, &checking, MOST_FILES, MOST_BYTES});
}

const struct message *check_kept_file(struct arena *arena, const struct recorded_hashes *hashes,
				      const struct attachment *file, int64_t *agreeing)
{
	struct checking checking = {arena, hashes, agreeing};
	const struct message *wrong = check_one(&checking, arena, file);
	struct attachments files = {0};

	if (!wrong || !zip_is_packed(file))
		return wrong;
	wrong = zip_read(arena, file, (struct zip_limits){MOST_FILES, MOST_BYTES, MOST_BYTES},
			 &files);
	FOR_EACH (packed, files)
		wrong = wrong ? wrong : check_one(&checking, arena, packed);
	return wrong;
}

/* Whether the line is the heading of the reader's own sheet or report, in any language. */
static bool read_heading(struct arena *arena, const char *line, struct place *place)
{
	const char *digits = line + strcspn(line, "0123456789");
	const struct language *previous = language_in_use();
	int64_t turn;

	if (!text_number(text_slice(arena, digits, strspn(digits, "0123456789")), 0, INT32_MAX,
			 &turn))
		return false;
	*place = (struct place){ANY, ANY, (int)turn};
	for (const struct language *language = languages; language->code; language++) {
		language_use(language);
		for (int is_report = 0; is_report <= 1; is_report++) {
			const struct message *heading = MESSAGE(
				arena, is_report ? "heading.own-report" : "heading.own-sheet",
				ARG_NUMBER("turn", turn));

			if (text_equal(line, text_format(arena, "== %s ==",
							 message_words(arena, heading, NULL))))
				place->is_report = is_report;
		}
	}
	language_use(previous);
	return place->is_report != ANY;
}

/* A mail does not mark where the text ends, so each end of a line is tried. */
static bool starts_with_recorded(struct arena *arena, const struct recorded_hashes *hashes,
				 const char *text, struct place place)
{
	struct recorded_files files = files_at(arena, hashes, place);
	crypto_hash_sha256_state state;
	unsigned char hash[crypto_hash_sha256_BYTES];

	crypto_hash_sha256_init(&state);
	for (const char *at = text; *at && at - text < LONGEST_SHOWN;) {
		size_t length = *at == '\n' ? 1 : strcspn(at, "\n");

		crypto_hash_sha256_update(&state, (const unsigned char *)at, length);
		at += length;

		crypto_hash_sha256_state so_far = state;

		crypto_hash_sha256_final(&so_far, hash);
		if (is_among(arena, hashes, files, text_hex(arena, hash, sizeof hash)))
			return true;
	}
	return false;
}

const struct message *check_mailed_texts(struct arena *arena, const struct recorded_hashes *hashes,
					 const char *text, int64_t *agreeing)
{
	for (const char *at = text; (at = strstr(at, "\n== ")); at++) {
		const char *line = text_slice(arena, at + 1, strcspn(at + 1, "\n"));
		const char *under = at + 1 + strlen(line);
		struct place place;

		if (!*under || !read_heading(arena, line, &place))
			continue;
		if (!starts_with_recorded(arena, hashes, under + 1, place))
			return not_found(arena, hashes, place, line);
		++*agreeing;
	}
	return NULL;
}
