/* Writing letters, each from what its one reader may know. */
#ifndef TURNPOST_TABLE_LETTERS_LETTERS_H
#define TURNPOST_TABLE_LETTERS_LETTERS_H

#include "model/letter.h"
#include "store/mail/outbox.h"
#include "store/people/people.h"
#include "table/core/table.h"

/* An empty letter about the game, for this member. */
NEVER_NULL struct letter *letter_for(const struct table *table, const struct member *member,
				     enum letter_kind kind);

/* Adds the member's standing orders. */
void letter_add_sheet(struct letter *letter, const struct table *table);
/* Adds all that a turn mail shows but the news: the position, the secrets and the open orders. */
void letter_add_position(struct letter *letter, const struct table *table);
/* Says so if the players are anonymous, or their talk is not as in most games. */
void letter_add_terms_of_talk(struct letter *letter, const struct table *table);

/* Adds a paragraph if the game master has a seat. */
void letter_add_master_seat(struct letter *letter, const struct table *table);
/* Adds that, and who can see the votes of a secret ballot that the member knows to be open. */
void letter_add_notices(struct letter *letter, const struct table *table,
			const struct member *member);

/* Says who is in the lobby, or whom the phase is waiting for. */
const struct message *table_roll_call(const struct table *table);

/* Mails the phase as it stands. Of the players who are away, none gets it until the game ends. */
void table_send_turn_mail(struct table *table, bool first);
void table_send_turn_mail_to(struct table *table, struct member *member, bool first);

/* The same as play goes on. In turns it goes only to the seat whose turn it is, and to `also`. */
void table_send_next_turn(struct table *table, audience_t also);

/* Mails the phase again, with this paragraph, to the players who are there and owe orders. Returns
 * their seats. */
audience_t table_send_reminders(struct table *table, const struct message *why, enum need need);

/* Mails every member who is there their untold events now. `except` may be NULL. */
void table_send_notice(struct table *table, const struct message *subject,
		       const struct member *except);

/* The same for the game masters alone. */
void table_tell_masters(struct table *table, const struct message *subject);
void table_tell_seats(struct table *table, audience_t seats, const struct message *subject);

/* For news that any player may cause. Where they are many, it waits for a digest. */
void table_tell_masters_of_player(struct table *table, const struct message *subject);

/* Mails the digests of news that are due. digests.h has those of talk. */
void table_send_digests(struct table *table, instant_t due_by);

#endif
