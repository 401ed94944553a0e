/* Whose fault each kind of SMTP refusal is taken to be. */
#include "mail/out/refusal.h"
#include "../unit/unit.h"

static void check_all(struct arena *arena, enum smtp_stage stage, enum delivery_result expected,
		      const char *const *answers)
{
	for (; *answers; answers++)
		if (refusal_blame(arena, stage, *answers, "daily@relay.test") != expected)
			fail_msg("misjudged: %s", *answers);
}

#define CHECK_ALL(stage, expected, ...)                                                            \
	check_all(*state, stage, expected, (const char *const[]){__VA_ARGS__, NULL})

static void it_points_at_the_recipient(void **state)
{
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_REFUSED, "550 5.1.1 * unknown in relay table",
		  "550-5.1.1 No such account.\r\n550 5.1.1 Ask the sender\r\n",
		  "550-No such\r\n550 user", "553 5.1.3 Bad address", "552 5.2.2 Quota exceeded");
	CHECK_ALL(SMTP_MESSAGE, DELIVERY_REFUSED, "550 5.1.1 Unknown");
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_DEFERRED, "450 4.7.1 Greylisted",
		  "451 Greylisted, come back", "452 4.2.2 Over quota", "450",
		  "450 4.1.2 * Recipient address rejected: Domain not found");
}

static void it_points_at_the_letter(void **state)
{
	CHECK_ALL(SMTP_SENDER, DELIVERY_UNFIT, "552 5.3.4 Message size exceeds fixed limit", "552",
		  "552 Error: message size exceeds fixed maximum message size");
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_UNFIT, "552 5.2.3 Too much for this one");
	CHECK_ALL(SMTP_MESSAGE, DELIVERY_UNFIT, "554 Looks like spam", "552 5.3.4 Too big",
		  "552 Error: Too much mail data", "554 5.6.0 Malformed",
		  "552-5.7.0 This message was blocked because its\r\n552 5.7.0 content is unsafe");
}

static void it_points_at_us(void **state)
{
	CHECK_ALL(SMTP_OPENING, DELIVERY_OUTAGE, "535 5.7.8 No", "554 Go away", "421 Busy");
	CHECK_ALL(SMTP_SENDER, DELIVERY_OUTAGE, "550 5.1.1 User unknown", "451 Later",
		  "552 Sending quota exceeded");
	CHECK_ALL(SMTP_SENDER, DELIVERY_BLOCKED, "452 4.3.1 Insufficient system storage");
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_BLOCKED, "421 4.7.0 Closing", "530 5.7.0 Sign in",
		  "454 4.7.1 * Relay access denied", "550 relaying not permitted",
		  "553 5.1.8 * Domain not found", "554 5.7.1 * Client host rejected",
		  "554 5.7.1 * Recipient address rejected: policy quota exceeded",
		  "550 Daily limit reached", "451 Rate limit hit", "550 Too many messages",
		  "451-Local error\r\n451 in processing\r\n", "421-Busy\r\n421 Goodbye\r\n",
		  ("450-Requested mail action not taken: mailbox unavailable\r\n"
		   "450 Mail send limit exceeded.\r\n"));
	CHECK_ALL(SMTP_MESSAGE, DELIVERY_BLOCKED, "550 5.4.5 Enough for today",
		  "554 5.2.2 Submission quota exceeded", "550 Quota exceeded",
		  "552 5.2.2 Full mailbox", "550 Request failed; Mailbox unavailable",
		  "451-Local\r\n451 error",
		  "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
		  "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException");
}

static void it_gives_no_reason(void **state)
{
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_DOUBTFUL_RECIPIENT, "554 5.7.1 Blocked by policy",
		  "550 no", "550 \xff\xfe", "550 Mailbox unavailable",
		  "554 5.7.1 * Recipient address rejected: Access denied");
	CHECK_ALL(SMTP_MESSAGE, DELIVERY_DOUBTFUL_LETTER, "554 5.7.0 Message rejected");
}

static void an_address_does_not_speak_for_the_server(void **state)
{
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_DOUBTFUL_RECIPIENT, "550 <daily@relay.test>: no",
		  "550 No route to Relay.test", "550 See https://help.test/sending");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(it_points_at_the_recipient),
		UNIT(it_points_at_the_letter),
		UNIT(it_points_at_us),
		UNIT(it_gives_no_reason),
		UNIT(an_address_does_not_speak_for_the_server),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
