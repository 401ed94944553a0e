/*
 * Replies in people's own words, from the files in replies/. Models wrote and labelled them all.
 * There a line "$ LINE" goes to the referee, "as SEAT LANGUAGE" names the writer, and "nicks ..."
 * the players. Any other line at the margin says what the indented replies below it must come to.
 */
#include "unit/unit.h"

#include <glib.h>

#include "games/registry.h"
#include "i18n/format.h"
#include "referee/script.h"
#include "table/commands/commands.h"
#include "table/parse/consent.h"
#include "table/parse/sentences/spelling.h"

#include "table/parse/message.h"

#define LEAST_SHARE_UNDERSTOOD 90
#define IDLE_TRIES 2000

static const struct limits limits = {.typed_lines = 500, .talk_bytes = 20480};

struct writer {
	struct referee referee;
	struct strings nicks;
	seat_t seat;
};

struct score {
	int replies, failed;
	int meant, understood, asked; /* of those that are meant as orders */
	int idle, needlessly_asked;   /* of the others */
};

static struct vocabulary vocabulary_of(struct arena *arena, const struct writer *writer)
{
	const struct match *match = &writer->referee.match;
	const struct game *game = match->match_setup.game;

	if (!game)
		abort();

	const struct game_view *view = game->rules->view(arena, match->state, writer->seat);
	struct strings nicks = {writer->nicks.items, match->match_setup.setup.seats};

	return (struct vocabulary){
		game->views,
		nicks,
		view_names(arena, game->views, view),
		.view = view,
		.seat = writer->seat,
		.seat_spellings = seat_spellings_of(
			arena, (struct strings){(const char **)game->seat_names,
						game->seat_names ? nicks.count : 0})};
}

static const char *faulty_line(struct arena *arena, const struct vocabulary *vocabulary,
			       const struct parsed_message *parsed)
{
	struct refusal refusal;
	struct strings canonical;

	assert_false(vocabulary->views->check(arena, vocabulary->view, parsed->orders, &canonical,
					      &refusal));
	return refusal.order == WHOLE_SHEET ? "whole" : parsed->typed.items[refusal.order];
}

/*
 * "certain ORDERS", "asked ORDERS", "told", "courtesy" or "nothing". In a script's game the first
 * two may go on ", and told", and illegal orders give "refused LINE".
 */
static const char *outcome_of_reply(struct arena *arena, const struct vocabulary *vocabulary,
				    const char *text)
{
	struct parsed_message parsed;

	if (message_parse(arena, &all_commands, vocabulary, WHO_PLAYER, &limits, text, &parsed))
		return "told";

	struct strings legal =
		orders_if_legal(arena, vocabulary, parsed.orders, !parsed.replaces_sheet);

	if (legal.count)
		return text_format(arena, "%s %s%s", parsed.is_guess ? "asked" : "certain",
				   strings_join(arena, legal, "; "),
				   vocabulary->views->forms && parsed.passed_over ? ", and told"
										  : "");
	if (parsed.orders.count && vocabulary->views->forms)
		return text_format(arena, "refused %s", faulty_line(arena, vocabulary, &parsed));
	return parsed.orders.count || parsed.passed_over      ? "told"
	       : parsed.is_courtesy && !parsed.commands.count ? "courtesy"
							      : "nothing";
}

/* The same after "post", or "post secret" */
static const char *outcome_of_post(struct arena *arena, const struct vocabulary *vocabulary,
				   const char *text)
{
	struct post_orders post = post_read(arena, vocabulary, text);

	if (post.secret_line)
		return "post secret";
	if (post.certain.count || post.likely.count)
		return text_format(
			arena, "post %s %s", post.certain.count ? "certain" : "asked",
			strings_join(arena, post.certain.count ? post.certain : post.likely, "; "));
	return post.passed_over ? "post told" : "post nothing";
}

/* "means ORDERS" may be certain, asked or missed, but never another order. "idle" never counts, and
 * "chat" is not even told of. */
static bool meets(struct arena *arena, const char *label, const char *outcome, struct score *score)
{
	if (text_starts(label, "post ")) {
		label += strlen("post ");
		outcome += strlen("post ");
	}

	bool is_asked = text_starts(outcome, "asked "),
	     is_certain = text_starts(outcome, "certain ");

	if (text_starts(label, "means ")) {
		bool is_right = (is_asked || is_certain) &&
				text_equal(outcome + strcspn(outcome, " "), strchr(label, ' '));

		score->meant++;
		score->understood += is_right;
		score->asked += is_right && is_asked;
		return is_right || !(is_asked || is_certain);
	}
	if (text_equal(label, "idle")) {
		score->idle++;
		score->needlessly_asked += is_asked;
		return !is_certain;
	}
	if (text_equal(label, "chat"))
		return text_equal(outcome, "nothing") || text_equal(outcome, "courtesy");
	if (text_equal(label, "refused"))
		return text_starts(outcome, "refused ");
	if (text_equal(label, "nothing"))
		return !is_asked && !is_certain && !text_equal(outcome, "courtesy");
	if (text_starts(label, "either "))
		return (is_asked || is_certain) &&
		       text_equal(outcome + strcspn(outcome, " "), strchr(label, ' '));
	return text_equal(label, text_trim(arena, outcome));
}

static void try_reply(const struct writer *writer, const char *label, const char *escaped,
		      struct score *score)
{
	struct arena *arena = arena_new();
	struct vocabulary vocabulary = vocabulary_of(arena, writer);
	const char *text = arena_adopt(arena, g_strcompress(escaped), g_free);
	const char *outcome = (text_starts(label, "post ") ? outcome_of_post : outcome_of_reply)(
		arena, &vocabulary, text);
	struct score before = *score;
	bool is_met = meets(arena, label, outcome, score);

	score->replies++;
	score->failed += !is_met;
	if (!is_met || score->needlessly_asked > before.needlessly_asked ||
	    score->meant - score->understood > before.meant - before.understood)
		print_message("%s %s: %s, not %s\n", is_met ? "missed" : "WRONG", escaped, outcome,
			      label);
	arena_free(arena);
}

static void follow(struct arena *arena, struct writer *writer, const char *line)
{
	struct answer answer = referee_answer(arena, &writer->referee, line);

	if (answer.verdict > VERDICT_OK)
		fail_msg("%s: %s", line, answer.reason);
}

static struct score try_file(struct arena *arena, const char *name)
{
	const char *path =
		text_format(arena, "%s/tests/games/replies/%s.txt", getenv("SOURCE_DIR"), name);
	struct writer writer = {.nicks = text_words(arena, "Ann Bob Cat Dan Eve Finn Gus Ida"),
				.referee.folder = getenv("SOURCE_DIR")};
	struct score score = {0};
	const char *label = "";
	g_autofree char *text = NULL;

	assert_true(g_file_get_contents(path, &text, NULL, NULL));

	struct strings lines = text_split(arena, text, '\n');

	FOR_EACH (line, lines) {
		struct strings words = text_words(arena, *line);

		if (text_starts(*line, "$ ")) {
			follow(arena, &writer, *line + 2);
		} else if (text_starts(*line, "as ")) {
			writer.seat = words.items[1][0] - '0';
			language_use(language_find(words.items[2]));
		} else if (text_starts(*line, "nicks ")) {
			writer.nicks = strings_from(words, 1);
		} else if (**line == '\t') {
			try_reply(&writer, label, *line + 1, &score);
		} else if (words.count && **line != '#') {
			label = *line;
		}
	}
	language_use(ENGLISH);
	referee_close(&writer.referee);
	assert_true(score.replies > 0);
	return score;
}

static void replies_come_to_what_they_mean(void **state)
{
	static const char *const names[] = {
		"mafia",       "mafia-ru",     "mafia-pl",     "posts",
		"other-games", "varied",       "varied-more",  "traps",
		"everyday",    "orders",       "talk",         "misleading",
		"diplomacy",   "diplomacy-ru", "diplomacy-pl", "scripts"};
	int failed = 0;

	for (size_t i = 0; i < COUNT_OF(names); i++)
		failed += try_file(*state, names[i]).failed;
	assert_int_equal(failed, 0);
}

/* Orders that count by themselves, and what must keep any of them from counting. */
static const struct {
	const char *language;
	const char *orders[6], *wrappers[14];
} idle_forms[] = {
	{"en",
	 {"vote Dan", "I vote for Dan", "lynch @dan", "Vote: Dan (4)", "I'm voting Dan", "unvote"},
	 {"don't %s", "I will never %s", "if he lies, %s", "%s if he lies", "%s, unless he claims",
	  "%s?", "why %s", "Cat said %s", "Cat wrote: %s", "he typed \"%s\" twice",
	  "%s, just kidding", "tomorrow %s", "you should %s", "I would not\n%s"}},
	{"ru",
	 {"голосую за Дэна", "голос Dan", "казнить Dan", "я голосую против Dan", "мой голос за Dan",
	  "снимаю голос"},
	 {"не %s", "никогда не %s", "если он врёт, %s", "%s, если он врёт",
	  "%s, разве что он ответит", "%s?", "зачем %s", "Кэт сказала %s", "Кэт пишет: %s",
	  "он ответил «%s» дважды", "%s, шутка", "завтра %s", "ты %s", "я бы не\n%s"}},
	{"pl",
	 {"głosuję na Dana", "glos Dan", "zlinczować Dana", "ja glosuje na dana",
	  "mój głos na Dana", "wycofuję głos"},
	 {"nie %s", "nigdy nie %s", "jeśli kłamie, %s", "%s, jeśli kłamie", "%s, chyba że odpowie",
	  "%s?", "czy %s", "Cat napisała %s", "Cat pisze: %s", "odparł „%s” dwa razy",
	  "%s, żartuję", "jutro %s", "ty %s", "ja nie\n%s"}},
};

#define PICK(stream, array) ((array)[stream_below(stream, COUNT_OF(array))])

static const char *filled(struct arena *arena, const char *form, const char *text)
{
	const char *blank = strstr(form, "%s");

	return text_format(arena, "%.*s%s%s", (int)(blank - form), form, text, blank + 2);
}

static void what_is_denied_asked_quoted_or_struck_out_never_counts(void **state)
{
	static const char *const emphases[] = {"%s", "%s", "**%s**", "*%s*", "[b]%s[/b]"};
	static const char *const markups[] = {
		"~~%s~~", "[s]%s[/s]", "[quote]\n%s\n[/quote]", "> %s", "[QUOTE=\"Cat\"]%s[/QUOTE]",
		"~%s~"};
	static const char *const settings[] = {"%s",
					       "Hi all,\n\n%s\n\nThanks, Ann",
					       "What a day. %s",
					       "%s\nSent from my phone",
					       "😈 %s",
					       "Hello!\n%s 👍"};
	struct writer writer = {.nicks = text_words(*state, "Ann Bob Cat Dan Eve Finn Gus"),
				.seat = 1};
	struct chance chance = {seed_of_number(1)};
	struct stream stream = chance_stream(&chance, "idle");

	follow(*state, &writer, "game mafia players=7");
	follow(*state, &writer, "1: vote 2");
	for (int i = 0; i < IDLE_TRIES; i++) {
		struct arena *arena = arena_new();
		struct vocabulary vocabulary = vocabulary_of(arena, &writer);
		size_t language = stream_below(&stream, COUNT_OF(idle_forms));
		const char *order = filled(arena, PICK(&stream, emphases),
					   PICK(&stream, idle_forms[language].orders));
		const char *text =
			filled(arena, PICK(&stream, settings),
			       filled(arena, PICK(&stream, idle_forms[language].wrappers), order));

		if (i % 4 == 0)
			text = filled(arena, PICK(&stream, markups), order);
		language_use(language_find(i % 3 ? idle_forms[language].language : "en"));
		if (!text_starts(outcome_of_reply(arena, &vocabulary, order), "certain") &&
		    !text_starts(outcome_of_reply(arena, &vocabulary, order), "asked"))
			fail_msg("is no order by itself: %s", order);
		if (text_starts(outcome_of_reply(arena, &vocabulary, text), "certain") ||
		    text_starts(outcome_of_post(arena, &vocabulary, text), "post certain"))
			fail_msg("counts in %s: %s", language_in_use()->code, text);
		arena_free(arena);
	}
	language_use(ENGLISH);
	referee_close(&writer.referee);
}

/* Made-up words stand for every way to take an order back that the catalogues do not know. */
static void unknown_words_on_its_line_leave_no_order_certain(void **state)
{
	static const char *const words[] = {"zorp", "Blick", "мурзь", "szmyg", "he", "the"};
	static const char *const joints[] = {" ",  ", ", ". ",    "! ", " - ",
					     "; ", ": ", " and ", " ("};
	struct writer writer = {.nicks = text_words(*state, "Ann Bob Cat Dan Eve Finn Gus"),
				.seat = 1};
	struct chance chance = {seed_of_number(1)};
	struct stream stream = chance_stream(&chance, "unknown");

	follow(*state, &writer, "game mafia players=7");
	follow(*state, &writer, "1: vote 2");
	for (int i = 0; i < IDLE_TRIES; i++) {
		struct arena *arena = arena_new();
		struct vocabulary vocabulary = vocabulary_of(arena, &writer);
		const char *order = PICK(&stream, idle_forms[i % COUNT_OF(idle_forms)].orders);
		const char *strange = words[stream_below(&stream, 4)];

		for (size_t more = stream_below(&stream, 4); more; more--)
			strange = text_format(arena, "%s %s", strange, PICK(&stream, words));

		bool is_before = i % 2;
		const char *text = text_format(arena, "%s%s%s", is_before ? strange : order,
					       PICK(&stream, joints), is_before ? order : strange);
		const char *outcome = outcome_of_reply(arena, &vocabulary, text);

		if (text_starts(outcome, "certain") ||
		    (!is_before && text_equal(outcome, "nothing")))
			fail_msg("%s: %s", outcome, text);
		arena_free(arena);
	}
	referee_close(&writer.referee);
}

static void prose_is_kept_as_written_without_the_orders(void **state)
{
	static const char *const cases[][2] = {
		{"vote bob", ""},
		{"I vote for Bob, please\nstatus", ""},
		{"Bob  *lied*.\n\nvote bob\nwait\n> so?\nAsk him.",
		 "Bob  *lied*.\n\n> so?\nAsk him."},
		{"Vote Bob, he ~~lied~~ erred", "Vote Bob, he ~~lied~~ erred"},
		{"Vote Zed", ""},
		{"Odd day.\nsay hello\nand more", "Odd day."},
	};
	struct writer writer = {.nicks = text_words(*state, "Ann Bob Cat Dan Eve Finn Gus"),
				.seat = 1};

	follow(*state, &writer, "game mafia players=7");
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct vocabulary vocabulary = vocabulary_of(*state, &writer);
		struct parsed_message parsed;

		assert_null(message_parse(*state, &all_commands, &vocabulary, WHO_PLAYER, &limits,
					  cases[i][0], &parsed));
		assert_string_equal(parsed.prose, cases[i][1]);
	}
	referee_close(&writer.referee);
}

static void a_scripts_values_can_be_nicknames(void **state)
{
	struct vocabulary vocabulary = {game_find("diplomacy")->views};
	struct strings nicks = text_words(*state, "den fin rom war bar paris con ion бур");

	FOR_EACH (nick, nicks)
		assert_false(vocabulary_reserves(*state, &vocabulary, *nick));
	assert_true(vocabulary_reserves(*state, &vocabulary, "build"));
}

static void yes_and_no_are_read_as_people_type_them(void **state)
{
	static const char *const said[] = {
		[CONSENT_GIVEN] =
			"yes|Yes please|YES!|yep|Yeah, thanks|y|*yes*|Yes 👍|Hi, yes|That's right|Yes, I would love to|да|Да, пожалуйста|ага|Да!|tak|Tak, proszę|no tak|ok, yes",
		[CONSENT_MILD] = "ok|OK thanks|sure|👍|ладно|dobra",
		[CONSENT_DENIED] = "no|No, thanks|nope|No!|нет|Да нет|nie|Nie, dziękuję|no thanks",
		[CONSENT_UNSAID] =
			"yes?|Yes, but not Bob|yes if he lies|Yeah right|~~yes~~|> yes|No idea|Да ладно|tak jakby|nie wiem|Yesterday|thanks|not yes|OK so who lied",
	};

	for (enum consent consent = 0; consent < COUNT_OF(said); consent++) {
		struct strings lines = text_split(*state, said[consent], '|');

		FOR_EACH (line, lines)
			for (const struct language *language = languages; language->code;
			     language++) {
				language_use(language);
				if (consent_in(*state, *line) != consent)
					fail_msg("\"%s\" is misread in %s", *line, language->code);
			}
	}
	language_use(ENGLISH);
}

static struct score report_on(struct arena *arena, const char *name)
{
	struct score score = try_file(arena, name);

	print_message("%s: %d of %d orders understood, %d of them by a question; "
		      "%d of %d other replies got a question; %d misread\n",
		      name, score.understood, score.meant, score.asked, score.needlessly_asked,
		      score.idle, score.failed);
	return score;
}

/* doc/developers/translating.md has the first run of these, from before the grammar knew them. */
static void most_unseen_replies_are_understood(void **state)
{
	struct score orders = report_on(*state, "unseen-orders");

	assert_int_equal(orders.failed, 0);
	assert_true(100 * orders.understood >= LEAST_SHARE_UNDERSTOOD * orders.meant);
	assert_int_equal(report_on(*state, "unseen-talk").failed, 0);
	assert_int_equal(report_on(*state, "unseen-misleading").failed, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(replies_come_to_what_they_mean),
		UNIT(what_is_denied_asked_quoted_or_struck_out_never_counts),
		UNIT(unknown_words_on_its_line_leave_no_order_certain),
		UNIT(prose_is_kept_as_written_without_the_orders),
		UNIT(a_scripts_values_can_be_nicknames),
		UNIT(yes_and_no_are_read_as_people_type_them),
		UNIT(most_unseen_replies_are_understood),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
