#include "mail/out/enclosures.h"

#include <glib.h>
#include <string.h>

#include "base/gzip.h"
#include "files/zip.h"
#include "model/mail_markers.h"
#include "store/files/files.h"

#define MOST_ATTACHED 40
/* A file is compressed in memory, so one is not tried that is this many times too big. */
#define BEST_COMPRESSION 15

struct packing {
	struct arena *arena;
	const struct service *service;
	const struct enclosing *enclosing;
	struct letter *letter;
	int64_t room;
	struct attachments attached;
};

static void say(const struct packing *packing, const char *id, const struct file_ref *file)
{
	struct arena *arena = packing->arena;
	struct letter *letter = packing->letter;
	struct messages *notes = letter->threads.count ? &letter->footnotes : &letter->paragraphs;
	const char *site = packing->service->public_url;

	PUSH_MESSAGE(
		arena, *notes, id, ARG_TEXT("name", file->name), ARG_TEXT("id", file->id),
		ARG_MESSAGE("size", file_size_message(arena, file->size)),
		ARG_ORDERS("command", text_format(arena, "file %s", file->id)),
		ARG_TEXT("link", site ? text_format(arena, "%s%s", site,
						    file_path(arena, letter->game.name, file->id))
				      : NULL));
}

/* Going by its first piece, which spares the work for photos and films. */
static bool may_shrink_to(const struct packing *packing, const struct file_ref *file, int64_t room)
{
	if (file->size / BEST_COMPRESSION > room)
		return false;

	struct buffer start = {packing->arena};

	if (!file_load_piece(packing->enclosing->db, file->id, 0, &start))
		return false;

	double ratio = (double)gzip_pack(packing->arena, start.bytes, start.length).length /
		       (double)start.length;

	return ratio < 0.9 && ratio * (double)file->size < 2.0 * (double)room;
}

static void point_to(const struct packing *packing, const struct file_ref *file)
{
	int64_t whole_room = packing->service->limits.mailed_file_bytes;
	bool has_had_room = packing->room == whole_room && packing->letter->files.count;

	if (packing->service->public_url)
		say(packing, "attached.by-link", file);
	else if (!has_had_room &&
		 (file->size <= whole_room || may_shrink_to(packing, file, whole_room)))
		say(packing, "attached.by-command", file);
	else
		say(packing, "attached.by-operator", file);
}

static bool attach(struct packing *packing, const struct file_ref *file)
{
	struct arena *arena = packing->arena;
	bool is_too_big = file->size > packing->room;
	struct attachment loaded;

	if (packing->enclosing->was_refused || packing->attached.count == MOST_ATTACHED ||
	    (is_too_big && !may_shrink_to(packing, file, packing->room)) ||
	    !file_load(packing->enclosing->db, arena, file->id, &loaded))
		return false;
	if (is_too_big)
		loaded = zip_write(arena, text_format(arena, "%s.zip", loaded.name),
				   (struct attachments){&loaded, 1});
	if ((int64_t)loaded.size > packing->room)
		return false;
	if (is_too_big)
		say(packing, "attached.zipped", file);
	packing->room -= (int64_t)loaded.size;
	attachments_add(arena, &packing->attached, loaded);
	return true;
}

/* Returns whether it is attached. */
static bool enclose(struct packing *packing, const struct file_ref *file, bool may_attach)
{
	if (may_attach && attach(packing, file))
		return true;
	if (file_find(packing->enclosing->db, file->id))
		point_to(packing, file);
	else
		say(packing, "attached.gone", file);
	return false;
}

static void load_texts(struct packing *packing)
{
	struct arena *arena = packing->arena;
	struct messages headings = packing->letter->text_headings;
	int64_t room = LETTER_ROOM_FOR_TEXTS;

	FOR_EACH (file, packing->letter->texts) {
		size_t index = file - packing->letter->texts.items;
		struct attachment loaded;
		const char *text = file->size <= room && file_load(packing->enclosing->db, arena,
								   file->id, &loaded)
					   ? attachment_text(arena, &loaded)
					   : NULL;

		if (text) {
			room -= file->size;
			PUSH(arena, packing->letter->shown_texts,
			     {marks_scrub(arena, text), text_ends(file->name, ".md"),
			      index < headings.count ? headings.items[index] : NULL});
		} else if (enclose(packing, file, true)) {
			say(packing, "attached.long-text", file);
		}
	}
}

static void attach_zip(struct packing *packing)
{
	struct arena *arena = packing->arena;
	struct letter *letter = packing->letter;
	struct attachments files = {0};
	struct attachment file, zip = {0};
	bool may_fit = !packing->enclosing->was_refused &&
		       listing_bytes(letter->zip) / BEST_COMPRESSION <= packing->room;

	FOR_EACH (listed, letter->zip)
		if (may_fit && listed_file_load(packing->enclosing->db, arena, listed, &file))
			PUSH(arena, files, file);
	if (may_fit)
		zip = zip_write(arena, letter->zip_name, files);
	if (!may_fit || (int64_t)zip.size > packing->room) {
		PUSH_MESSAGE(arena, letter->paragraphs, "document.zip-too-big",
			     ARG_TEXT("name", letter->zip_name));
		return;
	}
	packing->room -= (int64_t)zip.size;
	attachments_add(arena, &packing->attached, zip);
}

/* An answer tells of news that has come before or will come again, so it only points the way. */
static void enclose_with(struct packing *packing, const struct message *event)
{
	struct file_refs files = message_files(packing->arena, event);

	FOR_EACH (file, files)
		enclose(packing, file, packing->letter->kind != LETTER_ANSWER);
}

struct attachments enclosures_load(struct arena *arena, const struct service *service,
				   struct enclosing *enclosing, struct letter *letter)
{
	struct packing packing = {arena, service, enclosing, letter,
				  service->limits.mailed_file_bytes};

	load_texts(&packing);
	if (letter->zip.count)
		attach_zip(&packing);
	FOR_EACH (file, letter->files)
		enclose(&packing, file, true);
	FOR_EACH (thread, letter->threads)
		FOR_EACH (item, thread->items)
			if (!item->is_own)
				enclose_with(&packing, item->message);
	FOR_EACH (event, letter->carried.news)
		enclose_with(&packing, *event);
	FOR_EACH (event, letter->news)
		enclose_with(&packing, *event);
	enclosing->has_files = packing.attached.count > 0;
	return packing.attached;
}

const char *enclosure_type(const char *name)
{
	static const struct fact types[] = {
		{".png", "image/png"},       {".jpg", "image/jpeg"},
		{".jpeg", "image/jpeg"},     {".gif", "image/gif"},
		{".webp", "image/webp"},     {".pdf", "application/pdf"},
		{".zip", "application/zip"}, {".gz", "application/gzip"},
		{".txt", "text/plain"},      {".md", "text/plain"},
	};
	const char *extension = strrchr(name, '.');

	for (size_t i = 0; extension && i < COUNT_OF(types); i++)
		if (g_ascii_strcasecmp(extension, types[i].key) == 0)
			return types[i].value;
	return "application/octet-stream";
}
