/*
 * The work in a mailbox that no order or deadline should wait for: filing judged replies, clearing
 * the Sent folder, and fetching what a poll has put off. It has its own thread and connection.
 */
#ifndef TURNPOST_MAIL_IMAP_CHORES_H
#define TURNPOST_MAIL_IMAP_CHORES_H

#include "mail/imap/imap.h"

struct imap_chores;

NEVER_NULL struct imap_chores *imap_chores_start(const struct imap_polling *polling, int stop);
/* Asks for a round. Call it after a poll that went well, which shows that the login works. */
void imap_chores_wake(const struct imap_chores *chores);
/* Waits for the thread, which ends once `stop` is readable. */
void imap_chores_end(struct imap_chores *chores);

#endif
