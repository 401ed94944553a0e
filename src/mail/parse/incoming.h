/* What we make of a raw message: who sent it, under which key, and what they typed. */
#ifndef TURNPOST_MAIL_PARSE_INCOMING_H
#define TURNPOST_MAIL_PARSE_INCOMING_H

#include "files/attachment.h"
#include "mail/parse/reply/verbatim.h"
#include "model/facts.h"

enum incoming_kind {
	INCOMING_REPLY,    /* a person's */
	INCOMING_REACTION, /* an emoji that a person tapped, in their client's words */
	INCOMING_BOUNCE,   /* a delivery report */
	INCOMING_AUTO,     /* any other machine's */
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
	struct strings order_words; /* that start orders, beyond those of the built-in games */
};

/* Why something that the sender may have meant to attach is not among the message's files. */
enum withholding {
	WITHHELD_AS_OURS,     /* a picture from our own mail */
	WITHHELD_AS_MAIL,     /* a whole message, or a container that may hold one */
	WITHHELD_AS_ASIDE,    /* it is part of a quote or a signature */
	WITHHELD_AS_EMBEDDED, /* a picture in the text that is no part of the message; it has no
				 name */
	WITHHELD_AS_TOO_MANY,
	WITHHOLDING_COUNT,
};

struct withheld {
	const char *name;
	enum withholding why;
};

/* Strings are valid UTF-8, and NULL when the message does not have them. */
struct incoming {
	enum incoming_kind kind;
	/* It broke the parser or its limits, or is not mail. At most its headers are known. */
	bool broken;
	const char *from; /* in lower case; NULL unless there is exactly one address */
	const char *message_id, *in_reply_to; /* without their brackets */
	int64_t date;                         /* Unix seconds, or 0 */
	const char *subject;
	/* From the recipient, In-Reply-To, the footer or the subject; in lower case, and unchecked.
	 */
	const char *key;
	bool key_is_in_doubt; /* this may be no person's reply to the mail that had it */
	bool dmarc_failed;
	const char *body_hash;  /* hex, of the whole decoded text; never NULL */
	const char *typed;      /* the newly typed lines; never NULL */
	const char *whole_text; /* quotes and all, if it was asked for */
	/* What was left out of `typed`, as in struct typed_text. */
	const char *after_end, *doubtful;
	const char *answered; /* see struct typed_text */
	bool had_struck_text;
	struct verbatim_text verbatim; /* its text is NULL if it is the same as `typed` */

	struct attachments files;
	LIST_OF(struct withheld) withheld;

	/* For a bounce. */
	const char *bounced_id;      /* the Message-ID of the mail of ours that it is about */
	const char *bounced_address; /* in lower case */
	bool bounce_is_final;        /* not a warning of delay, nor a report of success */
	bool bounce_is_for_limit;    /* our own provider says that we have sent too much */
};

/*
 * Parses in a child process with limits on time and memory. Returns false only when the child
 * could not be run, which says nothing about the message: try again later.
 */
MUST_CHECK bool incoming_read(struct arena *arena, const struct raw_mail *raw,
			      const struct incoming_settings *settings, struct incoming *incoming);

#endif
