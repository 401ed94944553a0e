#include "proof/chain.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "proof/armour.h"

static void hash_two(unsigned char hash[CHAIN_HASH_SIZE], const void *first, size_t first_size,
		     const void *second, size_t second_size)
{
	crypto_generichash_state state;

	crypto_generichash_init(&state, NULL, 0, CHAIN_HASH_SIZE);
	crypto_generichash_update(&state, first, first_size);
	crypto_generichash_update(&state, second, second_size);
	crypto_generichash_final(&state, hash, CHAIN_HASH_SIZE);
}

static const char *hex_hash(struct arena *arena, const void *bytes, size_t size, const char *text)
{
	unsigned char hash[CHAIN_HASH_SIZE];

	hash_two(hash, bytes, size, text, strlen(text));
	return text_hex(arena, hash, sizeof hash);
}

const char *chain_salted_hash(struct arena *arena, const unsigned char salt[CHAIN_SALT_SIZE],
			      const char *text)
{
	return hex_hash(arena, salt, CHAIN_SALT_SIZE, text);
}

const char *chain_extend(struct arena *arena, unsigned char head[CHAIN_HASH_SIZE],
			 const unsigned char salt[CHAIN_SALT_SIZE], const char *entry)
{
	unsigned char hash[CHAIN_HASH_SIZE];

	hash_two(hash, salt, CHAIN_SALT_SIZE, entry, strlen(entry));
	hash_two(head, head, CHAIN_HASH_SIZE, hash, sizeof hash);
	return text_hex(arena, hash, sizeof hash);
}

const char *chain_seed_hash(struct arena *arena, const struct seed *seed)
{
	return hex_hash(arena, seed->bytes, SEED_SIZE, "");
}

const char *chain_position_hash(struct arena *arena, const struct facts *position)
{
	return hex_hash(arena, "", 0, facts_write(arena, position));
}

struct signing_key signing_key_grow(const unsigned char seed[KEY_SEED_SIZE])
{
	unsigned char public[PUBLIC_KEY_SIZE];
	struct signing_key key;

	crypto_sign_seed_keypair(public, key.pair, seed);
	return key;
}

const char *signing_key_public(struct arena *arena, const struct signing_key *key)
{
	unsigned char public[PUBLIC_KEY_SIZE];

	crypto_sign_ed25519_sk_to_pk(public, key->pair);
	return text_hex(arena, public, sizeof public);
}

bool public_key_is_valid(const char *public_key)
{
	unsigned char public[PUBLIC_KEY_SIZE];

	return hex_read(public_key, public, sizeof public) &&
	       crypto_core_ed25519_is_valid_point(public);
}

static const char *signed_form(struct arena *arena, const char *claim)
{
	return text_format(arena, "turnpost:%s", claim);
}

const char *claim_sign(struct arena *arena, const struct signing_key *key, const char *claim)
{
	unsigned char signature[crypto_sign_BYTES];
	const char *text = signed_form(arena, claim);

	crypto_sign_detached(signature, NULL, (const unsigned char *)text, strlen(text), key->pair);
	return text_hex(arena, signature, sizeof signature);
}

bool claim_is_signed(struct arena *arena, const char *public_key, const char *claim,
		     const char *signature)
{
	unsigned char public[PUBLIC_KEY_SIZE], bytes[crypto_sign_BYTES];
	const char *text = signed_form(arena, claim);

	return hex_read(public_key, public, sizeof public) &&
	       hex_read(signature, bytes, sizeof bytes) &&
	       crypto_sign_verify_detached(bytes, (const unsigned char *)text, strlen(text),
					   public) == 0;
}

const char *claim_of_head(struct arena *arena, const char *uid, int64_t phase_id, const char *head)
{
	return text_format(arena, "head:%s:%" PRId64 ":%s", uid, phase_id, head);
}

const char *claim_of_receipt(struct arena *arena, const char *uid, seat_t seat, int64_t phase_id,
			     const char *hash)
{
	return text_format(arena, "receipt:%s:%d:%" PRId64 ":%s", uid, seat, phase_id, hash);
}

const char *claim_of_declining(struct arena *arena, const char *uid, int64_t seat, int64_t phase_id,
			       const char *text_hash)
{
	return text_format(arena, "receipt:%s:" DECLINED_FIELD ":%" PRId64 ":%" PRId64 ":%s", uid,
			   seat, phase_id, text_hash);
}

const char *claim_of_end(struct arena *arena, const char *uid, const char *head)
{
	return text_format(arena, "end:%s:%s", uid, head);
}
