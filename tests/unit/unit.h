/* What every cmocka test needs. A test made with UNIT finds a fresh arena in *state. */
#ifndef TURNPOST_TESTS_UNIT_H
#define TURNPOST_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <sodium.h>
#include <string.h>

#include "base/arena.h"

static inline int unit_set_up(void **state)
{
	*state = arena_new();
	return sodium_init() < 0;
}

static inline int unit_tear_down(void **state)
{
	arena_free(*state);
	return 0;
}

#define UNIT(test) cmocka_unit_test_setup_teardown(test, unit_set_up, unit_tear_down)

#define assert_contains(text, part)                                                                \
	do {                                                                                       \
		if (!strstr(text, part))                                                           \
			fail_msg("\"%s\" is not in \"%s\"", part, text);                           \
	} while (0)

#endif
