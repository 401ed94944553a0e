/* The door for mail: works out who a message is from, and answers their registered address. */
#ifndef TURNPOST_TABLE_POST_H
#define TURNPOST_TABLE_POST_H

#include "base/message.h"
#include "table/service.h"

/* A person's message. Any of the strings but `typed` may be NULL. */
struct post {
	const char *from;
	const char *key;
	const char *typed;
	instant_t written_at;
	struct strings identity; /* the same only for another delivery of this message */
	/* If set, the message is refused for this reason, as long as we know whom to tell. */
	const struct message *fault;
	bool from_is_forged;
};

struct post_outcome {
	const char *what; /* a word for the inbox and the log */
	int64_t member_id;
	struct messages refusal; /* what the answer gave as the reason */
};

/* Reserves the games that these keys, any of which may be NULL, are for. */
void post_expect(struct visit *visit, struct strings keys);
struct post_outcome post_judge(struct visit *visit, const struct post *post);

/* Flags a person whose mail was refused or came back, and tells their game masters once. */
void post_note_bounce(struct visit *visit, int64_t person_id);

#endif
