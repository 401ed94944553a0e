/* Whether mail is stuck or short, as a game master may be told. */
#ifndef TURNPOST_TABLE_LETTERS_MAIL_HEALTH_H
#define TURNPOST_TABLE_LETTERS_MAIL_HEALTH_H

#include "i18n/message.h"
#include "table/core/transaction.h"

/*
 * One message for each trouble, and none while all is well. They are the same for every reader and
 * game, and hold no name, count or time, so a blind master may have them. It only reads.
 */
struct messages mail_health(struct transaction *transaction);

#endif
