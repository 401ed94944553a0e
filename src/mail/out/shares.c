#include "mail/out/shares.h"

#include <glib.h>

#include "model/talk_share.h"

/* These parts of the quota. Weekly games would otherwise keep mail that they never use. */
#define MOST_KEPT (2.0 / 3)
#define MOST_KEPT_FROM_RECEIPTS 0.25
#define OWED_TO_INVITATIONS 0.05

/* Alone, one who may use N times what is spare ends up with N parts in N + 1. */
static const struct {
	double game, cause;
	double left_for_invitations; /* a part of the quota */
} rules[] = {
	[NEED_EXTRA] = {2, 0.5, 2 * OWED_TO_INVITATIONS},
	[NEED_TALK] = {2, 0.5, 2 * OWED_TO_INVITATIONS},
	[NEED_INVITATION] = {4, 1, 0},
	[NEED_RECEIPT] = {4, 1, OWED_TO_INVITATIONS},
	[NEED_TURN] = {4, 4, OWED_TO_INVITATIONS},
};

enum grant share_grant(enum need need, const struct quota_use *quota_use)
{
	double quota = (double)quota_use->quota, unused = quota - (double)quota_use->sent;
	double turns = (double)quota_use->turns_kept;
	double talk_kept = (double)MAX(0, talk_share_of(quota_use->quota, quota_use->readers).all -
						  quota_use->talk_sent);
	double turns_first = need == NEED_TURN ? 0 : MIN(turns, quota * MOST_KEPT_FROM_RECEIPTS);

	if (need == NEED_TALK && talk_kept > 0 && unused > turns_first)
		return GRANT_OWED;
	/* To other mail the part for talk looks spent, so that it makes no difference whether it
	 * is. */
	if (need != NEED_TURN)
		unused -= talk_kept;
	if (quota_use->allowance_left > 0 && unused > turns_first)
		return GRANT_OWED;

	double spare = unused - MIN(turns + (double)quota_use->receipts_kept, quota * MOST_KEPT) -
		       MAX(0, quota * rules[need].left_for_invitations -
				      (double)quota_use->invitations_sent);

	if (need == NEED_INVITATION && spare > 0 &&
	    (double)quota_use->invitations_sent < quota * OWED_TO_INVITATIONS)
		return GRANT_SPARE;
	return (double)quota_use->used_by_game < rules[need].game * spare &&
			       (double)quota_use->used_by_cause < rules[need].cause * spare
		       ? GRANT_SPARE
		       : GRANT_NONE;
}
