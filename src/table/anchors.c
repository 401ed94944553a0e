#include "table/anchors.h"

#include <sodium.h>

#include "base/armour.h"
#include "table/signing.h"

static void add_note(struct letter *letter, struct arena *arena, const char *id,
		     const char *content)
{
	PUSH(arena, letter->footnotes,
	     MESSAGE(arena, id, ARG_TEXT("armour", armour_write(arena, content))));
}

static const char *signed_claim(const struct table *table, const char *claim)
{
	const struct signing_key *key = &table->visit->service->signing_key;

	return text_format(table->arena, "%s:%s", claim, claim_sign(table->arena, key, claim));
}

/* The very latest head would show whether anyone has sent orders since the phase opened. */
static const char *signed_head(struct table *table)
{
	const struct game_row *row = &table->row;
	const char *claim =
		claim_of_head(table->arena, row->uid, row->phase_id,
			      text_hex(table->arena, row->position_head, RECORD_HASH_SIZE));

	if (!table->signed_head || !text_starts(table->signed_head, claim))
		table->signed_head = signed_claim(table, claim);
	return table->signed_head;
}

static void add_anchors(struct letter *letter, struct table *table)
{
	struct arena *arena = table->arena;
	const struct game_row *row = &table->row;
	const struct signing_key *key = &table->visit->service->signing_key;

	if (sodium_is_zero(row->position_head, RECORD_HASH_SIZE))
		return;
	if (letter->teaches)
		add_note(letter, arena, "proof.server",
			 text_format(arena, "server:%s", signing_key_public(arena, key)));
	add_note(letter, arena, letter->teaches ? "proof.commitment" : "proof.head",
		 signed_head(table));
	if (row->stage == STAGE_OVER)
		add_note(letter, arena, "proof.seed",
			 text_format(arena, "seed:%s:%s", row->uid,
				     text_hex(arena, row->seed.bytes, SEED_SIZE)));
}

const struct letter *letter_anchored(const struct letter *letter, struct table *table,
				     const struct member *member)
{
	struct letter *anchored = arena_copy(table->arena, letter, sizeof *letter);

	letter_add_signing_hint(anchored, table, member);
	if (letter->kind == LETTER_TURN ||
	    (letter->kind == LETTER_NOTICE && table->row.stage == STAGE_OVER))
		add_anchors(anchored, table);
	return anchored;
}

void letter_add_receipt(struct letter *letter, const struct table *table, seat_t seat,
			const char *hash)
{
	const char *claim =
		claim_of_receipt(table->arena, table->row.uid, seat, table->row.phase_id, hash);

	add_note(letter, table->arena, "proof.receipt", signed_claim(table, claim));
}
