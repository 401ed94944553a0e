#include "unit.h"

#include "proof/armour.h"
#include "table/request/signing.h"

static struct signing_key key, other_key;

static const char *sealed(struct arena *arena, const char *text)
{
	return signed_text_seal(
		arena, &key,
		(struct signed_text){"ab12", 3, 7, 99, signing_moves(arena, text), .text = text});
}

static bool is_sound(struct arena *arena, const char *block, struct signed_text *opened)
{
	struct strings found = armour_find(arena, block, SIGNED_LABEL);

	return found.count == 1 && signed_text_open(arena, found.items[0], opened) &&
	       signed_text_is_by(arena, opened, signing_key_public(arena, &key));
}

static void armour_ignores_what_clients_add(void **state)
{
	struct strings found = armour_find(
		*state, "> [[HEAD:1\r\n> 2:\u00a0A\u200bb]\n] [[head:cut [[head:3]] [[seed:4]]",
		"head");

	assert_string_equal(strings_join(*state, found, " "), "head:12:ab head head:3");
}

static void a_block_keeps_its_exact_text(void **state)
{
	const char *text = "Go  bridge\n\tsay \"żółć\" \\ [[x]]";
	struct signed_text opened = {0};

	assert_true(is_sound(*state, sealed(*state, text), &opened));
	assert_string_equal(opened.text, text);
	assert_false(signed_text_is_by(*state, &opened, signing_key_public(*state, &other_key)));
	assert_false(signed_text_is_by(*state, &opened, NULL));
}

static void no_digit_of_a_block_can_change(void **state)
{
	char *block = text_copy(*state, sealed(*state, "go bridge\nsay hello"));
	struct signed_text opened;

	for (char *at = strchr(block, ':'); *at; at++) {
		char original = *at;

		if (!strchr("0123456789abcdef", original))
			continue;
		*at = original == '0' ? '1' : '0';
		assert_false(is_sound(*state, block, &opened));
		*at = original;
	}
	assert_true(is_sound(*state, block, &opened));
}

static void moves_leave_out_talk_and_addresses(void **state)
{
	static const struct fact cases[] = {
		{"- Go Bridge.; wait\nalias me@example.org\nresign", "go bridge|resign"},
		{"also go lab; scan 2; say hi; go home\ngo away", "also go lab|also scan 2"},
		{"pass; Away 2 days.\nback", "pass|away 2 days"},
		{"Tell: ann go bridge", ""},
		{"pass\nend\ngo bridge", "pass"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(strings_join(*state, signing_moves(*state, cases[i].key), "|"),
				    cases[i].value);
}

static void orders_name_seats_by_number(void **state)
{
	struct signed_text text = {
		.moves = text_split(*state, "also accuse @bob red|pin 00|also scan 01", '|')};
	bool replaces_sheet;
	struct strings orders =
		signed_text_orders(*state, &text, text_words(*state, "Ann Bob"), &replaces_sheet);

	assert_string_equal(strings_join(*state, orders, "|"), "accuse 2 red|scan 1");
	assert_false(replaces_sheet);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(armour_ignores_what_clients_add), UNIT(a_block_keeps_its_exact_text),
		UNIT(no_digit_of_a_block_can_change),  UNIT(moves_leave_out_talk_and_addresses),
		UNIT(orders_name_seats_by_number),
	};

	key = signing_key_grow((const unsigned char[KEY_SEED_SIZE]){1});
	other_key = signing_key_grow((const unsigned char[KEY_SEED_SIZE]){2});
	return cmocka_run_group_tests(tests, NULL, NULL);
}
