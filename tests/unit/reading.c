#include "unit.h"

#include "games/registry.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "table/commands/commands.h"
#include "table/parse/message.h"

static const struct limits limits = {.typed_lines = 8, .talk_bytes = 60};

/* What a player's text was taken for: "orders / commands / unread", or the refusal. */
static const char *read_as_player(struct arena *arena, const char *text)
{
	struct vocabulary vocabulary = {game_find("lastjump")->views,
					text_words(arena, "Ann Bo Mike Żaneta")};
	struct strings commands = {0};
	struct parsed_message parsed;
	const struct message *wrong = message_parse(arena, &all_commands, &vocabulary, WHO_PLAYER,
						    &limits, text, &parsed);

	if (wrong)
		return message_words(arena, wrong, NULL);
	FOR_EACH (command, parsed.commands)
		PUSH(arena, commands,
		     text_format(arena, "%s(%s)", command->spec->name,
				 command->text ? command->text : ""));
	return text_format(
		arena, "%s%s / %s / %s", parsed.orders.count && !parsed.replaces_sheet ? "+" : "",
		strings_join(arena, parsed.orders, ";"), strings_join(arena, commands, ";"),
		strings_join(arena, parsed.unread, ";"));
}

static void orders_are_told_from_chat(void **state)
{
	static const char *const cases[][2] = {
		{"Hi all\nGo War; TRAIN.\nMike", "go war;train /  / Hi all;Mike"},
		{"- go council\n- accuse ŻANETA, yellow, white",
		 "go council;accuse 4 yellow white /  / "},
		{"Wait, what?\nwait", " / wait() / Wait, what?"},
		{"Give me a minute to think it over", " /  / Give me a minute to think it over"},
		{"go bridge?", " /  / go bridge?"},
		{"So Ann", " /  / So Ann"},
		{"Good luck\nWatch out\nNew plan\nHelp me",
		 " /  / Good luck;Watch out;New plan;Help me"},
		{"Hi all; go war\nmine 2", "hi all;go war;mine 2 /  / "},
		{"go war; train; thanks!", "go war;train /  / thanks!"},
		{"Sweet!\nTo all:\nGo team!\nMine too\nStop!",
		 " /  / Sweet!;To all:;Go team!;Mine too;Stop!"},
		{"Watch Bo\nRules question:\nAlias trouble",
		 " /  / Watch Bo;Rules question:;Alias trouble"},
		{"Go brigde!\nmine2\nshoot the nearest", "go brigde;mine2;shoot the nearest /  / "},
		{"trian", "trian /  / "},
		{"og bridge", "og bridge /  / "},
		{"go to the bridge", "go to the bridge /  / "},
		{"go war; dance", "go war;dance /  / "},
		{"also mine 2; prefer 1", "+mine 2;prefer 1 /  / "},
		{"also mine 2\ngo war", "mine 2;go war /  / "},
		{"Also I distrust Bo", " /  / Also I distrust Bo"},
		{"go war\nEnd.\nmine 1", "go war /  / "},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(read_as_player(*state, cases[i][0]), cases[i][1]);
}

static void talk_runs_to_the_end_as_typed(void **state)
{
	static const char *const cases[][2] = {
		{"go war; say Hello; all\nGive me time\nend\nx",
		 "go war / say(Hello; all\nGive me time) / "},
		{"say one\nEnd.\ntwo", " / say(one\nEnd.\ntwo) / "},
		{"Tell Bo: trust ME", " / tell(trust ME) / "},
		{"Tell me why", " /  / Tell me why"},
		{"Say, who did that", " /  / Say, who did that"},
		{"team:\nnow", " / team(now) / "},
		{"say [[key:abcdefghijklmnopqrstuvwxyz234567]]", " / say(…) / "},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(read_as_player(*state, cases[i][0]), cases[i][1]);
}

static void talk_that_may_hide_an_order_is_refused(void **state)
{
	static const char *const cases[] = {"say hi\nmine 2",
					    "say hi; mine 2",
					    "say hi\nmien 2",
					    "say hi\nalso mine 2",
					    "say hi\nteam bomb it",
					    "say hi\ntell bo I lied",
					    "say hi\ngo bridge and mine 2",
					    "say hi\nmine two",
					    "say hi\nmine2",
					    "say hi\nalso: mine 2",
					    "say hi\nTeam, I bomb it",
					    "say hi\ntaem I bomb it",
					    "say hi\ntel bo I lied"};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_contains(read_as_player(*state, cases[i]), "Nothing was passed on");
}

static const char *read_in(struct arena *arena, const char *code, const char *text)
{
	const struct language *previous = language_use(language_find(code));
	const char *parsed = read_as_player(arena, text);

	language_use(previous);
	return parsed;
}

static void orders_are_read_in_the_players_language(void **state)
{
	static const char *const cases[][3] = {
		{"ru", "Иду в Военный; тренироваться.", "go war;train /  / "},
		{"ru", "идти совет\nобвинить Bo желтые, белые",
		 "go council;accuse 2 yellow white /  / "},
		{"ru", "go war; тренироваться\nконец\nпас", "go war;train /  / "},
		{"ru", "добавить заминировать 2", "+mine 2 /  / "},
		{"ru", "трениоваться", "трениоваться /  / "},
		{"ru", "отлучка 3 дня\nШепнуть Bo: верь мне", " / away();tell(верь мне) / "},
		{"pl", "Idź do zbrojowni; oskarż Żaneta żółte białe",
		 "go armory;accuse 4 yellow white /  / "},
		{"pl", "idz do zbrojowni; oskarz zaneta zolte biale",
		 "go armory;accuse 4 yellow white /  / "},
		{"pl", "drużynie teraz", " / team(teraz) / "},
		{"en", "иду в военный", " /  / иду в военный"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(read_in(*state, cases[i][0], cases[i][1]), cases[i][2]);
	assert_contains(read_in(*state, "ru", "чат привет\nзаминировать 2"), "Ничего не передано");
	assert_contains(read_in(*state, "ru", "чат привет\nсоюзнекам я взорву"),
			"Ничего не передано");
	assert_contains(read_in(*state, "pl", "czat hej\nszepnij Bo kłamię"),
			"Niczego nie przekazano");
}

static void what_is_meant_for_a_few_is_not_said_to_all(void **state)
{
	static const char *const cases[][2] = {
		{"ru", "Сказать Bo: я солгал"},
		{"ru", "сказать союзникам я взорву"},
		{"ru", "чат ведущему: я предатель"},
		{"pl", "czat do Bo: kłamię"},
		{"pl", "czat drużynie wysadzę"},
		{"en", "say team: I bomb it"},
		{"en", "say tell Bo I lied"},
		{"en", "say to Bo: I lied"},
		{"en", "say hi\nсоюзникам я взорву"},
		{"en", "say hi\nзаминировать 2"},
		{"ru", "чат привет\nszepnij Bo kłamię"},
		{"ru", "чат привет\nведущиму я предатель"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (strstr(read_in(*state, cases[i][0], cases[i][1]), "say("))
			fail_msg("published: %s", cases[i][1]);
	assert_string_equal(read_in(*state, "ru", "чат Bo, ты врёшь"), " / say(Bo, ты врёшь) / ");
	assert_string_equal(read_in(*state, "en", "say Team work!"), " / say(Team work!) / ");
}

/* Model-written chat, the same in each language. Many lines start with an order's word. */
static const char *const chat[][3] = {
	{"Hi all", "Всем привет", "Cześć wszystkim"},
	{"Wait, what?", "Стоп, что?", "Czekaj, co?"},
	{"Give me a minute to think it over", "Передать не могу как я устал",
	 "Przekaż mi to jutro rano"},
	{"Go on without me today", "Иду спать, до завтра", "Idź już spać, jest późno"},
	{"Play nice everyone", "Сыграть бы ещё раз с вами", "Zagraj to jeszcze raz"},
	{"Help me", "Помощь мне не нужна", "Pomoc mi się przyda"},
	{"Ready when you are", "Готов поспорить что это он", "Gotowy jestem na wszystko"},
	{"Rules are rules I guess", "Правила тут странные", "Zasady są dziwne"},
	{"History repeats itself", "История повторяется", "Historia lubi się powtarzać"},
	{"Back in an hour", "Вернулся только что с работы", "Wróciłem właśnie z pracy"},
	{"Tell me why", "Шепнуть тебе что-нибудь?", "Szepnij mi coś"},
	{"Also I distrust Bo", "Также я не верю Bo", "Także nie ufam Bo"},
	{"Watch out", "Наблюдать скучно всем нам", "Obserwuj go"},
	{"Jump to conclusions all you like", "Прыгнуть мы ещё успеем", "Skocz mi po kawę"},
	{"Guard your tongue", "Охранять тут нечего", "Pilnuj się"},
	{"Good luck", "Удачи", "Powodzenia"},
	{"Thanks!", "Спасибо!", "Dzięki!"},
	{"So Ann", "Жду Ann", "No i Ann"},
	{"I think Mike is lying", "По-моему Mike врёт", "Myślę że Mike kłamie"},
	{"End of story", "Конец истории", "Koniec tematu"},
	{"Pass the popcorn please", "Пас так пас, что поделать", "Pas startowy jest wolny"},
	{"Say, who did that", "Сказать, кто это сделал?", "Czat nie działa?"},
	{"Say what you like", "Сказать по правде, не знаю", "Czat coś ucichł"},
	{"Sent from my phone", "Отправлено с телефона", "Wysłane z telefonu"},
};

static int chat_misread(struct arena *arena, const struct language *language)
{
	int misread = 0;

	for (size_t i = 0; i < COUNT_OF(chat); i++) {
		const char *line = chat[i][language - languages];

		if (!text_equal(read_in(arena, language->code, line),
				text_format(arena, " /  / %s", line))) {
			print_message("taken for more than chat: %s\n", line);
			misread++;
		}
	}
	return misread;
}

static void chat_is_no_likelier_to_be_misread_than_in_english(void **state)
{
	int in_english = chat_misread(*state, ENGLISH);

	assert_in_range(chat_misread(*state, language_find("ru")), 0, in_english);
	assert_in_range(chat_misread(*state, language_find("pl")), 0, in_english);
}

static void limits_are_named(void **state)
{
	assert_contains(read_as_player(*state, "a\nb\nc\nd\ne\nf\ng\nh\ni"), "limit of 8 lines");
	assert_contains(read_as_player(*state, "a;b;c;d;e;f;g;h;i"), "limit of 8 lines");
	assert_contains(read_as_player(*state, text_format(*state, "say %061d", 0)), "60 bytes");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(orders_are_told_from_chat),
		UNIT(talk_runs_to_the_end_as_typed),
		UNIT(talk_that_may_hide_an_order_is_refused),
		UNIT(orders_are_read_in_the_players_language),
		UNIT(what_is_meant_for_a_few_is_not_said_to_all),
		UNIT(chat_is_no_likelier_to_be_misread_than_in_english),
		UNIT(limits_are_named),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
