/* A sheet keeps all that its writer typed, even what looks like a quote or a signature. */
#include "mail/parse/reply/verbatim.h"
#include "mail.h"
#include "mail/parse/html.h"
#include "model/random.h"

#define NEW_MAIL MARK_HIDDEN_OPEN "Turn 3.\n\nYou found gold.\n"
#define NEW_MAIL_QUOTED MARK_HIDDEN_OPEN "Turn 3.\n>\n> You found gold.\n"

static const char *const quotes[] = {
	"",
	"\n\n" ATTRIBUTION OUR_MAIL_QUOTED,
	"\n\n________________________________\n" HEADER_BLOCK NEW_MAIL MARK_HIDDEN_CLOSE,
	"\n\nGet Outlook for iOS<https://aka.ms/o0ukef>\n\n________________________________\n\n" HEADER_BLOCK
		NEW_MAIL OUR_FOOTER,
	"\n\nSent from my iPhone\n\n> " ATTRIBUTION "> \n" OUR_MAIL_QUOTED,
	"\n\n-- \nAnn Example\nExample Ltd.\n\n" ATTRIBUTION "> " NEW_MAIL_QUOTED,
	"\nend\n" MARK_KEY_OPEN KEY MARK_KEY_CLOSE,
};

static const char *const odd_lines[] = {
	"unit 12",
	"    move n ne ; then wait",
	"\tstudy\tcombat  ",
	"",
	"end",
	"#end",
	"> 5 men: retreat",
	"--",
	"------------",
	"Best regards,",
	"Ann",
	"+1 555 0100",
	"On Monday at 10:15 Bob said:",
	"From: the castle",
	"| a | b |",
	"идём на север; Łódź 😀",
};

static const char *of_plain(struct arena *arena, const char *text)
{
	return verbatim_text(arena, text, WRAPPED_HARD).text;
}

static const char *random_sheet(struct arena *arena, struct stream *stream, uint32_t lines)
{
	struct buffer sheet = {arena};

	buffer_add(&sheet, "  #atlantis 3\n");
	while (lines--)
		buffer_format(&sheet, "%s\n", odd_lines[stream_below(stream, COUNT_OF(odd_lines))]);
	buffer_add(&sheet, "work");
	return buffer_text(&sheet);
}

static void any_sheet_comes_whole_above_any_quote(void **state)
{
	struct stream stream = chance_stream(&(struct chance){seed_of_number(1)}, "sheets");

	for (int time = 0; time < 150; time++) {
		const char *sheet = random_sheet(*state, &stream, stream_below(&stream, 12));

		for (size_t i = 0; i < COUNT_OF(quotes); i++)
			assert_string_equal(
				of_plain(*state, text_format(*state, "%s%s", sheet, quotes[i])),
				sheet);
	}
}

static void a_vast_sheet_comes_whole(void **state)
{
	struct buffer sheet = {*state};

	for (int unit = 0; unit < 3000; unit++)
		buffer_format(&sheet, "unit %d \n\n  work\n", unit);
	buffer_add(&sheet, "#end");
	for (size_t i = 0; i < COUNT_OF(quotes); i++)
		assert_string_equal(of_plain(*state, text_format(*state, "%s%s",
								 buffer_text(&sheet), quotes[i])),
				    buffer_text(&sheet));
}

static void a_sheet_may_stand_under_the_quote(void **state)
{
	assert_string_equal(of_plain(*state, ATTRIBUTION OUR_MAIL_QUOTED "\nunit 1\n  work\n"),
			    "unit 1\n  work");
	assert_string_equal(of_plain(*state, ATTRIBUTION "> " NEW_MAIL_QUOTED "\nunit 1\n  work\n"),
			    "unit 1\n  work");
}

static void what_is_left_out_is_named(void **state)
{
	struct verbatim_text signed_off = verbatim_text(
		*state, "work\n\n-- \nAnn\n\n" ATTRIBUTION OUR_MAIL_QUOTED, WRAPPED_HARD);
	struct verbatim_text trimmed =
		verbatim_text(*state, "work\n\n" ATTRIBUTION "> unit 1\n", WRAPPED_HARD);

	assert_contains(signed_off.signature, "Ann");
	assert_null(signed_off.quote);
	assert_string_equal(trimmed.text, "work");
	assert_contains(trimmed.quote, "unit 1");
}

static void html_keeps_its_indents_and_blank_lines(void **state)
{
	const char *html =
		"<div>unit 1</div><div>&nbsp; &nbsp; work</div><div><br></div><div>end</div>"
		"<br><div class=gmail_quote><div>" ATTRIBUTION "</div><blockquote>" OUR_HTML
		"</blockquote></div>";

	assert_string_equal(
		verbatim_text(*state, html_to_text(*state, html, NULL), WRAPPED_NOT).text,
		"unit 1\n    work\n\nend");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(any_sheet_comes_whole_above_any_quote),  UNIT(a_vast_sheet_comes_whole),
		UNIT(a_sheet_may_stand_under_the_quote),      UNIT(what_is_left_out_is_named),
		UNIT(html_keeps_its_indents_and_blank_lines),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
