/* What we make of a raw message: who sent it, under which key, and what they typed. */
#ifndef TURNPOST_MAIL_IN_INCOMING_H
#define TURNPOST_MAIL_IN_INCOMING_H

#include "base/facts.h"

enum incoming_kind {
	INCOMING_REPLY,  /* a person's */
	INCOMING_BOUNCE, /* a delivery report */
	INCOMING_AUTO,   /* any other machine's */
};

/* A message as it was stored, with what the transport knew. Unknown addresses are NULL. */
struct raw_mail {
	const char *bytes;
	size_t size;
	const char *recipient;
	const char *sender; /* "" is the null sender */
};

struct incoming_settings {
	const char *address;      /* the service's mailbox */
	const char *trusted_host; /* whose Authentication-Results count, or NULL */
	bool wants_whole_text;
};

/* Strings are valid UTF-8, and NULL when the message does not have them. */
struct incoming {
	enum incoming_kind kind;
	/* It broke the parser or its limits, or is not mail. At most its headers are known. */
	bool broken;
	const char *from; /* in lower case; NULL unless there is exactly one address */
	const char *message_id;
	int64_t date; /* Unix seconds, or 0 */
	const char *subject;
	/* From the recipient, In-Reply-To or the footer; in lower case, and unchecked. */
	const char *key;
	bool dmarc_failed;
	const char *body_hash;  /* hex, of the whole decoded text; never NULL */
	const char *typed;      /* the newly typed lines; never NULL */
	const char *whole_text; /* quotes and all, if it was asked for */

	struct facts attachments; /* the names and texts of the first attached text files */

	/* For a bounce. */
	const char *bounced_id;      /* the Message-ID of the mail of ours that it is about */
	const char *bounced_address; /* in lower case */
	bool bounce_is_final;        /* not a warning of delay, nor a report of success */
};

/*
 * Parses in a child process with limits on time and memory. Returns false only when the child
 * could not be run, which says nothing about the message: try again later.
 */
MUST_CHECK bool incoming_read(struct arena *arena, const struct raw_mail *raw,
			      const struct incoming_settings *settings, struct incoming *incoming);

#endif
