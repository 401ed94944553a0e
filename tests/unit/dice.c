#include "unit.h"

#include "table/parse/talk/addressees.h"
#include "table/parse/talk/alliance_line.h"
#include "table/parse/talk/roll_line.h"

/* "talk", the id of the refusal, or "DICE SECRECY REASON". */
static const char *reading(struct arena *arena, const char *typed)
{
	static const char *const secrecies[] = {"-", "open", "secret"};
	struct roll_line line;

	if (!line_is_roll(arena, typed))
		return "talk";

	const struct message *wrong = roll_line_read(arena, typed, &line);

	return wrong ? wrong->id
		     : text_trim(arena,
				 text_format(arena, "%s %s %s", dice_write(arena, &line.dice),
					     secrecies[line.secrecy], line.reason));
}

/* Each case has what is expected, and then texts with "|" between. */
static void expect_all(struct arena *arena, const char *(*read)(struct arena *, const char *),
		       const char *const cases[][2])
{
	for (; **cases; cases++) {
		struct strings texts = text_split(arena, (*cases)[1], '|');

		FOR_EACH (text, texts)
			if (!text_equal(read(arena, *text), (*cases)[0]))
				fail_msg("\"%s\" is \"%s\"", *text, read(arena, *text));
	}
}

static void rolls_are_read_as_people_type_them(void **state)
{
	static const char *const cases[][2] = {
		{"3d6+2 - climb",
		 "roll 3d6+2: climb|Roll 3D6 + 2 : climb|roll 3 d 6+2 climb|/roll 3d6+2 # climb|"
		 "!roll 3d6+2, climb|roll: 3d6+2 - climb|бросок 3к6+2: climb|Бросаю 3Д6+2: climb|"
		 "rzut 3k6+2: climb|Rzuć kośćmi 3K6 +2: climb|rzuc 3k6\u00a0+\u00a02: climb"},
		{"1d20 -", "roll d20|Roll a d20.|roll D20:|кинуть к20|roll 1d20 please|*roll d20*"},
		{"1d20 secret hide",
		 "roll secret d20: hide|Secret roll d20: hide|roll d20 secret: hide|"
		 "roll d20 (in secret): hide|Тайный бросок к20: hide|rzut tajny k20 hide|"
		 "roll secret: d20: hide|gm roll d20: hide"},
		{"1d20 open a secret", "roll open d20: a secret|roll d20 openly: a secret"},
		{"1d20 - find secret doors", "roll d20: find secret doors"},
		{"1d20 - open the door", "roll d20 open the door"},
		{"1d20 - is it 2d6: yes?", "roll d20: is it 2d6: yes?"},
		{"1d100-5 -", "roll d%-5|roll d100 − 5|roll 1d100 – 5"},
		{"4d6kh3+2d20kl1-1d4 -", "roll 4d6KH3 + 2k20kl - d4"},
		{"2d6 - khaki", "roll 2d6 khaki"},
		{"100d1000000 -", "roll 100d1000000"},
		{NULL},
	};

	expect_all(*state, reading, cases);
}

static void what_is_in_doubt_is_not_rolled(void **state)
{
	static const char *const cases[][2] = {
		{"dice.usage",
		 "roll 2d6*2|roll 2d6 x2|roll 2d6 3d8|roll 2d6, 2d8|roll d6+str|roll 3d6!|roll 4d6k3|"
		 "roll d20 attack +5|roll d20 - 2 goblins|roll d20 sekret: hide|roll sekret d20: hide|"
		 "roll secret 20: hide|roll secret: hide|roll 20|roll 2d6+|roll 1.5d6"},
		{"dice.out-of-range",
		 "roll 0d6|roll d0|roll d1|roll 101d6|roll 60d6+41d6|roll d1000001|roll 2d6kh3|"
		 "roll 2d6kh0|roll d6+99999999999999999999|roll d6+1+1+1+1+1+1+1+1+1+1"},
		{"dice.open-or-secret",
		 "roll d20: hide (secret)|roll d20 secret hide|roll open secret d20|бросок к20: прячусь тайно"},
		{"talk",
		 "Roll call: who is here?|roll on 2025|roll d20?|I roll 2d6|Roll with it|3d6|"
		 "The dice say 6|Roll 5 more barrels in"},
		{NULL},
	};

	expect_all(*state, reading, cases);
	assert_string_equal(reading(*state, text_format(*state, "roll d6: %0201d", 0)),
			    "dice.long-reason");
}

static struct roll_result rolled(struct arena *arena, const char *text,
				 struct roll_identity identity)
{
	struct seed seed = seed_of_number(1);
	struct dice dice;

	assert_int_equal(dice_read(&text, &dice), DICE_READ);
	return dice_roll(arena, &dice, &seed, identity);
}

static void every_part_of_its_identity_changes_a_roll(void **state)
{
	static const struct roll_identity identities[] = {
		{1, 2, 3, false, 1}, {2, 2, 3, false, 1}, {1, 3, 3, false, 1},
		{1, 2, 0, false, 1}, {1, 2, 3, true, 1},  {1, 2, 3, false, 2},
	};
	struct strings seen = {0};

	for (size_t i = 0; i < COUNT_OF(identities); i++) {
		const char *working = rolled(*state, "9d100", identities[i]).working;

		assert_false(strings_contain(seen, working));
		assert_string_equal(working, rolled(*state, "9d100", identities[i]).working);
		PUSH(*state, seen, working);
	}
}

static void dice_are_even_and_the_right_ones_are_kept(void **state)
{
	int times[7] = {0};

	for (int number = 1; number <= 3000; number++) {
		struct roll_result result =
			rolled(*state, "4d6kh3-2d6kl1+2", (struct roll_identity){.number = number});
		const int *faces = result.faces.items;
		int sum = 0, lowest = 6;

		for (int i = 0; i < 4; i++) {
			sum += faces[i];
			lowest = faces[i] < lowest ? faces[i] : lowest;
		}
		assert_int_equal(result.total,
				 sum - lowest - (faces[4] < faces[5] ? faces[4] : faces[5]) + 2);
		FOR_EACH (face, result.faces)
			times[*face]++;
	}
	/* Four standard deviations. */
	for (int face = 1; face <= 6; face++)
		assert_in_range(times[face], 2800, 3200);
}

static const char *alliance_reading(struct arena *arena, const char *typed)
{
	static const char *const verbs[] = {"new",    "invite",   "join", "decline", "leave",
					    "remove", "dissolve", "list", "wrong"};
	struct alliance_line line;

	if (!alliance_line_read(arena, typed, &line))
		return "talk";
	return text_format(arena, "%s/%s/%s", verbs[line.verb], line.name,
			   strings_join(arena, line.seats, " "));
}

static void alliances_are_told_from_talk_of_them(void **state)
{
	static const char *const cases[][2] = {
		{"new/North Star/bob cat",
		 "alliance new North Star: bob, cat|New alliance “North Star”: Bob and Cat.|"
		 "союз создать «North Star»: bob и cat|Załóż sojusz North Star: bob cat"},
		{"join/North/", "alliance join North|Join alliance North.|alliance accept North:"},
		{"leave//", "alliance leave|Союз покинуть"},
		{"list//", "alliance|Alliances.|sojusze"},
		{"wrong//", "alliance Nroth: attack at dawn"},
		{"talk", "Alliance?|Alliance!|Alliance is a big word|New alliance forming|"
			 "Leave alliance talk for later|join alliance as bob|Join alliance North!|"
			 "Alliance, leave now|Alliance: attack|watch alliance"},
		{NULL},
	};

	expect_all(*state, alliance_reading, cases);
}

static const char *label_reading(struct arena *arena, const char *typed)
{
	const char *text = after_unsigned_label(arena, typed);

	return text ? text : "signed";
}

static void a_wish_to_be_unsigned_is_noticed(void **state)
{
	static const char *const cases[][2] = {
		{"Hi", "anon: Hi|(Anonymous) Hi|Anonymous post: Hi|unsinged: Hi|Анонимно, Hi|"
		       "[anonimowo] Hi|To the newspaper:\nHi|Anonymously please\nHi"},
		{"signed", "Anonymous sources say: no|Who is anon?|Press: Hi|Newspaper"},
		{NULL},
	};

	expect_all(*state, label_reading, cases);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(rolls_are_read_as_people_type_them),
		UNIT(what_is_in_doubt_is_not_rolled),
		UNIT(every_part_of_its_identity_changes_a_roll),
		UNIT(dice_are_even_and_the_right_ones_are_kept),
		UNIT(alliances_are_told_from_talk_of_them),
		UNIT(a_wish_to_be_unsigned_is_noticed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
