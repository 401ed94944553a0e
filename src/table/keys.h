/*
 * Keys that prove that their holder was sent a certain mail. A key spells out its claim and
 * carries an 80-bit tag made with the server's secret, so none has to be stored.
 */
#ifndef TURNPOST_TABLE_KEYS_H
#define TURNPOST_TABLE_KEYS_H

#include "base/text.h"

#define SECRET_SIZE 32

struct secret {
	unsigned char bytes[SECRET_SIZE];
};

/* These numbers are in mail already sent. */
enum key_kind {
	KEY_MEMBER = 1,
	KEY_QUESTION = 2,
	KEY_SIGN_IN = 3,
};

struct key_claim {
	enum key_kind kind;
	int64_t id;       /* of the member, question or sign-in; 32 bits */
	int generation;   /* for a member; 16 bits */
	int64_t phase_id; /* for a member; 24 bits */
};

const char *key_write(struct arena *arena, const struct secret *secret, struct key_claim claim);
/* Takes any letter case. Fails unless the key is one of ours, unaltered. */
MUST_CHECK bool key_read(const struct secret *secret, const char *key, struct key_claim *claim);

/* As marks_scrub, and also blanks a key of ours that line ends, quotes or spaces have broken up. */
const char *keys_scrub(struct arena *arena, const struct secret *secret, const char *text);

/* Tells one secret from another, and gives nothing of it away. */
const char *secret_fingerprint(struct arena *arena, const struct secret *secret);

#endif
