/*
 * The languages that we speak. Each thread has one in use, English at first, in which messages are
 * worded and orders may be typed. Nothing here depends on the system's locales.
 */
#ifndef TURNPOST_I18N_LANGUAGE_H
#define TURNPOST_I18N_LANGUAGE_H

#include <stdint.h>

#include "base/arena.h"

#define LANGUAGE_CODES "en ru pl"
#define MAX_PLURAL_FORMS 3

struct language {
	const char *code;
	const char *name; /* in itself */
	int (*plural_form)(int64_t n);
};

/* English comes first. It ends at one with no code. */
extern const struct language languages[];
#define ENGLISH (&languages[0])

/* Returns NULL for an unknown code, and for NULL. */
const struct language *language_find(const char *code);

/* The best of ours by an Accept-Language header, which may be NULL; NULL if it names none. */
const struct language *language_preferred(struct arena *arena, const char *header);

const struct language *language_in_use(void);
/* NULL stands for English. Returns the one that was in use, for the caller to put back. */
const struct language *language_use(const struct language *language);

#endif
