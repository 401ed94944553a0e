/*
 * Sorts a reply in a conversation into its post and its commands. Here talk is the rule, so a line
 * is a command only if nobody would say it in passing.
 */
#ifndef TURNPOST_TABLE_PARSE_TALK_THREAD_REPLY_H
#define TURNPOST_TABLE_PARSE_TALK_THREAD_REPLY_H

#include "table/parse/clauses.h"

/* How surely a line that starts with a command of talk is meant as one. */
enum address_form {
	ADDRESS_NONE,
	ADDRESS_CAPITAL, /* "Tell Bob he is wrong" may be a sentence */
	ADDRESS_PLAIN,   /* "tell bob he is wrong" */
	ADDRESS_COLON,   /* "Tell Bob: you are wrong" */
};

struct thread_reply {
	const char *post;         /* as written, less the commands; "" if there is none */
	const char *commands;     /* their lines */
	enum address_form form;   /* of a command of talk, with no post before it */
	const char *private_line; /* elsewhere, one that seems meant for a few; or NULL */
	bool is_for_team;         /* all such lines name the writer's team */
	bool is_only_orders;      /* the post is exact orders, with at most greetings */
};

/* `channels` are the names of the writer's. The state's `parsed` is not used. */
struct thread_reply thread_reply_read(const struct reader_state *state, struct strings channels,
				      const char *text);

#endif
