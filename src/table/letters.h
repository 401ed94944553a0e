/* Writing letters, each from what its one reader may know, and queueing them. */
#ifndef TURNPOST_TABLE_LETTERS_H
#define TURNPOST_TABLE_LETTERS_H

#include "base/letter.h"
#include "store/people.h"
#include "table/table.h"

/* An empty letter about the game, for this member. */
NEVER_NULL struct letter *letter_for(const struct table *table, const struct member *member,
				     enum letter_kind kind);

/* Adds the member's standing orders. */
void letter_add_sheet(struct letter *letter, const struct table *table);
/* Adds all that a turn mail shows but the news: the position, the secrets and the open orders. */
void letter_add_position(struct letter *letter, const struct table *table);

/* Says who is in the lobby, or whom the phase is waiting for. */
const struct message *table_roll_call(const struct table *table);

/* Queues nothing for a bot, or for a member who has gone. */
void letter_send(struct table *table, const struct member *member, const struct letter *letter);

/*
 * Queues a letter that someone's request brought about, within the limits on answers and on mail
 * to unverified addresses. member_id may be 0. Returns whether it was queued.
 */
bool letter_send_limited(struct visit *visit, const struct person *person, int64_t member_id,
			 const struct letter *letter);

/* Mails the phase as it stands. Of the players who are away, none gets it until the game ends. */
void table_send_turn_mail(struct table *table, bool first);
void table_send_turn_mail_to(struct table *table, struct member *member, bool first);

/* The same as play goes on. In turns it goes only to the seat whose turn it is, and to `also`. */
void table_send_next_turn(struct table *table, audience_t also);

/* Mails the phase again, with this paragraph, to the players who are there and owe orders. */
void table_send_reminders(struct table *table, const struct message *why);

/* Mails every member who is there their untold events now. `except` may be NULL. */
void table_send_notice(struct table *table, const struct message *subject,
		       const struct member *except);

/* The same for the game masters alone. */
void table_tell_masters(struct table *table, const struct message *subject);
void table_tell_seats(struct table *table, audience_t seats, const struct message *subject);

/* Mails the digests that are due. */
void table_send_digests(struct table *table, instant_t due_by);

#endif
