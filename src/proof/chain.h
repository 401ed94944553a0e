/* The record's hashes and signatures, in hex. doc/developers/record-format.md fixes them. */
#ifndef TURNPOST_PROOF_CHAIN_H
#define TURNPOST_PROOF_CHAIN_H

#include "model/facts.h"
#include "model/random.h"

#define CHAIN_HASH_SIZE 32
#define CHAIN_SALT_SIZE 16
#define KEY_SEED_SIZE 32
#define PUBLIC_KEY_SIZE 32

#define EXPORT_FORMAT "turnpost record"
#define EXPORT_VERSION 1
#define EXPORT_ATTACHMENT_SUFFIX ".jsonl.gz"

/* An entry's `strict`: from that entry on, the server kept the rules that 0.1.0 lacked. */
#define STRICT_MEMBER "strict"
/* The field that marks a receipt as one for a block that was declined. */
#define DECLINED_FIELD "declined"

const char *chain_salted_hash(struct arena *arena, const unsigned char salt[CHAIN_SALT_SIZE],
			      const char *text);

/* Moves the head, which starts as zeros, past an entry. Returns the entry's hash. */
const char *chain_extend(struct arena *arena, unsigned char head[CHAIN_HASH_SIZE],
			 const unsigned char salt[CHAIN_SALT_SIZE], const char *entry);

const char *chain_seed_hash(struct arena *arena, const struct seed *seed);
const char *chain_position_hash(struct arena *arena, const struct facts *position);

/* An Ed25519 key pair, in libsodium's form. */
struct signing_key {
	unsigned char pair[KEY_SEED_SIZE + PUBLIC_KEY_SIZE];
};

/* This costs as much as a signature. */
struct signing_key signing_key_grow(const unsigned char seed[KEY_SEED_SIZE]);

const char *signing_key_public(struct arena *arena, const struct signing_key *key);
bool public_key_is_valid(const char *public_key);

/* A claim starts with a word for its kind, so that no signature serves for another kind. */
const char *claim_sign(struct arena *arena, const struct signing_key *key, const char *claim);
/* The key and the signature may be NULL or malformed. */
MUST_CHECK bool claim_is_signed(struct arena *arena, const char *public_key, const char *claim,
				const char *signature);

/* What the server signs. */
const char *claim_of_head(struct arena *arena, const char *uid, int64_t phase_id, const char *head);
const char *claim_of_receipt(struct arena *arena, const char *uid, seat_t seat, int64_t phase_id,
			     const char *hash);
const char *claim_of_declining(struct arena *arena, const char *uid, int64_t seat, int64_t phase_id,
			       const char *text_hash);
const char *claim_of_end(struct arena *arena, const char *uid, const char *head);

#endif
