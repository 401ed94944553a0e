/* People, bounces and other machines. */
#include "mail.h"
#include "mail/parse/parse.h"
#include "mail/parse/reply/commands.h"
#include "table/commands/commands.h"

#define PERSON "From: one@example.net\n"
#define REPLY PERSON "Subject: Re: ark: day 3\n"
#define OUR_ID "tp." KEY ".r4nd0m@example.org"
#define RETURNED_HEADERS                                                                           \
	"References: <tp.root@example.org>\nMessage-ID: <" OUR_ID ">\nTo: One@example.net\n"
#define ABSENCE                                                                                    \
	"Thank you for your message. I am out of the office until 11 January\n"                    \
	"with limited access to mail.\n"

static struct incoming parse(struct arena *arena, const char *mail, const char *sender)
{
	struct parse_request request = {{mail, strlen(mail), NULL, sender}, {SERVICE}};
	struct incoming incoming = parse_mail(arena, ORDER_WORDS, &request);

	assert_false(incoming.broken);
	return incoming;
}

static void expect_all(struct arena *arena, const char *const *mails, enum incoming_kind kind)
{
	for (; *mails; mails++)
		if (parse(arena, *mails, NULL).kind != kind)
			fail_msg("not of kind %d: %s", kind, *mails);
}

static const char *report(struct arena *arena, const char *type, const char *fields)
{
	return text_format(arena,
			   "From: relay@example.net\nSubject: Hm\n"
			   "Content-Type: multipart/report; report-type=%s; boundary=b\n\n"
			   "--b\n\nSee below.\n--b\nContent-Type: message/%s\n\n%s\n"
			   "--b\nContent-Type: message/rfc822\n\n" RETURNED_HEADERS "\n" OUR_MAIL
			   "--b--\n",
			   type, type, fields);
}

static void people_are_people(void **state)
{
	static const char *const mails[] = {
		(REPLY "\nI am out of the office, go bridge\n"),
		(REPLY "\nI am out of the office\ngo bridge\n"),
		(PERSON "Subject: Away\n\nI am out of the office until Monday - go bridge\n"),
		(REPLY "\nI am on holiday until Monday, sorry.\n"),
		(REPLY "\n" ABSENCE "\ngo bridge\n"),
		(REPLY "\nsay This is an automatic reply. Beep.\n"),
		(REPLY "Auto-Submitted: no\nX-Auto-Response-Suppress: All\n\nHello\n"),
		(REPLY "\nWhy this?\n> This is an automatic reply.\n> Delivery has failed.\n"),
		(REPLY "\nHello\n" MARK_OPEN "\n" ABSENCE MARK_CLOSE "\n"),
		(PERSON "Subject: Out of office\n\nI am out of the office\ngo bridge\n"),
		(PERSON "Subject: Re: Automatic reply: ark\n\nSorry about that.\n"),
		(PERSON "Subject: Re: undeliverable: day 3\n\nHello\n"),
		(PERSON "Subject: vacation: day 3\n\ngo bridge\n"),
		"From: postmaster@example.net\nSubject: Re: ark\n\nsay my mailbox is full\n",
		NULL,
	};

	expect_all(*state, mails, INCOMING_REPLY);
}

static void responders_and_reports_are_automatic(void **state)
{
	const char *const mails[] = {
		("From: " SERVICE "\nAuto-Submitted: auto-generated\n\n" OUR_MAIL),
		(REPLY "Auto-Submitted: auto-replied\n\ngo bridge\n"),
		(REPLY "Precedence: bulk\n\ngo bridge\n"),
		(REPLY "X-Autoreply: yes\n\nHello\n"),
		("Return-Path: <>\n" REPLY "\nHello\n"),
		(REPLY "\n" ABSENCE),
		(REPLY "\nThis is an automated response. Your ticket is 7.\n"),
		(REPLY "\nЯ в отпуске до 11 января. По срочным вопросам обращайтесь в приёмную.\n"),
		(PERSON "Subject: Automatic reply: ark: day 3\n\ngo bridge\n"),
		(PERSON "Subject: Automatische Antwort: ark\n\nBin weg.\n"),
		(PERSON "Subject: Out of Office: ark\n\nI am away.\n"),
		(PERSON "Subject: Read: ark\n\nYour message was read on Friday.\n"),
		report(*state, "disposition-notification", "Disposition: manual-action; displayed"),
		report(*state, "feedback-report", "Feedback-Type: abuse"),
		NULL,
	};

	expect_all(*state, mails, INCOMING_AUTO);
	assert_int_equal(parse(*state, REPLY "\ngo bridge\n", "").kind, INCOMING_AUTO);
}

static void expect_bounce(struct arena *arena, const char *mail, bool final)
{
	struct incoming bounce = parse(arena, mail, NULL);

	assert_int_equal(bounce.kind, INCOMING_BOUNCE);
	assert_string_equal(bounce.bounced_id, OUR_ID);
	assert_string_equal(bounce.bounced_address, "one@example.net");
	assert_int_equal(bounce.bounce_is_final, final);
}

static void standard_bounces_are_read(void **state)
{
	static const char *const actions[] = {"failed", "delayed", "delivered", "relayed"};

	for (size_t i = 0; i < COUNT_OF(actions); i++) {
		const char *fields = text_format(
			*state, "Final-Recipient: rfc822; forwarded@example.com\nAction: %s",
			actions[i]);

		expect_bounce(*state, report(*state, "delivery-status", fields), i == 0);
	}
}

static void bounces_in_prose_are_read(void **state)
{
	expect_bounce(*state,
		      "From: MAILER-DAEMON@example.net\nSubject: Sorry\n\nMail from " SERVICE
		      " to\n<One@example.net> is lost.\n\n" RETURNED_HEADERS "\n" MARK_OPEN
		      "\nTwo says: the jump is delayed.\n",
		      true);
	expect_bounce(*state,
		      "From: postmaster@example.net\nIn-Reply-To: <" OUR_ID ">\nSubject: Notice\n\n"
		      "We could not deliver to one@example.net. We will keep trying.\n",
		      false);
	expect_bounce(*state,
		      "From: gate@example.net\nSubject: Undeliverable: ark\n\n"
		      "550 5.1.1 one@example.net\n\n" RETURNED_HEADERS,
		      true);
}

static bool is_for_limit(struct arena *arena, const char *from, const char *text)
{
	const char *mail = text_format(arena,
				       "From: %s\nIn-Reply-To: <" OUR_ID ">\nSubject: Re: ark\n"
				       "Content-Type: text/plain; charset=utf-8\n\n%s\n",
				       from, text);

	return parse(arena, mail, "").bounce_is_for_limit;
}

static void only_our_provider_tells_of_our_limit(void **state)
{
	const char *gmail = "mailer-daemon@googlemail.com";
	const char *limit =
		"You have reached a limit for\nsending mail. Your message was not sent.";

	assert_true(is_for_limit(*state, gmail, limit));
	assert_true(is_for_limit(*state, gmail, "Вы превысили лимит на отправку писем."));
	assert_true(is_for_limit(*state, gmail, "Osiągnięto limit wysyłania poczty."));
	assert_true(is_for_limit(*state, "postmaster@outlook.com", "550 5.1.90 Not sent"));
	assert_true(is_for_limit(*state, "Mailer-Daemon@example.org",
				 "Domain example.org has exceeded the max emails per hour"));
	assert_false(is_for_limit(*state, "mailer-daemon@example.net", limit));
	assert_false(is_for_limit(*state, "one@example.org", limit));
	assert_false(is_for_limit(*state, gmail, "The recipient's inbox is over its limit."));
	assert_false(is_for_limit(*state, gmail,
				  text_format(*state, "%s\nRemote-MTA: dns; example.net", limit)));
	assert_false(is_for_limit(*state, gmail,
				  text_format(*state, "Lost.\n" MARK_OPEN "\n%s", limit)));
}

static void every_command_is_spared_as_one(void **state)
{
	struct strings unknown = {0};

	for (const struct command_spec *const *group = all_commands.groups; *group; group++)
		for (const struct command_spec *spec = *group; spec->name; spec++) {
			const char *line = text_format(*state, "%s%s", spec->name,
						       spec->min_words ? " 2" : "");

			if (!starts_like_order((struct strings){0}, line))
				PUSH(*state, unknown, line);
		}
	assert_string_equal(strings_join(*state, unknown, ", "), "");
	assert_false(
		starts_like_order((struct strings){0}, "Delete this mail if it is not for you"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(people_are_people),
		UNIT(every_command_is_spared_as_one),
		UNIT(responders_and_reports_are_automatic),
		UNIT(standard_bounces_are_read),
		UNIT(bounces_in_prose_are_read),
		UNIT(only_our_provider_tells_of_our_limit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
