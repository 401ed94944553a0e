#include "table/core/keys.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "model/mail_markers.h"

/* A key's 20 bytes are the tag, then kind (1), id (4), generation (2) and phase (3), big-endian. */
#define TAG_SIZE 10
#define CLAIM_SIZE 10
#define KEY_SIZE (TAG_SIZE + CLAIM_SIZE)
#define BITS_PER_CHARACTER 5

enum purpose {
	PURPOSE_FINGERPRINT = 1,
	PURPOSE_KEYS = 2,
	PURPOSE_FORMS = 3,
};

static struct secret derive(const struct secret *secret, enum purpose purpose)
{
	struct secret derived;

	crypto_kdf_derive_from_key(derived.bytes, SECRET_SIZE, purpose, "turnpost", secret->bytes);
	return derived;
}

const char *secret_fingerprint(struct arena *arena, const struct secret *secret)
{
	struct secret derived = derive(secret, PURPOSE_FINGERPRINT);

	return text_hex(arena, derived.bytes, SECRET_SIZE);
}

const char *key_for_forms(struct arena *arena, const struct secret *secret, int64_t person_id)
{
	struct secret derived = derive(secret, PURPOSE_FORMS);
	uint64_t claim = GUINT64_TO_BE(person_id);
	unsigned char tag[crypto_auth_BYTES];

	crypto_auth(tag, (const unsigned char *)&claim, sizeof claim, derived.bytes);
	return text_hex(arena, tag, sizeof tag);
}

static void make_tag(const struct secret *secret, const unsigned char claim[CLAIM_SIZE],
		     unsigned char tag[TAG_SIZE])
{
	struct secret derived = derive(secret, PURPOSE_KEYS);
	unsigned char whole[crypto_auth_BYTES];

	crypto_auth(whole, claim, CLAIM_SIZE, derived.bytes);
	memcpy(tag, whole, TAG_SIZE);
}

static void put(unsigned char **at, int size, uint64_t number)
{
	while (size--)
		*(*at)++ = (unsigned char)(number >> 8 * size);
}

static int64_t get(const unsigned char **at, int size)
{
	int64_t number = 0;

	while (size--)
		number = number << 8 | *(*at)++;
	return number;
}

const char *key_write(struct arena *arena, const struct secret *secret, struct key_claim claim)
{
	unsigned char bytes[KEY_SIZE], *at = bytes + TAG_SIZE;
	char *key = arena_alloc(arena, REPLY_KEY_LENGTH + 1);

	put(&at, 1, claim.kind);
	put(&at, 4, claim.id);
	put(&at, 2, claim.generation);
	put(&at, 3, claim.phase_id);
	make_tag(secret, bytes + TAG_SIZE, bytes);
	for (int character = 0, bit = 0; character < REPLY_KEY_LENGTH; character++) {
		int value = 0;

		for (int i = 0; i < BITS_PER_CHARACTER; i++, bit++)
			value = value << 1 | (bytes[bit / 8] >> (7 - bit % 8) & 1);
		key[character] = REPLY_KEY_ALPHABET[value];
	}
	return key;
}

bool key_read(const struct secret *secret, const char *key, struct key_claim *claim)
{
	static const char alphabet[] = REPLY_KEY_ALPHABET;
	unsigned char bytes[KEY_SIZE] = {0}, tag[TAG_SIZE];
	const unsigned char *at = bytes + TAG_SIZE;

	if (!key || strlen(key) != REPLY_KEY_LENGTH)
		return false;
	for (int bit = 0; *key; key++) {
		const char *found = strchr(alphabet, g_ascii_tolower(*key));

		if (!found)
			return false;
		for (int i = BITS_PER_CHARACTER - 1; i >= 0; i--, bit++)
			bytes[bit / 8] |= ((found - alphabet) >> i & 1) << (7 - bit % 8);
	}
	make_tag(secret, at, tag);
	if (sodium_memcmp(tag, bytes, TAG_SIZE) != 0)
		return false;
	claim->kind = (enum key_kind)get(&at, 1);
	claim->id = get(&at, 4);
	claim->generation = (int)get(&at, 2);
	claim->phase_id = get(&at, 3);
	return true;
}

/* Gathers a key's worth of characters from here on, and returns their end if they are one. */
static const char *end_of_key(const struct secret *secret, const char *text)
{
	char key[REPLY_KEY_LENGTH + 1] = {0};
	struct key_claim claim;

	for (size_t length = 0; *text && length < REPLY_KEY_LENGTH; text++)
		if (strchr(REPLY_KEY_ALPHABET, g_ascii_tolower(*text)))
			key[length++] = g_ascii_tolower(*text);
	/* The high bits of the kind are zero, which spares most of the text a tag. */
	if (key[TAG_SIZE * 8 / BITS_PER_CHARACTER] != *REPLY_KEY_ALPHABET)
		return NULL;
	return key_read(secret, key, &claim) ? text : NULL;
}

const char *keys_blank(struct arena *arena, const struct secret *secret, const char *text)
{
	struct buffer scrubbed = {arena};

	while (text && *text) {
		const char *end = strchr(REPLY_KEY_ALPHABET, g_ascii_tolower(*text))
					  ? end_of_key(secret, text)
					  : NULL;

		if (end)
			buffer_add(&scrubbed, "…");
		else
			buffer_add_bytes(&scrubbed, text, 1);
		text = end ? end : text + 1;
	}
	return buffer_text(&scrubbed);
}

const char *keys_scrub(struct arena *arena, const struct secret *secret, const char *text)
{
	return marks_scrub(arena, keys_blank(arena, secret, text));
}
