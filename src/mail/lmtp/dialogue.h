/* The server's half of LMTP (RFC 2033), as bytes in and bytes out. It knows of no socket. */
#ifndef TURNPOST_MAIL_LMTP_DIALOGUE_H
#define TURNPOST_MAIL_LMTP_DIALOGUE_H

#include "mail/in/inbox.h"

struct lmtp_rules {
	const char *address;  /* the only recipient, with or without a plus tag */
	size_t message_bytes; /* no more of a message is kept */
	/* Called for each recipient. Only a message for which it returns true is acknowledged. */
	bool (*store)(void *context, const struct arrival *arrival);
	void *context;
};

struct lmtp_dialogue;

/* The greeting is its first reply. */
NEVER_NULL struct lmtp_dialogue *lmtp_dialogue_new(const struct lmtp_rules *rules);
void lmtp_dialogue_free(struct lmtp_dialogue *dialogue);

/* Takes what the client sent, cut anywhere. */
void lmtp_dialogue_hear(struct lmtp_dialogue *dialogue, const char *bytes, size_t size);

/* The replies since the last call, or "". They last until the next call with this dialogue. */
const char *lmtp_dialogue_replies(struct lmtp_dialogue *dialogue);

/* Send the last replies, then hang up. */
bool lmtp_dialogue_is_over(const struct lmtp_dialogue *dialogue);

#endif
