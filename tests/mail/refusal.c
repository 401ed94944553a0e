/* Whose fault each kind of SMTP refusal is taken to be. */
#include "mail/out/refusal.h"
#include "../unit/unit.h"

static void check_all(enum smtp_stage stage, enum delivery_result expected,
		      const char *const *answers)
{
	for (; *answers; answers++)
		if (refusal_blame(stage, *answers) != expected)
			fail_msg("misjudged: %s", *answers);
}

#define CHECK_ALL(stage, expected, ...)                                                            \
	check_all(stage, expected, (const char *const[]){__VA_ARGS__, NULL})

static void the_recipient_is_to_blame(void **state)
{
	(void)state;
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_REFUSED, "550 no", "550 5.1.1 * unknown in relay table",
		  "550-5.1.1 No such account. 550 5.1.1 Ask the sender", "553 5.1.3 Bad address",
		  "554 5.7.1 * Recipient address rejected: Access denied",
		  "552 5.2.2 Quota exceeded", "550 Mailbox unavailable");
	CHECK_ALL(SMTP_MESSAGE, DELIVERY_REFUSED, "550 5.1.1 Unknown", "552 5.2.2 Full");
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_DEFERRED, "450 4.7.1 Greylisted", "451 4.3.0 Try later",
		  "452 4.2.2 Over quota",
		  "450 4.1.2 * Recipient address rejected: Domain not found");
}

static void we_are_to_blame(void **state)
{
	(void)state;
	CHECK_ALL(SMTP_OPENING, DELIVERY_OUTAGE, "535 5.7.8 No", "554 Go away", "421 Busy");
	CHECK_ALL(SMTP_SENDER, DELIVERY_OUTAGE, "550 5.1.1 User unknown", "451 Later");
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_BLOCKED, "421 4.7.0 Closing", "530 5.7.0 Sign in",
		  "454 4.7.1 * Relay access denied", "550 relaying not permitted",
		  "553 5.1.8 * Domain not found", "554 5.7.1 * Client host rejected",
		  "554 5.7.1 * Recipient address rejected: policy quota exceeded",
		  "550 Daily limit reached", "451 Rate limit hit", "550 Too many messages");
	CHECK_ALL(SMTP_MESSAGE, DELIVERY_BLOCKED, "550 5.4.5 Enough for today",
		  "554 5.2.2 Submission quota exceeded", "550 Quota exceeded");
}

static void it_could_be_either(void **state)
{
	(void)state;
	CHECK_ALL(SMTP_RECIPIENT, DELIVERY_DOUBTFUL, "554 5.7.1 Blocked by policy");
	CHECK_ALL(SMTP_MESSAGE, DELIVERY_DOUBTFUL, "554 Looks like spam", "552 5.3.4 Too big");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_recipient_is_to_blame),
		cmocka_unit_test(we_are_to_blame),
		cmocka_unit_test(it_could_be_either),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
