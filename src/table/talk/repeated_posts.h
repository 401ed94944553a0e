/*
 * A post gets no answer, so no limit on answers stops two automatic responders that reply to each
 * other's posts. They are known by how they repeat themselves, or else by their pace.
 */
#ifndef TURNPOST_TABLE_TALK_REPEATED_POSTS_H
#define TURNPOST_TABLE_TALK_REPEATED_POSTS_H

#include "table/core/table.h"

/*
 * Why this reply by mail may be a responder's, or NULL. Only the writer's own posts count. The text
 * is NULL for a reply that has only files.
 */
const struct message *post_seems_automatic(const struct table *table, const struct member *writer,
					   const char *conversation, audience_t audience,
					   const char *text);

#endif
