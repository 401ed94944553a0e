#include "table/letters/record_file.h"

#include <glib.h>
#include <string.h>

#include "base/gzip.h"
#include "table/core/record.h"

/* In base64 this is 4 MB, well under the 10 MB that Postfix takes by default. */
#define MAX_ATTACHED_BYTES 3000000
/* Each reader's letter has a copy, and all are written in one transaction. */
#define MAX_BYTES_OF_ALL_COPIES 30000000
/* An entry's salt and head are random, and do not pack. */
#define LEAST_BYTES_OF_ENTRY (RECORD_SALT_SIZE + RECORD_HASH_SIZE)

struct packed_record {
	unsigned char head[RECORD_HASH_SIZE];
	char base64[]; /* empty if it is too big */
};

/* A game's last letters are written one after another, and share the work. */
static GPrivate latest_packed = G_PRIVATE_INIT(g_free);

static size_t room_for_record(const struct table *table)
{
	size_t readers = 0;

	FOR_EACH (member, table->members)
		readers += member_reads_mail(*member);
	return MIN(MAX_ATTACHED_BYTES, MAX_BYTES_OF_ALL_COPIES / MAX(readers, 1));
}

/* Returns NULL if there is no record. */
static const struct packed_record *pack(const struct table *table)
{
	struct packed_record *packed = g_private_get(&latest_packed);
	const char *lines = "";

	if (packed && memcmp(packed->head, table->row.record_head, RECORD_HASH_SIZE) == 0)
		return packed;

	size_t room = room_for_record(table);
	bool may_fit = (size_t)table->row.record_length * LEAST_BYTES_OF_ENTRY <= room;

	if (may_fit && (table_export(table, &lines) || db_failed(table->transaction->db)))
		return NULL;

	struct buffer file = gzip_pack(table->arena, lines, strlen(lines));
	char *base64 = g_base64_encode((const guchar *)file.bytes,
				       may_fit && file.length <= room ? file.length : 0);
	size_t size = strlen(base64) + 1;

	packed = g_malloc(sizeof *packed + size);
	memcpy(packed->head, table->row.record_head, RECORD_HASH_SIZE);
	memcpy(packed->base64, base64, size);
	g_free(base64);
	g_private_replace(&latest_packed, packed);
	return packed;
}

void letter_add_record(struct letter *letter, const struct table *table)
{
	struct arena *arena = table->arena;
	const struct packed_record *packed = pack(table);
	const char *name = table->row.name, *site = table->transaction->service->public_url;
	const struct message *note;

	if (!packed)
		return;
	if (*packed->base64) {
		letter->attachment = (struct letter_attachment){
			text_format(arena, "%s" EXPORT_ATTACHMENT_SUFFIX, name),
			text_copy(arena, packed->base64)};
		note = MESSAGE(arena, "proof.record", ARG_TEXT("file", letter->attachment.name));
	} else if (site) {
		note = MESSAGE(
			arena, "proof.record-link",
			ARG_TEXT("link", text_format(arena, "%s/games/%s/record", site, name)));
	} else {
		note = MESSAGE(arena, "proof.record-ask", ARG_TEXT("name", name));
	}
	PUSH(arena, letter->paragraphs, note);
}
