/*
 * A text that a player signed. The signature covers the text by a salted hash, and its moves in
 * the clear, so the record can prove the moves and still hold none of the talk that came with them.
 */
#ifndef TURNPOST_PROOF_SIGNED_TEXT_H
#define TURNPOST_PROOF_SIGNED_TEXT_H

#include "proof/chain.h"

#define SIGNED_LABEL "signed"

struct signed_text {
	const char *uid;
	int64_t seat, phase_id, counter;
	/* The text's game orders, `pin`, `resign` and `away`, each as orders_split gives it. */
	struct strings moves;
	const char *text_hash, *signature;
	const char *text; /* NULL when read from a record */
};

/* Returns the armoured block. The hash and the signature that are passed in are not used. */
const char *signed_text_seal(struct arena *arena, const struct signing_key *key,
			     struct signed_text unsigned_text);

/* Reads what armour_find found. It checks the form, and not the signature. */
MUST_CHECK bool signed_text_open(struct arena *arena, const char *content,
				 struct signed_text *opened);

MUST_CHECK bool signed_text_is_by(struct arena *arena, const struct signed_text *text,
				  const char *public_key);

/* The form in the record. The writer returns a new reference. */
json_t *signed_text_to_json(const struct signed_text *text);
MUST_CHECK bool signed_text_from_json(struct arena *arena, const json_t *value,
				      struct signed_text *text);

/* Whether a move that starts with this word is the platform's, and no order of the game. */
bool is_platform_move(const char *word);

/* The moves that start with this word. */
struct strings signed_text_moves(struct arena *arena, const struct signed_text *text,
				 const char *word);

/*
 * The game orders among the moves, with seats by number. `replaces_sheet` is set unless they all
 * came with `also`. Old records are checked by this, so it must not change.
 */
struct strings signed_text_orders(struct arena *arena, const struct signed_text *text,
				  struct strings nicks, bool *replaces_sheet);

#endif
