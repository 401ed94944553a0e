/* The append-only, hash-chained record of a game. */
#include "table/core/record.h"

#include <sodium.h>
#include <string.h>

#include "store/files/files.h"
#include "store/games/proof.h"
#include "store/games/record.h"
#include "store/games/scripts.h"
#include "table/core/claims.h"

_Static_assert(RECORD_HASH_SIZE == CHAIN_HASH_SIZE && RECORD_SALT_SIZE == CHAIN_SALT_SIZE,
	       "the store keeps what the chain makes");

static bool settles_position(struct arena *arena, const char *kind)
{
	return strings_contain(text_words(arena, "start resolve correct edition rollback finish"),
			       kind);
}

void table_record_position(const struct table *table, json_t *entry)
{
	struct facts position = table->game->rules->write(table->arena, table->state);

	json_object_set_new(entry, "position",
			    json_text(chain_position_hash(table->arena, &position)));
}

void table_record(struct table *table, const char *kind, json_t *details)
{
	struct arena *arena = table->arena;
	json_t *object = json_in(arena, details ? details : json_object());
	unsigned char salt[RECORD_SALT_SIZE];

	json_object_set_new(object, "kind", json_text(kind));
	json_object_set_new(object, "phase", json_integer(table->row.phase_id));
	json_object_set_new(object, "at", json_integer((json_int_t)table->transaction->now));
	if (table->state && settles_position(arena, kind))
		table_record_position(table, object);
	/* Every signed head fixes this mark, and a game from 0.1.0 gets it with its next phase. */
	if (json_object_get(object, "position"))
		json_object_set_new(object, STRICT_MEMBER, json_true());
	signing_attach(table, object);

	const char *entry = json_write(arena, object);

	randombytes_buf(salt, sizeof salt);
	signing_give_receipt(table, object,
			     chain_extend(arena, table->row.record_head, salt, entry));
	if (json_object_get(object, "position"))
		memcpy(table->row.position_head, table->row.record_head, RECORD_HASH_SIZE);
	table->row.record_length++;
	table->changed = true;
	record_add(table->transaction->db, &table->row, entry, salt);
}

void table_record_intervention(struct table *table, const char *kind, json_t *details)
{
	details = details ? details : json_object();
	json_object_set_new(details, "by", json_text("master"));
	table_record(table, kind, details);
}

void table_record_start(struct table *table, struct strings changes)
{
	struct arena *arena = table->arena;
	const struct game_row *row = &table->row;
	const struct signing_key *key = &table->transaction->service->signing_key;
	struct strings joined = {0}, lists = {0};
	bool has_lists = false;
	struct strings files = file_hashes(table->transaction->db, row->id, FILE_PURPOSE_TALK);

	FOR_EACH (member, table->members) {
		if (!(*member)->seat)
			continue;
		PUSH(arena, joined, (*member)->nick);
		PUSH(arena, lists, (*member)->ranking ? (*member)->ranking : "");
		has_lists |= (*member)->ranking != NULL;
	}

	json_t *entry = json_pack(
		"{s:s, s:s, s:s, s:i, s:o, s:o, s:o, s:o, s:s, s:b, s:s, s:I, s:o*, s:o*}", "uid",
		row->uid, "name", row->name, "game", row->kind, "rules_version", row->rules_version,
		"options", json_of_facts(&table->setup.options), "settings",
		json_of_facts(&table->settings), "joined", json_of_strings(joined), "seats",
		json_of_strings(table->nicks), "seed_hash", chain_seed_hash(arena, &row->seed),
		"seed_chosen", row->seed_chosen, "server_key", signing_key_public(arena, key),
		"next_phase", (json_int_t)table_next_phase_id(table), "changes",
		changes.count ? json_of_strings(changes) : NULL, "files",
		files.count ? json_of_strings(files) : NULL);

	if (has_lists)
		json_object_set_new(entry, "preferences", json_of_strings(lists));
	table_record(table, "start", entry);
}

int64_t table_next_phase_id(const struct table *table)
{
	int64_t floor = table->row.phase_floor;

	return floor > table->row.phase_id ? floor : table->row.phase_id + 1;
}

static void add_line(struct buffer *lines, json_t *value)
{
	buffer_format(lines, "%s\n", json_write(lines->arena, json_in(lines->arena, value)));
}

/* The text of the script that an entry puts in force, or NULL. */
static const char *script_of_entry(const struct table *table, const json_t *entry)
{
	const char *hash = json_text_at(json_object_get(entry, "options"), SCRIPT_OPTION);

	return hash ? script_stored_text(table->transaction->db, hash) : NULL;
}

const struct message *table_export(const struct table *table, const char **lines)
{
	struct arena *arena = table->arena;
	const struct game_row *row = &table->row;
	const struct signing_key *key = &table->transaction->service->signing_key;
	struct buffer text = {arena};

	if (row->stage != STAGE_OVER || !row->seats)
		return MESSAGE(arena,
			       row->stage == STAGE_OVER ? "export.unplayed" : "export.not-over",
			       ARG_TEXT("name", row->name));

	struct record_rows record = record_load(table->transaction->db, row->id);
	const char *head = text_hex(arena, row->record_head, RECORD_HASH_SIZE);

	add_line(&text,
		 json_pack("{s:s, s:i, s:s}", "format", EXPORT_FORMAT, "version", EXPORT_VERSION,
			   "seed", text_hex(arena, row->seed.bytes, SEED_SIZE)));
	FOR_EACH (each, record) {
		json_t *entry = json_read(arena, each->entry);

		add_line(&text,
			 json_pack("{s:I, s:O?, s:s, s:s, s:s*}", "number",
				   (json_int_t)each->number, "entry", entry, "salt", each->salt,
				   "head", each->head, "script", script_of_entry(table, entry)));
	}
	add_line(&text,
		 json_pack("{s:I, s:s}", "entries", (json_int_t)row->record_length, "signature",
			   claim_sign(arena, key, claim_of_end(arena, row->uid, head))));
	*lines = buffer_text(&text);
	return NULL;
}
