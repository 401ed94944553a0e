/*
 * Tells readers and game masters of mail that has not gone out. These letters are short and hold
 * nothing that a player wrote, so they pass where the one that they are about did not.
 */
#ifndef TURNPOST_TABLE_LETTERS_UNDELIVERED_H
#define TURNPOST_TABLE_LETTERS_UNDELIVERED_H

#include "store/mail/setbacks.h"
#include "store/people/questions.h"
#include "table/core/transaction.h"

/* Queues the letter's stand-in, unless it has one or is about no game. */
void undelivered_tell_reader(struct transaction *transaction, struct undelivered letter);

/* Game masters hear only of a player's turn mail, since any other mail may be a secret. */
void undelivered_report_lost(struct transaction *transaction, struct undelivered letter);
/* Reports each of the person's waiting turn mails once. */
void undelivered_report_late(struct transaction *transaction, int64_t person_id);

/*
 * The provider says that our sending limit kept the letter with this token from going out. It is
 * queued again, but only so often, since whoever did get it could have made the notice up.
 */
void undelivered_take_back(struct transaction *transaction, const char *token,
			   instant_t noticed_at);

/* Flags a person whose mail was refused or came back, and tells their game masters once. */
void undelivered_note_bounce(struct transaction *transaction, int64_t person_id);

/* Tells the game masters that an offer was declined, or that its mail came back. */
void offer_report(struct transaction *transaction, const struct question *offer,
		  enum question_state state);

#endif
