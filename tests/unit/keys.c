#include "unit.h"

#include "table/core/keys.h"

static void a_key_holds_its_claim_and_no_character_can_change(void **state)
{
	struct secret secret = {{1}}, other = {{2}};
	struct key_claim claim = {KEY_MEMBER, 2000000000, 65535, 16000000}, read;
	char *key = text_copy(*state, key_write(*state, &secret, claim));

	assert_true(key_read(&secret, key, &read));
	assert_true(read.kind == claim.kind && read.id == claim.id &&
		    read.generation == claim.generation && read.phase_id == claim.phase_id);
	assert_false(key_read(&other, key, &read));
	for (char *at = key; *at; at++) {
		char right = *at;

		*at = right == 'a' ? 'b' : 'a';
		assert_false(key_read(&secret, key, &read));
		*at = right;
	}
}

/* Keys in mail already sent must go on working. */
static void a_key_is_always_spelled_the_same(void **state)
{
	struct secret secret = {{1}};

	assert_string_equal(key_write(*state, &secret, (struct key_claim){KEY_MEMBER, 7, 1, 3}),
			    "m53aov7o4w43oxm7aeaaaaahaaaqaaad");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_key_holds_its_claim_and_no_character_can_change),
		UNIT(a_key_is_always_spelled_the_same),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
