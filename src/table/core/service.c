#include "table/core/service.h"

#include <sodium.h>

struct signing_key server_key(const struct secret *secret)
{
	unsigned char seed[KEY_SEED_SIZE];

	crypto_kdf_derive_from_key(seed, sizeof seed, 1, "tp-proof", secret->bytes);
	return signing_key_grow(seed);
}
