/* A post keeps all that its writer typed, and nothing that their client added or quoted. */
#include <glib.h>

#include "mail.h"
#include "mail/parse/html.h"
#include "mail/parse/reply/typed.h"

#define POST "I don't trust Bob, he was too quick."
#define SECRET "You are a cyborg, in league with Eve."
#define NEW_MAIL                                                                                   \
	MARK_HIDDEN_OPEN "Day 3. Your orders are due by noon.\n\nYour secrets\n" SECRET "\n"       \
			 "  | go council\n\nDo not forward this mail: it holds your reply key."

static struct typed_text of_plain(struct arena *arena, const char *text)
{
	return typed_text(arena, ORDER_WORDS, text, WRAPPED_HARD);
}

static struct typed_text of_html(struct arena *arena, const char *html)
{
	return typed_text(arena, ORDER_WORDS, html_to_text(arena, html, NULL), WRAPPED_NOT);
}

static const char *const quotes[] = {
	"",
	"\n\n" ATTRIBUTION OUR_MAIL_QUOTED,
	"\n\n" HEADER_BLOCK NEW_MAIL MARK_HIDDEN_CLOSE,
	"\n" NEW_MAIL "\n" OUR_FOOTER,
};

static void posts_are_whole(void **state)
{
	static const char *const posts[] = {
		"One.\nEnd.\nTwo.",
		"That was the\nend\nof it",
		"Раз.\nКонец.\nДва.",
		"One\n\n\n\nTwo\n    indented\n\t- a\n  - b\n1. c 😀👨‍👩‍👧",
		"I saw it.\n\nAnn",
		"I saw it.\n\nThanks,\nAnn",
		"Это Боб.\n\nС уважением,\nАнна",
		"If you get stuck, call me on +1 555 0100",
		"Ring me tonight.\nMy number is +48 601 234 567.",
		"Ring me here:\n+1 555 0100",
		"Ring me tonight.\n\n555-0100",
		"Звони вечером.\nМой номер +7 900 123-45-67",
		"Suspects\nBob\nEve\n1 2 3 4 5 6 7 8 9",
		"We meet then.\nAnn\n2031-01-01",
		"The pot is big.\nBob\n100 000 000",
		"My notes are up.\n\nAnn\nhttps://drive.google.com/file/d/1BxiMVs0XRA5nFMdKvBdBZjgm/view",
		"Write to me.\n\nann@example.net",
		"Sent from my phone, so briefly: Bob is lying",
		"Получить письмо по почте он не мог",
		"Listen.\n\nImportant: I voted by mistake, so delete it from your notes.",
		"Listen.\n\nWhat Eve told me is confidential. I passed it on by mistake.",
		"So far\nBob 3\nTotal 500123456",
		"Meet me.\nRoom 101-2030",
		"Any doubts?\nCall Ann +1 555 0100",
		"Stuck?\n\nBob Example\n+1 555 0100\n\nHe knows the rules by heart.",
		"Sent by Bob to my phone yesterday was a confession.",
		"Listen.\n>:(\nI am\n>50% sure",
	};

	for (size_t i = 0; i < COUNT_OF(posts); i++)
		for (size_t j = 0; j < COUNT_OF(quotes); j++) {
			struct typed_text typed =
				of_plain(*state, text_format(*state, "%s%s", posts[i], quotes[j]));

			assert_string_equal(typed.text, posts[i]);
			assert_null(typed.doubtful);
		}
}

static void what_another_said_is_no_quote_of_ours(void **state)
{
	const char *post = "Look.\nOn Monday at 10:15 Bob said:\nI am the seer";

	for (size_t i = 1; i < COUNT_OF(quotes); i++)
		assert_string_equal(
			of_plain(*state, text_format(*state, "%s%s", post, quotes[i])).text, post);
	assert_string_equal(of_plain(*state, post).doubtful, "I am the seer");
}

static void what_a_client_adds_stays_out(void **state)
{
	static const char *const footers[] = {
		"Ann Example, +1 555 0100",
		"Ann\n+44 20 7946 0000",
		"Ann Example | (555) 555-0100",
		"Thanks, Ann 555-555-0100",
		"Best regards,\n\nAnn Example\nHead of Sales\nExample Ltd.\nT: 020 7946 0000\nwww.example.com",
		"*Ann Example*\nTeam Lead, Example Inc.\n1 Main St, New York, NY 10001\nMobile: +1 (555) 555-0100 | ann@example.net",
		"Ann Example\nAccountant\nann@example.net",
		"С уважением,\nАнна Петрова\nведущий инженер, ООО «Пример»\nтел.: 8 (900) 123-45-67",
		"С уважением, Анна\n89001234567",
		"Pozdrawiam\nAnna Nowak\ntel. kom. 601 234 567",
		"Pozdrawiam serdecznie,\nAnna\n601-234-567",
		"Kind regards,\nAnn\nT +44 (0)20 7946 0000 | M +44 (0)7700 900123\nWe won an award!",
		"Yahoo Mail: Search, Organize, Conquer",
		"Sent from Yahoo Mail for iPhone <https://mail.example/?.src=iOS>",
		"Sent via the Samsung Galaxy S21 5G, an AT&T 5G smartphone",
		"Sent with [Proton Mail](https://proton.me/) secure email.",
		"Sent from my iPhone, please excuse the typos",
		"Sent from the all new AOL app for iOS",
		"Get Outlook for iOS<https://aka.ms/o0ukef>",
		"Скачайте Outlook для Android",
		"Uzyskaj program Outlook dla systemu iOS",
		"--\nОтправлено из мобильной Яндекс Почты",
		"Отправлено из Mail.ru для Android",
		"Отправлено с помощью Proton Mail",
		"Wysłano z aplikacji WP Poczta",
		"Wysłane z Onet Poczta",
		"Wysłano przy użyciu bezpiecznej poczty Proton Mail.",
		"Virus-free.www.avast.com",
		"Example Ltd tells you that this mail is confidential and only for its addressee.\nAny other use is prohibited.",
	};

	for (size_t i = 0; i < COUNT_OF(footers); i++)
		for (size_t j = 0; j < COUNT_OF(quotes); j++) {
			struct typed_text above =
				of_plain(*state, text_format(*state, POST "\n\n%s%s", footers[i],
							     quotes[j]));
			struct typed_text below = of_plain(
				*state, text_format(*state, POST "%s\n%s", quotes[j], footers[i]));

			assert_string_equal(above.text, POST);
			assert_null(above.doubtful);
			if (j || !strstr(footers[i], "addressee"))
				assert_string_equal(below.text, POST);
		}
}

static void notices_under_the_quote_stay_out(void **state)
{
	static const char *const notices[] = {
		"Example Ltd is registered in England and Wales.\n\nOur office is in Leeds.",
		"______\nWhat you read is for the addressee. Tell us if it came in error.",
		"Example Ltd accepts no liability for what is in this email.",
		"Настоящее письмо предназначено только для вас. Копирование запрещено.",
		"Przykład sp. z o.o., KRS 0000000000, NIP 000-000-00-00",
		"Wiadomość może zawierać informacje poufne. Jeśli nie jesteś jej adresatem, usuń ją.",
		"Письмо может содержать конфиденциальные сведения. Если вы получили его по ошибке, сообщите нам.",
	};

	for (size_t i = 0; i < COUNT_OF(notices); i++)
		assert_string_equal(
			of_plain(*state, text_format(*state, POST "%s\n%s", quotes[1], notices[i]))
				.text,
			POST);
	assert_string_equal(of_plain(*state, POST "\n" OUR_MAIL_QUOTED "\nP.S. Nor Eve.").text,
			    POST "\n\nP.S. Nor Eve.");
}

static void a_quote_above_the_clients_is_the_writers_own(void **state)
{
	const char *post = "Bob said:\n> I am the seer\nHe is not.";

	assert_string_equal(of_plain(*state, text_format(*state, "%s%s", post, quotes[1])).text,
			    post);
	assert_string_equal(of_plain(*state, "> " SECRET "\nSo?").text, "So?");
	assert_string_equal(
		of_plain(*state, ATTRIBUTION "> " SECRET "\nSo?\n" ATTRIBUTION OUR_MAIL_QUOTED)
			.text,
		"So?");
}

static void a_doubtful_cut_is_told(void **state)
{
	assert_string_equal(of_plain(*state, "go lab\nend\nsee you").after_end, "see you");
	assert_null(
		of_plain(*state, "go lab\nend\n[[key:" KEY "]]\n\nSent from my iPhone").after_end);
	assert_string_equal(of_plain(*state, "Bob\nend\n[[key:" KEY "]]").text, "Bob");
	assert_string_equal(of_plain(*state, "One\n--\nand there is more").doubtful,
			    "and there is more");
	assert_null(of_plain(*state, "One\n-- \nwho dares wins all").doubtful);
	assert_string_equal(of_plain(*state, "See\n" MARK_HIDDEN_OPEN "Day 3.\nOdd?").doubtful,
			    "Day 3. Odd?");
}

static void html_keeps_its_shape(void **state)
{
	static const char *const cases[][2] = {
		{"<p>One</p><p>Two</p>", "One\n\nTwo"},
		{"<p class=MsoNormal>One</p><p class=MsoNormal>&nbsp;</p><p class=MsoNormal>Two</p>",
		 "One\n\nTwo"},
		{"<div>a</div><div><br></div><div><br></div><div>&nbsp; &nbsp; b</div>",
		 "a\n\n\n    b"},
		{"<div style='white-space:pre-wrap'>a\n  b  c</div>", "a\n  b  c"},
		{"<ol start=2><li>a<ul><li>b</ul><li>c</ol>", "2. a\n  - b\n3. c"},
		{"see <a href='https://a.example/x?y=1'>my notes</a>.",
		 "see my notes <https://a.example/x?y=1>."},
		{"<a href='https://a.example/'>a.example</a> <a href='mailto:a@b'>me</a>",
		 "a.example me"},
		{"So: <b>go&nbsp;lab </b>now <span style='font-weight:700'>a<br>b</span>",
		 "So: *go lab* now *a*\n*b*"},
		{"<b style='font-weight:normal'>a</b>", "a"},
		{"go <del>lab</del> bridge<div style='text-decoration: line-through'>go war</div>c",
		 "go bridge\nc"},
		{"<style>p.a {text-decoration: line-through}</style>hi<p class='b a'>go lab", "hi"},
		{"hi <img alt='😀' src='cid:1'>", "hi 😀"},
		{"hi<div class=gmail_signature>Ann, who dares<br>Team Lead</div>bye", "hi\nbye"},
		{"<div id=Signature>one<br>two</div>", "one\ntwo"},
		{"hi<div id=Signature>go lab<br>Ann</div>", "hi\ngo lab"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(of_html(*state, cases[i][0]).text, cases[i][1]);
}

static void only_the_writers_pictures_and_strokes_are_told(void **state)
{
	assert_true(of_html(*state, "hi<div><img src='cid:1' width=542 height=400></div>")
			    .pictures.count);
	assert_true(of_html(*state, "<img src='cid:1'>").pictures.count);
	assert_false(of_html(*state, "hi<img src='cid:1' width=200 height=60>").pictures.count);
	assert_false(of_html(*state, "hi<div class=gmail_signature><img src='cid:1'></div>")
			     .pictures.count);
	assert_false(
		of_html(*state, "hi<br>Ann<br>+1 555 0100<br><img src='cid:1'>").pictures.count);
	assert_false(
		of_html(*state, "hi<blockquote><img src='cid:1'></blockquote>").pictures.count);
	assert_false(
		of_html(*state, "hi<p>" MARK_HIDDEN_OPEN "Day<img src='cid:1'>").pictures.count);
	assert_true(of_html(*state, "hi <s>Bob</s>").had_struck_text);
	assert_false(of_html(*state, "hi<blockquote><s>Bob</s></blockquote>").had_struck_text);
}

/* Whichever of its signs a client keeps, and however it breaks the lines. */
static void one_sign_of_our_mail_is_enough(void **state)
{
	static const char *const signs[] = {
		ATTRIBUTION,
		MARK_HIDDEN_OPEN,
		"\n== Your secrets ==\n",
		"\nDo not forward this mail: it holds your reply key.",
		MARK_HIDDEN_CLOSE,
		"\n" OUR_FOOTER,
	};
	static const char *const prefixes[] = {"", "  ", ": ", "| "};

	for (unsigned kept = 1; kept < 1U << COUNT_OF(signs); kept++)
		for (size_t j = 0; j < COUNT_OF(prefixes); j++) {
			struct buffer quote = {*state};

			for (size_t i = 0; i < COUNT_OF(signs); i++) {
				buffer_add(&quote, kept >> i & 1 ? signs[i] : "");
				if (i == 1 || i == 2)
					buffer_add(&quote, SECRET "\ngo cyborg\n");
			}

			struct strings lines = text_split(*state, buffer_text(&quote), '\n');
			const char *joint = text_format(*state, "\n%s", prefixes[j]);
			const char *reply = text_format(*state, "say hello\n%s%s", joint,
							strings_join(*state, lines, joint));

			assert_null(strstr(of_plain(*state, reply).text, "cyborg"));
			assert_true(text_starts(of_plain(*state, reply).text, "say hello"));
		}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(posts_are_whole),
		UNIT(what_another_said_is_no_quote_of_ours),
		UNIT(what_a_client_adds_stays_out),
		UNIT(notices_under_the_quote_stay_out),
		UNIT(a_quote_above_the_clients_is_the_writers_own),
		UNIT(a_doubtful_cut_is_told),
		UNIT(html_keeps_its_shape),
		UNIT(only_the_writers_pictures_and_strokes_are_told),
		UNIT(one_sign_of_our_mail_is_enough),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
