#include "model/random.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

struct seed seed_random(void)
{
	struct seed seed;

	randombytes_buf(seed.bytes, sizeof seed.bytes);
	return seed;
}

struct seed seed_of_number(int64_t number)
{
	struct seed seed;
	char text[48];
	int length = snprintf(text, sizeof text, "turnpost seed %" PRId64, number);

	crypto_generichash(seed.bytes, sizeof seed.bytes, (unsigned char *)text, length, NULL, 0);
	return seed;
}

struct stream chance_stream(const struct chance *chance, const char *purpose)
{
	struct stream stream = {0};
	crypto_generichash_state hash;
	char phase[24];
	int length = snprintf(phase, sizeof phase, "%" PRId64 " ", chance->phase_id);

	crypto_generichash_init(&hash, chance->seed.bytes, SEED_SIZE, sizeof stream.key);
	crypto_generichash_update(&hash, (unsigned char *)phase, length);
	crypto_generichash_update(&hash, (const unsigned char *)purpose, strlen(purpose));
	crypto_generichash_final(&hash, stream.key, sizeof stream.key);
	return stream;
}

static uint32_t next_word(struct stream *stream)
{
	static const unsigned char nonce[crypto_stream_xchacha20_NONCEBYTES];
	uint32_t word = 0;

	if (stream->bytes_left == 0) {
		memset(stream->block, 0, sizeof stream->block);
		crypto_stream_xchacha20_xor_ic(stream->block, stream->block, sizeof stream->block,
					       nonce, stream->blocks_used++, stream->key);
		stream->bytes_left = sizeof stream->block;
	}
	for (size_t i = 0; i < sizeof word; i++)
		word = word << 8 | stream->block[sizeof stream->block - stream->bytes_left--];
	return word;
}

uint32_t stream_below(struct stream *stream, uint32_t bound)
{
	/* Words under this would make the low results likelier. */
	uint32_t uneven = -bound % bound, word;

	do
		word = next_word(stream);
	while (word < uneven);
	return word % bound;
}

void stream_shuffle(struct stream *stream, int *items, size_t count)
{
	for (; count > 1; count--) {
		size_t drawn = stream_below(stream, count);
		int last = items[count - 1];

		items[count - 1] = items[drawn];
		items[drawn] = last;
	}
}
