#include "table/letters/proof_footer.h"

#include <sodium.h>

#include "games/registry.h"
#include "table/core/claims.h"
#include "table/documents/recorded.h"
#include "table/letters/record_file.h"

/* The very latest head would show whether anyone has sent orders since the phase opened. */
static const char *signed_head(struct table *table)
{
	const struct game_row *row = &table->row;
	const char *claim =
		claim_of_head(table->arena, row->uid, row->phase_id,
			      text_hex(table->arena, row->position_head, RECORD_HASH_SIZE));

	if (!table->signed_head || !text_starts(table->signed_head, claim))
		table->signed_head =
			text_copy(table->transaction->arena, signed_claim(table, claim));
	return table->signed_head;
}

static void add_proof_notes(struct letter *letter, struct table *table)
{
	struct arena *arena = table->arena;
	const struct game_row *row = &table->row;
	const struct signing_key *key = &table->transaction->service->signing_key;

	if (sodium_is_zero(row->position_head, RECORD_HASH_SIZE))
		return;
	if (letter->teaches)
		letter_add_proof(letter, arena, "proof.server",
				 text_format(arena, "server:%s", signing_key_public(arena, key)));
	letter_add_proof(letter, arena, letter->teaches ? "proof.commitment" : "proof.head",
			 signed_head(table));
	if (letter->teaches && game_edition(table->game))
		letter_add_proof(
			letter, arena, "proof.script",
			text_format(arena, "script:%s:%s", row->uid, game_edition(table->game)));
	if (table_reveals_all(table))
		letter_add_proof(letter, arena, "proof.seed",
				 text_format(arena, "seed:%s:%s", row->uid,
					     text_hex(arena, row->seed.bytes, SEED_SIZE)));
	letter_add_salt(letter, table);
}

const struct letter *letter_with_proof_footer(const struct letter *letter, struct table *table,
					      const struct member *member)
{
	struct letter *with_footer = arena_copy(table->arena, letter, sizeof *letter);

	letter_add_signing_hint(with_footer, table, member);
	if (letter->kind == LETTER_TURN ||
	    (letter->kind == LETTER_NOTICE && table->row.stage == STAGE_OVER))
		add_proof_notes(with_footer, table);
	if (letter->kind == LETTER_TURN && table_reveals_all(table))
		letter_add_record(with_footer, table);
	return with_footer;
}

void letter_add_signing_hint(struct letter *letter, const struct table *table,
			     const struct member *member)
{
	struct arena *arena = table->arena;

	if (!member->seat || !member->pinned_key)
		return;
	PUSH_MESSAGE(arena, letter->footnotes, "signing.hint");
	PUSH_MESSAGE(arena, letter->footnotes, "signing.command", ARG_TEXT("uid", table->row.uid),
		     ARG_NUMBER("seat", member->seat), ARG_NUMBER("phase", table->row.phase_id));
}
