/* incoming_read with its real child process, which is this program run again. */
#include <math.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "cli/subcommands.h"
#include "mail.h"
#include "mail/parse/process/parser_client.h"

#define OTHER_KEY "22222222223333333333444444444455"
#define LOUD_KEY "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
#define FROM "From: One <One@Example.NET>\n"
#define HEADERS FROM "Message-ID: <m1@example.net>\nIn-Reply-To: <tp." KEY ".r@example.org>\n"

static const struct incoming_settings settings = {SERVICE, "mx.example.org"};

static struct incoming read_for(struct arena *arena, const char *recipient, const char *mail)
{
	struct raw_mail raw = {mail, strlen(mail), recipient};
	struct incoming incoming;

	assert_true(incoming_read(arena, &raw, &settings, &incoming));
	return incoming;
}

static struct incoming read_mail(struct arena *arena, const char *mail)
{
	return read_for(arena, NULL, mail);
}

static const char *repeated(struct arena *arena, const char *text, size_t times)
{
	struct buffer all = {arena};

	while (times--)
		buffer_add(&all, text);
	return buffer_text(&all);
}

static void headers_are_read(void **state)
{
	struct incoming mail =
		read_mail(*state, "From one@example.net Fri Jan  8 10:02:00 2027\n" HEADERS
				  "Date: Fri, 8 Jan 2027 11:00:00 +0100\n"
				  "Subject: =?utf-8?q?Cze=C5=9B=C4=87=0ABcc:_x?=\n\ngo lab\n");

	assert_false(mail.broken);
	assert_string_equal(mail.from, "one@example.net");
	assert_string_equal(mail.message_id, "m1@example.net");
	assert_int_equal(mail.date, 1799402400);
	assert_string_equal(mail.subject, "Cześć Bcc: x");
	assert_string_equal(mail.typed, "go lab");
}

static void from_is_exactly_one_address(void **state)
{
	assert_null(read_mail(*state, "From: a@example.net, b@example.net\n\nx").from);
	assert_null(read_mail(*state, FROM "From: b@example.net\n\nx").from);
	assert_null(read_mail(*state, "From: all: a@example.net;\n\nx").from);
	assert_string_equal(read_mail(*state, "From: \"a@example.net\" <b@example.net>\n\nx").from,
			    "b@example.net");
}

static void the_first_key_found_decides(void **state)
{
	static const struct {
		const char *recipient, *mail, *key;
	} cases[] = {
		{"turns+" OTHER_KEY "@example.org", HEADERS "\nx", OTHER_KEY},
		{"turns+games@example.org", HEADERS "\nx", KEY},
		{NULL, HEADERS "Cc: x@example.com, <TURNS+" OTHER_KEY "@example.org>\n\nx",
		 OTHER_KEY},
		{NULL, FROM "Delivered-To: turns+" LOUD_KEY "@example.org\n\nx", KEY},
		{NULL, HEADERS "\n[[key:" OTHER_KEY "]]", KEY},
		{NULL, FROM "\n> [[KEY:" LOUD_KEY "]]\n[[key:" OTHER_KEY "]]", KEY},
		{NULL, FROM "Content-Type: text/html\n\n<blockquote>[[key:<b>" KEY "</b>]]", KEY},
		{NULL, FROM "To: other+" KEY "@example.org, turns+" KEY "@example.com\n\nx", NULL},
		{NULL, FROM "To: turns+" KEY "a@example.org\n\nx", NULL},
		{NULL, FROM "References: <tp." KEY ".r@example.org>\n\nx", NULL},
		{NULL, FROM "In-Reply-To: <tp." KEY "@example.org>\n\nx", NULL},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (!text_equal(read_for(*state, cases[i].recipient, cases[i].mail).key,
				cases[i].key))
			fail_msg("the wrong key for: %s", cases[i].mail);
}

static void the_hash_is_of_the_decoded_text(void **state)
{
	const char *hash = read_mail(*state, FROM "\ngo lab\n> a\n").body_hash;
	const char *encoded = FROM "Content-Transfer-Encoding: base64\n\nZ28gbGFiDQo+IGE=\n";

	assert_string_equal(read_mail(*state, "Received: x\r\n\r\ngo lab\r\n> a\r\n\r\n").body_hash,
			    hash);
	assert_string_equal(read_mail(*state, encoded).body_hash, hash);
	assert_string_not_equal(read_mail(*state, FROM "\ngo lab\n> b\n").body_hash, hash);
}

static bool fails_dmarc(struct arena *arena, const char *top, const char *below)
{
	const char *mail = text_format(
		arena, "Authentication-Results: %s\nAuthentication-Results: %s\n" FROM "\nx", top,
		below);

	return read_mail(arena, mail).dmarc_failed;
}

static void the_trusted_host_decides_where_it_has_spoken(void **state)
{
	assert_true(fails_dmarc(*state, "MX.example.org 1; spf=pass;\n dmarc=fail (p=none)",
				"mx.example.org; dmarc=pass"));
	assert_true(fails_dmarc(*state, "other.example; dmarc=pass", "mx.example.org; dmarc=fail"));
	assert_false(
		fails_dmarc(*state, "mx.example.org; dmarc=pass", "other.example; dmarc=fail"));
	assert_true(fails_dmarc(*state, "mx.example.org.example; dmarc=fail", "x; none"));
	assert_false(fails_dmarc(*state, "mx.example.org; spf=pass (a; dmarc=fail)", "x; none"));
}

static void expect_broken_with_sender(struct arena *arena, const char *rest)
{
	struct incoming mail = read_mail(arena, text_format(arena, HEADERS "%s", rest));

	assert_true(mail.broken);
	assert_int_equal(mail.kind, INCOMING_REPLY);
	assert_string_equal(mail.from, "one@example.net");
	assert_string_equal(mail.message_id, "m1@example.net");
	assert_string_equal(mail.key, KEY);
	assert_string_equal(mail.typed, "");
	assert_non_null(mail.body_hash);
}

static void what_breaks_the_parser_still_has_a_sender(void **state)
{
	const char *groups =
		text_format(*state, "To: %s\n\ngo lab\n", repeated(*state, "g:", 60000));
	struct buffer nested = {*state};

	for (int i = 0; i < 1000; i++)
		buffer_format(&nested, "Content-Type: multipart/mixed; boundary=b%d.\n\n--b%d.\n",
			      i, i);
	buffer_add(&nested, "\ngo lab\n");
	expect_broken_with_sender(*state, groups);
	expect_broken_with_sender(
		*state, text_format(*state, "Content-Type: message/rfc822\n\n%s", groups));
	expect_broken_with_sender(*state, buffer_text(&nested));
}

static void what_is_not_mail_is_broken(void **state)
{
	struct incoming noise = read_for(*state, "turns+" KEY "@example.org", "\x89PNG\r\n\x1a\n");

	assert_true(noise.broken);
	assert_null(noise.from);
	assert_string_equal(noise.key, KEY);
	assert_true(read_mail(*state, "").broken);
	assert_true(read_mail(*state, "orders: go lab\n").broken);
}

static void a_cut_message_gives_its_headers(void **state)
{
	const char *in_body = HEADERS "Content-Type: multipart/mixed; boundary=b\n\n--b\n"
				      "Content-Transfer-Encoding: base64\n\nZ28gb";

	assert_string_equal(read_mail(*state, in_body).from, "one@example.net");
	assert_string_equal(read_mail(*state, HEADERS "X-Lon").from, "one@example.net");
}

static void a_child_that_cannot_start_blames_no_message(void **state)
{
	struct raw_mail raw = {FROM, strlen(FROM)};
	struct incoming incoming;
	struct rlimit usual;

	parser_stop_if_idle(0);
	assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
	assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, usual.rlim_max}), 0);

	bool ran = incoming_read(*state, &raw, &settings, &incoming);

	assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
	assert_false(ran);
}

static bool has_child(void)
{
	siginfo_t about;

	return waitid(P_ALL, 0, &about, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void only_an_idle_child_is_sent_away(void **state)
{
	read_mail(*state, FROM "\nx");
	parser_stop_if_idle(INFINITY);
	assert_true(has_child());
	parser_stop_if_idle(0);
	assert_false(has_child());
	assert_string_equal(read_mail(*state, FROM "\ngo lab").typed, "go lab");
}

/* Returns its argument if the text came back. */
static void *read_own_text(void *text)
{
	struct arena *arena = arena_new();
	const char *mail = text_format(arena, FROM "\n%s\n", (const char *)text);
	struct raw_mail raw = {mail, strlen(mail)};
	struct incoming incoming;
	bool right = incoming_read(arena, &raw, &settings, &incoming) &&
		     text_equal(incoming.typed, text);

	arena_free(arena);
	return right ? text : NULL;
}

static void threads_get_their_own_answers(void **state)
{
	pthread_t threads[6];

	for (size_t i = 0; i < COUNT_OF(threads); i++)
		assert_int_equal(pthread_create(&threads[i], NULL, read_own_text,
						text_format(*state, "say %zu", i)),
				 0);
	for (size_t i = 0; i < COUNT_OF(threads); i++) {
		void *result = NULL;

		pthread_join(threads[i], &result);
		assert_non_null(result);
	}
}

static int be_the_child(void)
{
	struct arguments arguments = {arena_new()};
	int status = sodium_init() < 0 ? EXIT_FAILURE : mail_parse_subcommand.run(&arguments);

	arena_free(arguments.arena);
	return status;
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		UNIT(headers_are_read),
		UNIT(from_is_exactly_one_address),
		UNIT(the_first_key_found_decides),
		UNIT(the_hash_is_of_the_decoded_text),
		UNIT(the_trusted_host_decides_where_it_has_spoken),
		UNIT(what_breaks_the_parser_still_has_a_sender),
		UNIT(what_is_not_mail_is_broken),
		UNIT(a_cut_message_gives_its_headers),
		UNIT(a_child_that_cannot_start_blames_no_message),
		UNIT(only_an_idle_child_is_sent_away),
		UNIT(threads_get_their_own_answers),
	};

	if (argc > 1 && text_equal(argv[1], PARSER_SUBCOMMAND))
		return be_the_child();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
