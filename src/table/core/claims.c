#include "table/core/claims.h"

#include "proof/armour.h"

void letter_add_proof(struct letter *letter, struct arena *arena, const char *id,
		      const char *content)
{
	PUSH_MESSAGE(arena, letter->footnotes, id,
		     ARG_TEXT("armour", armour_write(arena, content)));
}

const char *signed_claim(const struct table *table, const char *claim)
{
	const struct signing_key *key = &table->transaction->service->signing_key;

	return text_format(table->arena, "%s:%s", claim, claim_sign(table->arena, key, claim));
}

/* `hash` is that of an entry of this seat's, made in the present phase. */
static void letter_add_receipt(struct letter *letter, const struct table *table, seat_t seat,
			       const char *hash)
{
	const char *claim =
		claim_of_receipt(table->arena, table->row.uid, seat, table->row.phase_id, hash);

	letter_add_proof(letter, table->arena, "proof.receipt", signed_claim(table, claim));
}

void letter_add_declining(struct letter *letter, const struct table *table,
			  const struct signed_text *text)
{
	const char *claim = claim_of_declining(table->arena, text->uid, text->seat, text->phase_id,
					       text->text_hash);

	letter_add_proof(letter, table->arena, "proof.declined", signed_claim(table, claim));
}

/* A receipt for `back` keeps the operator from leaving it out, and a bot in the seat. */
static bool is_speakers_act(const struct table *table, const json_t *entry)
{
	const char *kind = json_text_at(entry, "kind");

	return table->speaker && json_number_at(entry, "seat") == table->speaker->seat &&
	       !json_object_get(entry, "by") &&
	       (text_equal(kind, "orders") || text_equal(kind, "back") ||
		text_equal(kind, "roll") || is_platform_move(kind));
}

void signing_attach(const struct table *table, json_t *entry)
{
	const char *kind = json_text_at(entry, "kind");
	const struct signed_text *text =
		is_speakers_act(table, entry) ? table->speaker->signed_text : NULL;

	/* `stop` also gives a seat up, and is no move. */
	if (text &&
	    (text_equal(kind, "orders") || signed_text_moves(table->arena, text, kind).count))
		json_object_set_new(entry, "signed", signed_text_to_json(text));
}

void signing_give_receipt(const struct table *table, const json_t *entry, const char *hash)
{
	if (is_speakers_act(table, entry))
		letter_add_receipt(table->speaker->answer, table, table->speaker->seat, hash);
}
