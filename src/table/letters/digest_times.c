#include "table/letters/digest_times.h"

#include <glib.h>

#define SHORTEST_TABLE_WAIT (10 * MINUTE)
#define TABLE_STEP (40 * MINUTE)
#define PRIVATE_STEP (5 * MINUTE)
#define LONGEST_PRIVATE_GAP HOUR

/* Parts of the phase, or of a day if that is shorter: four hours, two hours and half an hour. */
#define LONGEST_GAP_PART 6
#define EARLY_CALL_PART 12
#define LAST_CALL_PART 48

/* Mails are kept back so that no gap need be longer, in which more is said than a mail holds. */
#define LONGEST_SILENCE (8 * HOUR)

/* A mail is sent a moment after it is queued, and counts for a day from then. */
#define SENDING_SECONDS 10

static double part_of_phase(const struct digest_pace *pace, int part)
{
	return (pace->deadline ? CLAMP(pace->deadline - pace->opened_at, 0, DAY) : DAY) / part;
}

/* A time before the deadline at which waiting talk goes; 0 if that is not after `since`. */
static instant_t call_after(const struct digest_pace *pace, int part, instant_t since)
{
	instant_t call = pace->deadline - part_of_phase(pace, part);

	return pace->deadline && call > since ? call : 0;
}

static instant_t gathered_at(const struct digest_pace *pace, struct gathered_talk talk)
{
	instant_t halfway = pace->deadline ? (talk.since + pace->deadline) / 2 : 0;
	double steps = (double)pace->mailed.count + 1,
	       longest = part_of_phase(pace, LONGEST_GAP_PART);

	if (pace->gathering != GATHERING_WIDENS)
		return earlier(talk.since + (double)pace->gathering, halfway);
	if (!talk.is_table)
		return earlier(MAX(talk.since + PRIVATE_STEP,
				   talk.mailed_at + MIN(steps * PRIVATE_STEP, LONGEST_PRIVATE_GAP)),
			       halfway);

	/* Halving would mail a busy table's last hour a dozen times. */
	instant_t call = earlier(call_after(pace, EARLY_CALL_PART, talk.since),
				 call_after(pace, LAST_CALL_PART, talk.since));

	/* After the last call it waits for the turn mail, unless that is held up. */
	if (pace->deadline && !call)
		return MAX(talk.since, pace->deadline) + TABLE_STEP;
	return earlier(MAX(talk.since + MIN(SHORTEST_TABLE_WAIT, longest),
			   talk.mailed_at + MIN(steps * TABLE_STEP, longest)),
		       call);
}

/* The last call, if it is still to come and near enough for a mail sent now to count against it. */
static instant_t coming_call(const struct digest_pace *pace)
{
	instant_t call = call_after(pace, LAST_CALL_PART, pace->now);

	return call < pace->now + DAY ? call : 0;
}

static int64_t left_now(const struct digest_pace *pace)
{
	return pace->allowance - (int64_t)pace->mailed.count;
}

/* What may go from now until the last call, for which one mail is kept. */
static int64_t left_to_spread(const struct digest_pace *pace)
{
	instant_t call = coming_call(pace);
	int64_t left = pace->allowance - 1;

	if (!call)
		return left_now(pace);
	FOR_EACH (mail, pace->mailed)
		left -= *mail + DAY > call + MINUTE;
	return left;
}

static int64_t left_to_spend(const struct digest_pace *pace)
{
	return pace->allowance ? MIN(left_now(pace), left_to_spread(pace)) : INT32_MAX;
}

int64_t digest_mails_left(const struct digest_pace *pace)
{
	instant_t call = coming_call(pace);
	int64_t left = left_to_spend(pace);
	int64_t kept = call ? (int64_t)((call - pace->now) / LONGEST_SILENCE) : 0;

	return MAX(left - kept, MIN(left, 1));
}

/* When the reader's next mail is due if those that are left come at even gaps. */
static instant_t spread_at(const struct digest_pace *pace)
{
	instant_t latest = pace->mailed.count ? pace->mailed.items[pace->mailed.count - 1] : 0;
	instant_t from = MAX(MAX(latest, pace->opened_at), pace->now - DAY);
	instant_t until = coming_call(pace) ? coming_call(pace) : from + DAY;

	return from + (until - from) / (double)(MAX(left_to_spread(pace), 0) + 1);
}

instant_t digest_due(const struct digest_pace *pace, struct gathered_talk talk)
{
	instant_t due = gathered_at(pace, talk);
	/* The table leaves half of the allowance to whoever writes to the reader in private. */
	int64_t few = talk.is_table ? MAX(FEW_MAILS, pace->allowance / 2) : FEW_MAILS;

	if (!pace->allowance)
		return due;
	if (left_to_spend(pace) <= few)
		due = MAX(due, spread_at(pace));
	due = earlier(due, call_after(pace, LAST_CALL_PART, talk.since));
	if (left_now(pace) > 0)
		return due;
	return MAX(due, pace->mailed.items[-left_now(pace)] + DAY + SENDING_SECONDS);
}
