/*
 * The marks by which we know our own mail when it comes back quoted. They are the same in every
 * language and hold no space, so no client wraps them. Mail already sent carries them for years.
 */
#ifndef TURNPOST_MODEL_MAIL_MARKERS_H
#define TURNPOST_MODEL_MAIL_MARKERS_H

#include "base/text.h"

/*
 * A mail's first line starts with the hidden opening, so that its first words are the news. These
 * zero-width characters stay in a client's quote, also one made from the HTML, and no script has
 * them in this order. The HTML ends with the hidden closing, and the plain text with MARK_CLOSE.
 */
#define MARK_HIDDEN_OPEN "\u200c\u200d\u200c\u200c"
#define MARK_HIDDEN_CLOSE "\u200c\u200d\u200d\u200c"
#define MARK_CLOSE "[[/turnpost]]"
/* The first line of mail from release 0.1.0. */
#define MARK_OPEN "[[turnpost]]"
/* Opens each line of our plain text that would otherwise be read as an order. */
#define NOT_AN_ORDER "→ "

/* The first opening or closing of either kind in the text, or NULL. */
const char *mark_find_opening(const char *text);
const char *mark_find_closing(const char *text);

/* Of the mark that the text starts with, or 0. */
size_t mark_length(const char *text);

/*
 * A reply key is this many base32 characters (a-z, 2-7), in any letter case. It travels in three
 * places: LOCAL+KEY@DOMAIN, <tp.KEY.RANDOM@DOMAIN> and a footer line with [[key:KEY]].
 */
#define REPLY_KEY_LENGTH 32
#define REPLY_KEY_ALPHABET "abcdefghijklmnopqrstuvwxyz234567"
#define MARK_MESSAGE_ID "tp."
#define MARK_KEY_OPEN "[[key:"
#define MARK_KEY_CLOSE "]]"

/* A mail's signed proofs travel whole in this header. */
#define PROOF_HEADER "Turnpost-Proof"

/* Lets a person, or a scanner for leaked secrets, know a token by sight. Its bytes follow in hex.
 */
#define API_TOKEN_PREFIX "turnpost_"
#define API_TOKEN_BYTES 32

/*
 * Removes marks and API tokens from text meant for others. Only the service's secret tells a bare
 * key from any other long word: keys_blank takes those out as a text comes in.
 */
const char *marks_scrub(struct arena *arena, const char *text);

/* The outbox token in one of our Message-IDs, or NULL if it is not ours. */
const char *message_id_token(struct arena *arena, const char *message_id);

#endif
