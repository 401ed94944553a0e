#include "unit.h"

#include "games/registry.h"
#include "i18n/language.h"
#include "table/commands/commands.h"
#include "table/parse/talk/addressees.h"
#include "table/parse/talk/draft_words.h"
#include "table/parse/talk/thread_reply.h"

#define CHANNELS "Den,Back room"

static const struct limits limits = {.typed_lines = 50, .talk_bytes = 1000};

static struct reader_state reader_for(struct arena *arena, unsigned who)
{
	struct vocabulary *vocabulary = NEW(arena, struct vocabulary);

	*vocabulary = (struct vocabulary){game_find("mafia")->views,
					  text_words(arena, "Ann Bob Cat Żaneta"),
					  .for_master = who == WHO_MASTER};
	return (struct reader_state){arena, &all_commands, vocabulary, who, &limits};
}

/* "post", "talk" for a command of talk, "few", or else "commands / what is left". */
static const char *sort(struct arena *arena, unsigned who, const char *text)
{
	struct reader_state reader = reader_for(arena, who);
	struct thread_reply reply =
		thread_reply_read(&reader, text_split(arena, CHANNELS, ','), text);

	if (reply.form || reply.private_line)
		return reply.form ? "talk" : "few";
	return text_equal(reply.post, text)
		       ? "post"
		       : text_format(arena, "%s / %s", reply.commands, reply.post);
}

static void expect_all(struct arena *arena, unsigned who, const char *expected, const char *texts)
{
	struct strings each = text_split(arena, texts, '|');

	FOR_EACH (text, each)
		if (!text_equal(sort(arena, who, *text), expected))
			fail_msg("\"%s\" is \"%s\"", *text, sort(arena, who, *text));
}

static void talk_that_starts_like_a_command_is_a_post(void **state)
{
	expect_all(
		*state, WHO_PLAYER, "post",
		"Wait, what?|Wait...|Wait\nthat can't be right|Tell me why|Help me out|Help!|"
		"Stop voting me|Stop!|Bob is lying.\n\nStop|Team, listen|Teams are fun|Tea time|"
		"gm all|Say what?|say nothing|Back to Bob|Status quo is bad|Watch Bob|"
		"Watch yourself|Join me|New plan guys|Rules are rules|Language please|"
		"Away with him|Resign, Bob|Bob: why?|Well Bob, no|To all: hi|yes|End|"
		"Mail me at a@b.test|Bob is lying\nsay so|"
		"I think that everybody here ought to be aware of how much the whole\nteam needs it|"
		"I think that everybody here ought to be aware of how long we had to\nwait");
	expect_all(
		*state, WHO_MASTER, "post",
		"Start voting please|Finish your votes|Deadline is at 9|Pause for thought|Hold on|"
		"Kill them all|Set your alarms|Master of puppets|Vote Bob or Cat by Friday");
	language_use(language_find("ru"));
	expect_all(*state, WHO_PLAYER, "post", "Да|Стоп, а почему Боб?|Команда, соберитесь!");
	language_use(language_find("pl"));
	expect_all(*state, WHO_PLAYER, "post", "Czekaj, co?|Pomoc mi się przyda|Tak");
	language_use(NULL);
}

static void commands_are_taken_out_of_a_post(void **state)
{
	static const char *const cases[][2] = {
		{"status", "status / "},
		{"Wait.", "Wait. / "},
		{"I need time.\nWait", "Wait / I need time."},
		{"wait\n\nI need time.", "wait / I need time."},
		{"Away 3 days\nSee you", "Away 3 days / See you"},
		{"Language ru", "Language ru / "},
		{"Hi\nAlias me@work.test", "Alias me@work.test / Hi"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(sort(*state, WHO_PLAYER, cases[i][0]), cases[i][1]);
	assert_string_equal(sort(*state, WHO_MASTER, "Revive Ann"), "Revive Ann / ");
	assert_string_equal(sort(*state, WHO_MASTER, "Set role 1=Seer!"), "Set role 1=Seer! / ");
}

static void text_for_a_few_is_never_a_post(void **state)
{
	expect_all(*state, WHO_PLAYER, "talk",
		   "team kill Bob|Team: kill Bob|Hi all\nteam kill Bob|gm may I|Tell Bob hi|"
		   "tell bob, cat: hi|say hello|status; team hi");
	expect_all(
		*state, WHO_PLAYER, "few",
		"tema kill Bob|Nice day.\nteam kill Bob|Good point. Team: kill Bob|GM, may I?|"
		"Tell Bbo hi|tel bob hi|PM Bob hi|(private) hi|[team only] hi|To Bob: hi|"
		"Den: eat Bob|Back room: hi|Back room, hi|Den, eat Bob|союзникам убить Боба|drużynie: hej|szepnij żaneta hej");
}

static void tell_takes_several_names_only_before_a_colon(void **state)
{
	static const char *const cases[][2] = {
		{"tell bob cat is lying", "bob / cat is lying"},
		{"tell bob, cat is lying", "bob / cat is lying"},
		{"tell bob cat: no", "bob / cat: no"},
		{"tell bob, listen: no", "bob / listen: no"},
		{"tell bob: cat, ann: wolves", "bob / cat, ann: wolves"},
		{"tell bob,cat: a: b", "bob cat / a: b"},
		{"Tell Bob, Cat, and 4: a; b", "bob cat 4 / a; b"},
		{"tell bob & cta: hi", "bob cta / hi"},
	};
	struct reader_state reader = reader_for(*state, WHO_PLAYER);

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct parsed_message parsed;
		const char *text;

		assert_null(message_parse(*state, &all_commands, reader.vocabulary, WHO_PLAYER,
					  &limits, cases[i][0], &parsed));

		struct strings names =
			addressees_of_tell(*state, reader.vocabulary, parsed.commands.items, &text);

		assert_string_equal(
			text_format(*state, "%s / %s", strings_join(*state, names, " "), text),
			cases[i][1]);
	}
}

static void one_word_sends_a_draft(void **state)
{
	static const char *const cases[][2] = {
		{"table", "table|Table.|To the table, please!|Send it to everyone 👍|Yes, table|"
			  "Hi,\n\ntable\n\nThanks,\nAnn|table\n\nAnn Smith|table\nend|Всем|на стол|"
			  "do wszystkich|stol"},
		{"team", "team|My team only|союзникам|Команде, пожалуйста|druzynie"},
		{"master", "master|GM|to the game master|Ведущему|do prowadzącego"},
		{"Den", "den"},
		{"Back room", "To the back room"},
		{"yes", "Yes|yes please|Send it|Да|tak"},
		{"no", "No thanks|нет|Nie, dziękuję"},
		{NULL, "|ok|👍|table?|not the table|no, table|table or team|table\nno wait, team|"
		       "team\nkill Bob|team kill Bob|All is lost|table\nvote bob|table\n\nWait"},
	};
	struct reader_state reader = reader_for(*state, WHO_PLAYER);

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct strings texts = text_split(*state, cases[i][1], '|');

		FOR_EACH (text, texts)
			if (!text_equal(draft_word_read(&reader, text_split(*state, CHANNELS, ','),
							*text),
					cases[i][0]))
				fail_msg("\"%s\" is misread", *text);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(talk_that_starts_like_a_command_is_a_post),
		UNIT(commands_are_taken_out_of_a_post),
		UNIT(text_for_a_few_is_never_a_post),
		UNIT(tell_takes_several_names_only_before_a_colon),
		UNIT(one_word_sends_a_draft),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
