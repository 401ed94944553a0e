/* The typed text of plain, flowed and HTML replies, and charsets. */
#include <glib.h>

#include "files/charset.h"
#include "mail.h"
#include "mail/parse/flowed.h"
#include "mail/parse/header_text.h"
#include "mail/parse/html.h"
#include "mail/parse/reply/typed.h"

#define assert_typed(plain, expected)                                                              \
	assert_string_equal(typed_text(*state, ORDER_WORDS, plain, WRAPPED_HARD).text, expected)
#define assert_typed_html(html, expected)                                                          \
	assert_string_equal(                                                                       \
		typed_text(*state, ORDER_WORDS, html_to_text(*state, html, NULL), WRAPPED_NOT)     \
			.text,                                                                     \
		expected)
#define assert_unwrapped(text, delete_space, expected)                                             \
	assert_string_equal(flowed_unwrap(*state, ORDER_WORDS, text, delete_space), expected)

// NOLINTBEGIN(bugprone-suspicious-missing-comma): the tables join macros to literals.
static const char *const introductions[] = {
	ATTRIBUTION,
	HEADER_BLOCK,
	"On Fri, Jan 8, 2027 at 10:02 AM The Long Voyage <\nturns@example.org> wrote:\n",
	"On Fri, Jan 8, 2027 at 10:02 AM The Long Voyage <turns@example.org>\nwrote:\n",
	"Am Fr., 8. Jan. 2027 um 10:02 Uhr schrieb Turnpost <turns@example.org\n>:\n",
	"On 08/01/2027 10:02, Turnpost wrote:\n",
	"Le 8 janv. 2027 à 10:02, Turnpost <turns@example.org> a écrit\u00a0:\n",
	"W dniu 8.01.2027 o 10:02, Turnpost pisze:\n",
	"08.01.2027, 10:02, \"Turnpost\" <turns@example.org>:\n",
	"Пятница, 8 января 2027, 10:02 +03:00 от Turnpost <turns@example.org>:\n",
	"2027年1月8日(金) 10:02 Turnpost <turns@example.org>:\n",
	"Ar 8 Ion 2027 am 10:02, Turnpost <turns@example.org> ysgrifennodd:\n",
	"Team Blue <turns@example.org> wrote:\n",
	"On Fri, 8 Jan 2027, Turnpost wrote:\n",
	"turns@example.org wrote:\n",
	"---- On Fri, 08 Jan 2027 10:02:00 +0100 Turnpost <turns@example.org> wrote ---\n",
	">>> Turnpost <turns@example.org> 1/8/2027 10:02 AM >>>\n",
	"________________________________\n" HEADER_BLOCK,
	"-----Original Message-----\n" HEADER_BLOCK,
	"-------- Исходное сообщение --------\n",
	"*От:* Turnpost\n*Отправлено:* 8 января 2027 г. 10:02\n*Кому:* one\n*Тема:* ark\n",
	"Oddi wrth: Turnpost <turns@example.org>\nAnfonwyd: 8 Ionawr 2027 10:02\nPwnc: ark\n",
};

static void introductions_go_with_their_quotes(void **state)
{
	static const char *const quotes[] = {OUR_MAIL_QUOTED, OUR_MAIL, OUR_BODY OUR_FOOTER};

	for (size_t i = 0; i < COUNT_OF(introductions); i++) {
		const char *introduction = introductions[i];

		for (size_t j = 0; j < COUNT_OF(quotes); j++) {
			assert_typed(
				text_format(*state, "say hello\n%s\n%s", introduction, quotes[j]),
				"say hello");
			assert_typed(text_format(*state, "%s\n%s\ngo lab", introduction, quotes[j]),
				     "go lab");
		}
		assert_typed(text_format(*state, "say hello\n\n%s\n" OUR_BODY, introduction),
			     "say hello");
	}
}

static void inline_answers_stay(void **state)
{
	assert_typed(ATTRIBUTION "> Where to?\ngo bridge\n> And the crisis?\n\nplay crisis 3y\n",
		     "go bridge\n\nplay crisis 3y");
	assert_typed(ATTRIBUTION "\ngo bridge\n\n" OUR_MAIL_QUOTED, "go bridge");
	assert_typed("Turnpost wrote:\n| You are a cyborg.\n| Where to?\ngo bridge", "go bridge");
}

static void typed_lines_survive(void **state)
{
	static const char *const texts[] = {
		"tell 3 On Monday he wrote:\nI am human",
		"tell 3 On 8 Jan 2027 at 10:02 he wrote:",
		"On Monday he wrote:\ngo bridge",
		"- go bridge\n- play crisis 3y",
		"--- my orders ---\ngo bridge",
		"Hello\n---\ngo bridge",
		"From: lab\nTo: bridge\ngo bridge",
		"deadline 2027-01-31 21:00",
		"Game: ark\nDate: 2027-01-08\nName: One <one@example.net>\ngo bridge",
		"Orders of 2027-01-08 from One <one@example.net>:\ngo bridge",
		"Get me a phone",
		"invite two@example.net",
		"say what is " MARK_OPEN " for, and " MARK_KEY_OPEN KEY MARK_KEY_CLOSE "?",
		"say and " MARK_CLOSE "?",
		"say\nThis message is confidential.\nSent from the bridge\n| a | b |",
		"go bridge, as you wrote:",
	};
	static const char *const sequels[] = {
		"",
		OUR_MAIL_QUOTED,
		OUR_MAIL,
		ATTRIBUTION OUR_MAIL_QUOTED,
		HEADER_BLOCK OUR_MAIL,
		"Turnpost <" SERVICE "> wrote:\n" OUR_MAIL_QUOTED,
	};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		for (size_t j = 0; j < COUNT_OF(sequels); j++)
			assert_typed(text_format(*state, "%s\n%s", texts[i], sequels[j]), texts[i]);
}

// NOLINTEND(bugprone-suspicious-missing-comma)

static void our_mail_goes_with_no_quote_marks(void **state)
{
	assert_typed("say hello\n" OUR_MAIL "go lab", "say hello\ngo lab");
	assert_typed("say hello\n" MARK_OPEN "\n" OUR_BODY, "say hello");
	assert_typed("go lab\nsay hello\n" OUR_BODY OUR_FOOTER, "go lab\nsay hello");
	assert_typed(OUR_BODY OUR_FOOTER "go lab", "go lab");
	assert_typed("say hello\n: " MARK_OPEN "\n: You are a cyborg.\n: " MARK_CLOSE, "say hello");
	assert_typed("go lab" OUR_MAIL, "go lab");
	assert_typed("go lab\n\n" MARK_KEY_OPEN KEY MARK_KEY_CLOSE "\nwait", "go lab\n\nwait");
	assert_typed("go lab\n" HEADER_BLOCK "go bridge\n" HEADER_BLOCK OUR_MAIL, "go lab");
}

static void lines_run_together_are_parted(void **state)
{
	assert_typed("say hello   On Friday, January 8, 2027, 10:02, <" SERVICE
		     "> wrote: " MARK_OPEN " You are a cyborg. " MARK_KEY_OPEN KEY MARK_KEY_CLOSE
		     " " MARK_CLOSE " go lab",
		     "say hello\n go lab");
	assert_typed("say hello-------- Original message --------From: Turnpost You are a cyborg.",
		     "say hello");
}

static void the_tail_of_a_wrapped_quote_is_quoted(void **state)
{
	assert_typed("> One order that is open to you today, if you trust nobody, is to say\n"
		     "go council\n> and no more.\ngo lab\n> Well?",
		     "go lab");
}

static void signatures_and_notices_go(void **state)
{
	assert_typed("go lab\n\n-- \nPlayer One\nTeam lead\n", "go lab");
	assert_typed("go lab\n--\nPlayer One\n> Anything else?\nwait", "go lab\nwait");
	assert_typed("go lab\n\nSent from my iPhone\n\nplay crisis 3y", "go lab\n\nplay crisis 3y");
	assert_typed("go lab\nGet Outlook for Android<https://example.com/a>", "go lab");
	assert_typed("go lab\nОтправлено из мобильной Почты Mail.ru", "go lab");
	assert_typed("go lab\nWysłane z iPhone'a", "go lab");
	assert_typed("say hello\n_____\nThis e-mail is confidential. If it reached you\n"
		     "in error, destroy it.\n\nRegistered in England.",
		     "say hello");
}

static void nothing_counts_after_end(void **state)
{
	assert_typed("say hello\n End \ngo lab", "say hello");
	assert_typed("> end\nend of the line\ngo lab", "end of the line\ngo lab");
}

static void html_quotes_go(void **state)
{
	assert_typed_html(
		"<div>go&nbsp;lab</div><div class=gmail_quote><div class=gmail_attr>"
		"On Fri, 8 Jan 2027 at 10:02, Turnpost wrote:<br></div>"
		"<blockquote>Secret</blockquote><div>play <b>crisis</b>\n3y</div>"
		"<blockquote>More<blockquote>Older</blockquote>secrets</blockquote></div>",
		"go lab\nplay *crisis* 3y");
	assert_typed_html("<p>say hello</p><hr><div id=divRplyFwdMsg>?</div><p>Secret</p>",
			  "say hello");
	assert_typed_html("<div id=divRplyFwdMsg>?</div>" OUR_HTML "<p>go lab</p>", "go lab");
	assert_typed_html("say hello<div class=yahoo_quoted>Secret</div>", "say hello");
	assert_typed_html("<div class=yahoo_quoted>" OUR_HTML "<div>go lab</div></div>", "go lab");
}

static void html_keeps_typed_lines_apart(void **state)
{
	assert_typed_html("<title>t</title><style>p{}</style><ul><li>go lab<li><p>wait</ul>",
			  "- go lab\n- wait");
	assert_typed_html("<pre>go lab\nwait</pre>a<br>b<script>c</script>", "go lab\nwait\na\nb");
	assert_typed_html("<blockquote style='margin:0 0 0 40px;border:none'>go lab</blockquote>",
			  "go lab");
}

static void flowed_text_is_unwrapped(void **state)
{
	assert_unwrapped("play crisis \n3y\nwait", false, "play crisis 3y\nwait");
	assert_unwrapped("play cri \nsis  \n3y", true, "play crisis 3y");
	assert_unwrapped("> for example \n> go lab \nwait", false,
			 "> for example \n> go lab \nwait");
	assert_unwrapped(">> one \n>> two\n-- \nname", false, "> one two\n-- \nname");
	assert_unwrapped("say I have thought it over and believe that we should all \ngo home",
			 false,
			 "say I have thought it over and believe that we should all go home");
	assert_unwrapped("Hi \ngo lab \nplay crisis 3y \nThanks", false,
			 "Hi \ngo lab \nplay crisis 3y \nThanks");
}

static void assert_decoded(struct arena *arena, const char *label, const char *bytes,
			   const char *text)
{
	assert_string_equal(charset_decode(arena, bytes, strlen(bytes), label), text);
}

static void a_charset_is_read_as_it_is_labelled(void **state)
{
	assert_decoded(*state, "ISO-8859-2", "\xaf\xf3\xb3\xe6", "Żółć");
	assert_decoded(*state, "koi8-r", "\xe4\xe1", "ДА");
	assert_decoded(*state, "ks_c_5601-1987", "\x8c\x63", "똠");
	assert_decoded(*state, "Shift_JIS", "\x87\x40 \\~", "① \\~");
	assert_decoded(*state, "unicode-1-1-utf-7", "+AXsA8wFCAQc-", "Żółć");
	assert_decoded(*state, "koi8-r", "\ufeffда", "да");
	assert_string_equal(charset_decode(*state, "\xff\xfe\x34\x04\x3d\xd8\x00\xde", 8, NULL),
			    "д😀");
}

static void a_label_stands_for_its_larger_charset(void **state)
{
	assert_decoded(*state, NULL, "да", "да");
	assert_decoded(*state, "", "да", "да");
	assert_decoded(*state, "no/such", "да", "да");
	assert_decoded(*state, "US-ASCII", "да", "да");
	assert_decoded(*state, "latin1", "\x80 it\x92s", "€ it’s");
	assert_decoded(*state, "EUC-KR", "\x8c\x63", "똠");
	assert_decoded(*state, "cp949", "\x8c\x63", "똠");
	assert_decoded(*state, "GB2312", "\xe9\x46", "镕");
}

static void bytes_that_are_no_character_leave_a_mark(void **state)
{
	assert_decoded(*state, NULL,
		       "go l\xe4"
		       "b",
		       "go l" UNDECODED "b");
	assert_decoded(*state, "utf-8", "да\xd0", "да" UNDECODED);
	assert_decoded(*state, "iso-8859-2", "Cze\x9c\xe6", "Cze" UNDECODED "ć");
	assert_decoded(*state, "shift_jis",
		       "1\xa0"
		       "2\x82",
		       "1" UNDECODED "2" UNDECODED);
	assert_decoded(*state, "iso-2022-jp",
		       "1\xff"
		       "2",
		       "1" UNDECODED "2");
	assert_decoded(*state, "utf-7", "1+2AA-2", "1" UNDECODED "2");
}

static void encoded_words_are_read_as_they_are_labelled(void **state)
{
	static const char *const cases[][2] = {
		{"", ""},
		{"1 =? 2 =?utf-8?x?3?=", "1 =? 2 =?utf-8?x?3?="},
		{"Re: =?ISO-8859-2?Q?=AF=F3=B3=E6_=5F?= now", "Re: Żółć _ now"},
		{"=?ks_c_5601-1987?B?jGM=?=  =?Shift_JIS*ja?b?h0A?=", "똠①"},
		{"=?utf-8?B?0A==?= =?UTF-8?Q?=B4?=, =?utf-8?q?\?=", "д, "},
		{"=?iso-2022-jp?B?GyRCJDMbKEI=?= =?iso-2022-jp?B?GyRCJHMbKEI=?=", "こん"},
		{"=?utf-8?q?a=FFb?=", "a" UNDECODED "b"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(header_text(*state, cases[i][0]), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(introductions_go_with_their_quotes),
		UNIT(inline_answers_stay),
		UNIT(typed_lines_survive),
		UNIT(our_mail_goes_with_no_quote_marks),
		UNIT(lines_run_together_are_parted),
		UNIT(the_tail_of_a_wrapped_quote_is_quoted),
		UNIT(signatures_and_notices_go),
		UNIT(nothing_counts_after_end),
		UNIT(html_quotes_go),
		UNIT(html_keeps_typed_lines_apart),
		UNIT(flowed_text_is_unwrapped),
		UNIT(a_charset_is_read_as_it_is_labelled),
		UNIT(a_label_stands_for_its_larger_charset),
		UNIT(bytes_that_are_no_character_leave_a_mark),
		UNIT(encoded_words_are_read_as_they_are_labelled),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
