/*
 * Conversations as a member reads them on the page. A post is known there by its place: 1 for the
 * first of the conversation that this reader hears. So places have no gaps to betray other talk.
 */
#ifndef TURNPOST_STORE_GAMES_READING_H
#define TURNPOST_STORE_GAMES_READING_H

#include "store/games/conversations.h"

struct listener {
	int64_t game_id, member_id;
	audience_t hearing;
	int64_t after; /* they hear no post up to this event */
};

struct progress {
	const char *conversation;
	int64_t posts;
	int64_t unread; /* those after both the read mark and the listener's own latest post */
};

NAMED_LIST(progress_list, struct progress);

/* Of each conversation with an audience that the listener hears. */
struct progress_list reading_progress(struct db *db, const struct listener *listener);

/* The event number of the post that has this many after it, or 0. */
int64_t reading_post_back(struct db *db, const struct listener *listener, const char *conversation,
			  int64_t later_posts);

/* Moves the read mark to this event, unless it is further already. */
void reading_mark(struct db *db, const struct listener *listener, const char *conversation,
		  int64_t number);

struct placed_post {
	int64_t place, phase_id, speaker_id;
	instant_t at;
	const struct message *message;
};

NAMED_LIST(placed_posts, struct placed_post);

struct post_search {
	const char *conversation;
	struct ids speakers; /* members; none for anyone */
	int64_t through;     /* an event number */
	int limit;
};

/* The newest that fit, oldest first. */
struct placed_posts reading_posts(struct db *db, const struct listener *listener,
				  struct post_search search);

#endif
