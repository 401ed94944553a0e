/* Adding posts and notices to conversations. */
#ifndef TURNPOST_TABLE_TALK_POSTING_H
#define TURNPOST_TABLE_TALK_POSTING_H

#include "files/file_ref.h"
#include "table/talk/conversations.h"

/* Adds a post, which the speaker must be able to write, and brings on its readers' digests. */
void table_post(struct table *table, const struct member *speaker,
		const struct conversation *conversation, const char *text, struct file_refs files);
/* The same, but it is mailed in no thread: everyone's next notice or turn mail has it. */
void table_post_as_news(struct table *table, const struct member *speaker,
			const struct conversation *conversation, const char *text,
			struct file_refs files);

/*
 * Adds the service's own words, such as a roll, to be kept and shown among the posts. It takes only
 * the conversation's name, label and audience. `cause`, who may be NULL, is not mailed it.
 */
void table_post_notice(struct table *table, const struct member *cause,
		       const struct conversation *conversation, const struct message *notice);

/* Adds an event that is no post, to be mailed in the conversation that has this audience, if any.
 */
void table_tell_with_talk(struct table *table, const struct member *cause, audience_t audience,
			  const struct message *message);

#endif
