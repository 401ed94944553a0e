/*
 * The marks by which we know our own mail when it comes back quoted. They are the same in every
 * language and hold no space, so no client wraps them. Mail already sent carries them for years.
 */
#ifndef TURNPOST_BASE_MARKS_H
#define TURNPOST_BASE_MARKS_H

#include "base/text.h"

/* The first and the last line of each mail. */
#define MARK_OPEN "[[turnpost]]"
#define MARK_CLOSE "[[/turnpost]]"

/*
 * A reply key is this many base32 characters (a-z, 2-7), in any letter case. It travels in three
 * places: LOCAL+KEY@DOMAIN, <tp.KEY.RANDOM@DOMAIN> and a footer line with [[key:KEY]].
 */
#define REPLY_KEY_LENGTH 32
#define REPLY_KEY_ALPHABET "abcdefghijklmnopqrstuvwxyz234567"
#define MARK_MESSAGE_ID "tp."
#define MARK_KEY_OPEN "[[key:"
#define MARK_KEY_CLOSE "]]"

/* Removes the marks, and blanks whatever is shaped like a key, from text meant for others. */
const char *marks_scrub(struct arena *arena, const char *text);

#endif
