/* The append-only, hash-chained record of a game. */
#include <sodium.h>

#include "store/history.h"
#include "table/table.h"

void table_record(struct table *table, const char *kind, json_t *details)
{
	json_t *object = json_in(table->arena, details ? details : json_object());
	unsigned char salt[RECORD_SALT_SIZE], hash[RECORD_HASH_SIZE];
	struct buffer salted = {table->arena}, link = {table->arena};

	json_object_set_new(object, "kind", json_text(kind));
	json_object_set_new(object, "phase", json_integer(table->row.phase_id));
	json_object_set_new(object, "at", json_integer((json_int_t)table->visit->now));

	const char *entry = json_write(table->arena, object);

	randombytes_buf(salt, sizeof salt);
	buffer_add_bytes(&salted, salt, sizeof salt);
	buffer_add(&salted, entry);
	crypto_generichash(hash, sizeof hash, (unsigned char *)salted.bytes, salted.length, NULL,
			   0);
	buffer_add_bytes(&link, table->row.record_head, RECORD_HASH_SIZE);
	buffer_add_bytes(&link, hash, sizeof hash);
	crypto_generichash(table->row.record_head, RECORD_HASH_SIZE, (unsigned char *)link.bytes,
			   link.length, NULL, 0);
	table->row.record_length++;
	table->changed = true;
	record_add(table->visit->db, &table->row, entry, salt);
}

void table_record_intervention(struct table *table, const char *kind, json_t *details)
{
	details = details ? details : json_object();
	json_object_set_new(details, "by", json_text("master"));
	table_record(table, kind, details);
}
