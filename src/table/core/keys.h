/*
 * Keys that prove that their holder was sent a certain mail. A key spells out its claim and
 * carries an 80-bit tag made with the server's secret, so none has to be stored.
 */
#ifndef TURNPOST_TABLE_CORE_KEYS_H
#define TURNPOST_TABLE_CORE_KEYS_H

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
	/* These only unsubscribe, so a mail provider may hold them. */
	KEY_END_WATCHING = 4,    /* the id is a member's */
	KEY_END_INVITATIONS = 5, /* the id is a person's */
	KEY_ROUTE = 6,           /* as KEY_MEMBER, with a reply route's number for the phase */
	KEY_END_TALK = 7,        /* this too only unsubscribes; the id is a person's */
	KEY_GUESS = 8, /* as KEY_MEMBER, with the number of one of their guesses for the phase */
};

#define LAST_KEY_GENERATION UINT16_MAX

struct key_claim {
	enum key_kind kind;
	int64_t id;       /* of the member, question or sign-in; 32 bits */
	int generation;   /* for a member; 16 bits */
	int64_t phase_id; /* for a member; 24 bits */
};

static inline bool key_is_members(struct key_claim claim)
{
	return claim.kind == KEY_MEMBER || claim.kind == KEY_ROUTE || claim.kind == KEY_GUESS;
}

const char *key_write(struct arena *arena, const struct secret *secret, struct key_claim claim);
/* Takes any letter case. Fails unless the key is one of ours, unaltered. */
MUST_CHECK bool key_read(const struct secret *secret, const char *key, struct key_claim *claim);

/* Blanks each key of ours, even one that line ends, quote marks or spaces have broken up. */
const char *keys_blank(struct arena *arena, const struct secret *secret, const char *text);
/* Does that, and then marks_scrub. */
const char *keys_scrub(struct arena *arena, const struct secret *secret, const char *text);

/* In hex. It shows that a form is from a page that was made for this person, and opens nothing. */
const char *key_for_forms(struct arena *arena, const struct secret *secret, int64_t person_id);

/* Tells one secret from another, and gives nothing of it away. */
const char *secret_fingerprint(struct arena *arena, const struct secret *secret);

#endif
