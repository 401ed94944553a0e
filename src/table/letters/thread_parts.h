/* Makes the parts of letters from a member's waiting talk, which then counts as mailed. */
#ifndef TURNPOST_TABLE_LETTERS_THREAD_PARTS_H
#define TURNPOST_TABLE_LETTERS_THREAD_PARTS_H

#include "model/letter.h"
#include "store/mail/digests.h"
#include "table/talk/waiting_talk.h"

enum thread_portion {
	PORTION_ALL,      /* of which the oldest is left out, if no mail could hold it */
	PORTION_ONE_MAIL, /* the oldest that fits; the rest waits on */
	PORTION_ONE_POST, /* the oldest post, with the vote that came in it */
};

bool thread_is_public(const struct member_thread *thread);

/* `waiting` is one of `all`, which the caller must write back. */
struct thread thread_take(const struct table *table, const struct member *member,
			  struct member_threads all, struct member_thread *waiting,
			  enum thread_portion portion);

/* For turn mail: adds all the waiting talk to the news, or says that it is on the page. */
void letter_add_waiting_talk(struct letter *letter, struct table *table, struct member *member);

/* For an answer, which may never be sent: adds it to the news, and leaves it waiting. */
void letter_show_waiting_talk(struct letter *letter, const struct table *table,
			      const struct member *member);

/* Has all the talk that the member has ever heard wait for their next turn mail. */
void member_recall_talk(struct table *table, struct member *member);

#endif
