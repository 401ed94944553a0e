/*
 * Random streams that replay. A stream is XChaCha20 under a key hashed from a secret seed, a
 * phase and a purpose, so draws for one purpose never shift those for another. Recorded games
 * depend on every detail here.
 */
#ifndef TURNPOST_MODEL_RANDOM_H
#define TURNPOST_MODEL_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#define SEED_SIZE 32

struct seed {
	unsigned char bytes[SEED_SIZE];
};

/* All the randomness of one phase of one game. */
struct chance {
	struct seed seed;
	int64_t phase_id;
};

struct stream {
	unsigned char key[32], block[64];
	uint64_t blocks_used;
	size_t bytes_left;
};

struct seed seed_random(void);
/* The seed that `seed=N` stands for. */
struct seed seed_of_number(int64_t number);

/* The same chance and purpose always give the same stream: open each purpose once a phase. */
struct stream chance_stream(const struct chance *chance, const char *purpose);

/* An even draw from 0 to bound - 1. The bound is at least 1. */
uint32_t stream_below(struct stream *stream, uint32_t bound);
void stream_shuffle(struct stream *stream, int *items, size_t count);

#endif
