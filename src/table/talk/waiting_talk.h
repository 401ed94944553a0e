/* The talk that each member has heard and has yet to be mailed. letters/digests.h mails it. */
#ifndef TURNPOST_TABLE_TALK_WAITING_TALK_H
#define TURNPOST_TABLE_TALK_WAITING_TALK_H

#include "table/core/table.h"

/* One conversation's mail to one member. */
struct member_thread {
	const char *name;
	int64_t first_waiting; /* an event's number, or 0 if nothing waits */
	/* When the first of those came that was meant for the member, and not only overheard; or 0.
	 */
	instant_t since;
	instant_t mailed_at; /* when it last had a mail of its own, or 0 */
};

NAMED_LIST(member_threads, struct member_thread);

/* In the order in which the member first heard them, which gives private ones their numbers. */
struct member_threads member_threads_read(struct arena *arena, const struct member *member);
void member_threads_write(struct table *table, struct member *member,
			  struct member_threads threads);

/* Adds a post, or an event that is told among posts, and queues it in the `thread` that it names.
 */
int64_t table_add_to_thread(struct table *table, struct event_row event);

/* Has all that the member can hear of these conversations wait for their next turn mail. */
void member_threads_recall(struct table *table, struct member *member, struct strings names);

/* Has the scheduler work out anew when the member's talk is due. */
void member_threads_replan(struct table *table, struct member *member);

#endif
