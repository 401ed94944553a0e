/* Chooses the next letter to send: within its share of the quota, and with those it can absorb. */
#ifndef TURNPOST_MAIL_OUT_PICKING_H
#define TURNPOST_MAIL_OUT_PICKING_H

#include "mail/out/sender.h"
#include "store/mail/outbox.h"

enum pick {
	PICK_NOTHING,
	PICK_HELD, /* a letter was due, and has been put off; there may be another */
	PICK_LEASED,
};

enum pick pick_letter(struct arena *arena, struct senders *senders, struct db *db,
		      struct outbox_choice choice, struct outbox_row *row);

#endif
