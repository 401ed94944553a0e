#include "table/documents/recorded.h"

#include <sodium.h>
#include <string.h>

#include "proof/armour.h"
#include "proof/salts.h"

/* Not from the seed, which everyone gets at the end. */
static struct reader_salt salt_of(const struct table *table, viewer_t reader)
{
	unsigned char key[crypto_generichash_KEYBYTES];
	struct reader_salt masters;

	crypto_kdf_derive_from_key(key, sizeof key, 2, "tp-proof",
				   table->transaction->service->secret.bytes);
	crypto_generichash(masters.bytes, sizeof masters.bytes,
			   (const unsigned char *)table->row.uid, strlen(table->row.uid), key,
			   sizeof key);
	return salt_for_reader(masters, reader);
}

struct strings document_as_recorded(const struct table *table, const struct document *document)
{
	struct reader_salt salt = salt_of(table, document->owner);
	struct strings hashes = document_hashes(table->arena, document);

	FOR_EACH (hash, hashes)
		*hash = salted_document_hash(table->arena, salt, document->kind == DOCUMENT_REPORT,
					     document->turn, *hash);
	return hashes;
}

const char *salt_of_reader(const struct table *table, viewer_t reader)
{
	struct arena *arena = table->arena;

	if (!table_is_adjudicated(table) || !table_reveals_all(table) || reader == VIEWER_PUBLIC)
		return NULL;

	struct reader_salt salt = salt_of(table, reader);

	return armour_write(arena, text_format(arena, SALT_LABEL ":%s:%s:%s", table->row.uid,
					       reader_word(arena, reader),
					       text_hex(arena, salt.bytes, sizeof salt.bytes)));
}

void letter_add_salt(struct letter *letter, const struct table *table)
{
	const char *salt = salt_of_reader(table, letter->game.viewer);

	if (salt)
		PUSH_MESSAGE(table->arena, letter->footnotes, "proof.salt",
			     ARG_TEXT("armour", salt));
}
