/*
 * The conversations of a game, as one member sees them. Each has a name that never changes:
 *
 *     table    dead    team    team-wolves    private-2-5-7    notes-3
 *     newspaper    alliance-3-north-star    unsigned-to-2-5    unsigned-2-5
 *
 * The numbers are seats, and notes from the lobby are notes-0. Only the name may be shown, since a
 * gap in any numbering would betray secret talk. Who reads a conversation changes with the game,
 * so each post keeps the audience that it had.
 *
 * An unsigned letter to seats 2 and 5 is written in unsigned-to-2-5, where only its writer's seat
 * hears it, and is read in unsigned-2-5, where nobody can write. So nothing of the readers' depends
 * on who wrote it.
 */
#ifndef TURNPOST_TABLE_TALK_CONVERSATIONS_H
#define TURNPOST_TABLE_TALK_CONVERSATIONS_H

#include "store/games/conversations.h"
#include "table/core/table.h"

#define TABLE_CONVERSATION "table"
#define NEWSPAPER_CONVERSATION "newspaper"

enum conversation_kind {
	CONVERSATION_TABLE,
	CONVERSATION_NEWSPAPER, /* its posts are stored without their writers */
	CONVERSATION_CHANNEL,   /* a team's, an alliance's, or the dead's */
	CONVERSATION_PRIVATE,
	CONVERSATION_UNSIGNED_IN,
	CONVERSATION_UNSIGNED_OUT,
	CONVERSATION_NOTES, /* between one seat and the game masters */
};

struct conversation {
	enum conversation_kind kind;
	const char *name;
	const struct message *label; /* a channel's, if its game has one for it */
	const struct message *title; /* a channel's is a secret, and no subject may show it */
	struct readers readers;      /* of a post made now; none if the member cannot write */
	/* A sentence: who will read what the member writes, or why they cannot write. */
	const struct message *who_reads;
	/* Of the posts that the member hears. Only conversations_of sets these. */
	int64_t post_count, last_post;
};

NAMED_LIST(conversations, struct conversation);

/* All that the member has heard or can write to, but no private one that has yet to begin. */
struct conversations conversations_of(const struct table *table, const struct member *member);

/* Fails alike for a conversation that does not exist, and one that the member may not know of. */
MUST_CHECK bool conversation_find(const struct table *table, const struct member *member,
				  const char *name, struct conversation *found);

const char *conversation_private_name(struct arena *arena, audience_t seats);
/* Of the one in which to write to these seats without a name, or to read what is so written. */
const char *conversation_unsigned_name(struct arena *arena, audience_t seats, bool for_writing);
/* Whether what is written there goes out with no name. The name may be NULL. */
bool conversation_is_unsigned(const char *name);
/* The seats in a name such as "private-2-5". Other parts count for nothing. */
audience_t conversation_seats(const struct table *table, const char *name);
const char *conversation_notes_name(struct arena *arena, seat_t seat);
/* Of one of the channels that `team` reaches. */
const char *conversation_team_name(struct arena *arena, const struct talk_channel *channel);
/* Of the one that the member's `say` reaches: the table, or the channel of the silenced. */
const char *conversation_open_name(const struct table *table, const struct member *member);

/* Whether a post to this audience would now reach nobody but those who were expected. */
bool readers_cover(const struct table *table, struct readers expected, audience_t audience);

/* For a form or the API to hand back. */
const char *readers_write(struct arena *arena, struct readers readers);
MUST_CHECK bool readers_read(struct arena *arena, const char *text, struct readers *readers);

/* The number for a letter's `route`: a reply to it is a post there, for the present readers. */
int64_t conversation_route(const struct table *table, const struct member *member,
			   const struct conversation *conversation);

#endif
