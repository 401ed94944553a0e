/*
 * Shares out the daily quota. Each player and game master has an allowance of turn mail and of
 * receipts, and parts are kept for talk and invitations. The rest is spare. Whoever uses it must
 * stop at a multiple of what is still spare, so there is always some left for those who have used
 * less.
 */
#ifndef TURNPOST_MAIL_OUT_SHARES_H
#define TURNPOST_MAIL_OUT_SHARES_H

#include "store/mail/quota.h"

enum grant {
	GRANT_NONE,
	GRANT_OWED,  /* on the reader's allowance, or the part for talk */
	GRANT_SPARE, /* on the shares of its game and of whoever caused it */
};

enum grant share_grant(enum need need, const struct quota_use *quota_use);

#endif
