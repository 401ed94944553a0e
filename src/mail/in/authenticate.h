/* Works out who a message is from, and answers their registered address. */
#ifndef TURNPOST_MAIL_IN_AUTHENTICATE_H
#define TURNPOST_MAIL_IN_AUTHENTICATE_H

#include "files/attachment.h"
#include "i18n/message.h"
#include "table/core/transaction.h"

/* A person's message. Any of the strings but `typed` may be NULL. */
struct post {
	const char *from;
	const char *key;
	bool key_is_in_doubt; /* it still says who writes, but not where the text goes */
	const char *typed;
	const char *answered; /* see struct typed_text */
	struct attachments attachments;
	instant_t written_at;
	struct strings identity; /* the same only for another delivery of this message */
	/* If set, the message is refused for this reason, as long as we know whom to tell. */
	const struct message *fault;
	/* Why its text is refused. Unlike a fault, this is said to anyone who asks for something.
	 */
	const struct message *undecoded;
	const char *subject;
	bool from_is_forged;      /* as a mail server marked it */
	struct messages left_out; /* tells of each thing in the mail that is not read */
	bool is_cut_at_end;
	const struct post *as_written; /* the same, with its text as a sheet or a report wants it */
};

struct post_outcome {
	const char *what; /* a word for the inbox and the log */
	int64_t member_id;
	struct messages refusal; /* what the answer gave as the reason */
};

struct post_outcome post_judge(struct transaction *transaction, const struct post *post);

#endif
