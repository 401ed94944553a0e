/*
 * The part of the daily quota that is set aside for talk. It follows from the quota and the number
 * of readers alone. If it followed what is really left, secret talk would delay the mail of those
 * who cannot hear it, and so show.
 */
#ifndef TURNPOST_MODEL_TALK_SHARE_H
#define TURNPOST_MODEL_TALK_SHARE_H

#include <stdint.h>

/* Mails in any 24 hours. */
struct talk_share {
	int64_t each; /* at least one, even if that is more than all together have */
	int64_t all;
};

/* The readers are the players and game masters of all running games. */
struct talk_share talk_share_of(int64_t quota, int64_t readers);

#endif
