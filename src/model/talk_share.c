#include "model/talk_share.h"

#include <glib.h>

/* Two turn mails, three receipts, and one for all else. */
#define OTHER_MAILS_A_READER 6
/* So that a small game does not keep mail that it will never use. */
#define FEWEST_PARTS 25

struct talk_share talk_share_of(int64_t quota, int64_t readers)
{
	int64_t most = CLAMP(quota - OTHER_MAILS_A_READER * readers, quota / 10, quota / 2);
	int64_t each = MAX(1, MIN(most / MAX(readers, 1), quota / FEWEST_PARTS));

	return (struct talk_share){each, MIN(most, each * readers)};
}
