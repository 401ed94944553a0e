/* What a script cannot reach, keep or use up, and what it is told when it tries. */
#include <pthread.h>
#include <stdlib.h>

#include "games/scripted.h"

static const char *state_after(struct arena *arena, const char *body)
{
	struct match match = start_fields(
		arena, "", text_format(arena, "start = function(state) %s end", body), NULL);
	const char *failure = failure_text(arena);

	return *failure ? failure : position_text(&match);
}

static void nothing_leads_outside(void **state)
{
	struct strings names = text_words(
		*state, "io os load loadfile dofile debug package coroutine pcall xpcall "
			"collectgarbage getmetatable rawset print _G string.dump "
			"('').dump math.randomseed");

	assert_contains(state_after(*state, "state.found = type(string.rep)"), "found = function");
	FOR_EACH (name, names)
		assert_contains(
			state_after(*state, text_format(*state, "state.found = type(%s)", *name)),
			"found = nil");
	assert_contains(state_after(*state, "require 'trial'"), "line 2: require works only");
}

static void nothing_differs_between_runs(void **state)
{
	assert_contains(
		state_after(
			*state,
			"local t, s = { z = 1, a = 1, [10] = 1, [-1] = 1, [2.5] = 1, B = 1 }, ''"
			" for k in pairs(t) do s = s .. k .. ',' end"
			" for k in next, t do s = s .. k .. ',' end state.s = s"),
		"s = -1,2.5,10,B,a,z,-1,2.5,10,B,a,z,\n");
	assert_contains(state_after(*state,
				    "local t, s = { a = 1, b = 1, c = 1 }, ''"
				    " for k in pairs(t) do t.b = nil s = s .. k end state.s = s"),
			"s = ac\n");
	assert_contains(state_after(*state, "state.s = tostring({}) .. ('%s'):format(tell)"),
			"s = tablefunction\n");
	assert_contains(
		state_after(*state,
			    "local t = {} for i = 1, 3000 do t[i] = { i % 3, i } end"
			    " table.sort(t, function(a, b) return a[1] <= b[1] end)"
			    " state.is_stable = true for i = 2, #t do if t[i][1] == t[i - 1][1]"
			    " and t[i][2] < t[i - 1][2] then state.is_stable = false end end"),
		"is_stable = true");
	assert_contains(
		state_after(*state,
			    "local t = {} for i = 1, 1001 do t[i] = i * 37 % 1001 end table.sort(t)"
			    " state.is_sorted = true for i = 1, 1001 do"
			    " state.is_sorted = state.is_sorted and t[i] == i - 1 end"),
		"is_sorted = true");
	assert_contains(
		state_after(*state,
			    "local t = {} for i = 1, 500 do t[i] = i end"
			    " table.sort(t, function() return math.random(2) == 1 end)"
			    " state.sum = 0 for i = 1, 500 do state.sum = state.sum + t[i] end"),
		"sum = 125250");
	assert_contains(state_after(*state, "string.find = type string.gsub = type"
					    " string.format('%p', 'x')"),
			"line 2: %p");
	assert_contains(state_after(*state, "for k in pairs({ [{}] = 1 }) do end"),
			"line 2: a table");
	assert_contains(state_after(*state, "setmetatable({}, { __gc = tell })"), "line 2: __gc");
	assert_contains(state_after(*state, "setmetatable({}, { __mode = 'k' })"),
			"line 2: __mode");
	assert_string_equal(state_after(*state, "state.n = math.random(1 << 30)"),
			    state_after(*state, "state.n = math.random(1 << 30) -- again\n"));
}

static void a_secret_cannot_be_left_for_a_later_call(void **state)
{
	struct match match = start_fields(
		*state, "local kept, box = 'no', {}",
		"shown = { ['card SEAT'] = 'SEAT' }, start = function(state)"
		" state.card[1], state.card[2] = 'ace', 'two' kept, box.it, leak, string.leak = 'ace', 'ace', 'ace', 'ace' end,"
		" secrets = function(view) local seen = table.concat({ kept, box.it or 'no', leak or 'no',"
		" string.leak or 'no', view.card[1] or 'no' }, ' ') kept = view.card[1] return { seen } end",
		NULL);
	const char *const seen[] = {"no no no no ace", "no no no no no"};

	FOR_EACH_SEAT (seat, 2) {
		struct briefing briefing = match.match_setup.game->views->describe(
			*state, view_in(&match, seat), DEPTH_RECENT);

		assert_string_equal(message_words(*state, briefing.secrets.items[0], NULL),
				    seen[seat - 1]);
	}
}

static void assert_resolve_fails(struct arena *arena, const char *body, const char *told)
{
	struct events events = {0};
	struct refusal refusal;
	struct match match = start_fields(
		arena, "",
		text_format(arena,
			    "resolve = function(state) state.x = 1 tell('all', 'Hello.')\n%s\nend",
			    body),
		NULL);

	assert_int_equal(match_apply(&match, 1, orders_split(arena, "go"), NULL, &refusal),
			 ORDERS_TAKEN);

	const char *before = position_text(&match);

	match.match_setup.game->rules->resolve(arena, match.state, &match.chance, &events);

	const char *failure = failure_text(arena);

	assert_contains(failure, told);
	assert_string_equal(position_text(&match), before);
	assert_int_equal(events.count, 0);
	assert_int_equal(match_apply(&match, 2, orders_split(arena, "go"), NULL, &refusal),
			 ORDERS_TAKEN);
}

static void a_failure_changes_nothing_and_names_its_line(void **state)
{
	static const char *const cases[][2] = {
		{"return state.y.z", "trial.lua, line 3: attempt to index a nil value"},
		{"error({})", "trial.lua, line 3"},
		{"tell('Hello.')", "line 3: tell needs an audience"},
		{"local function f() return 1 + f() end f()", "line 3"},
		{"local s = ('x'):rep(1 << 26)", "line 3: it needed more than 32 MB"},
		{"local t = {} while true do t[#t + 1] = ('x'):rep(9999) .. #t end",
		 "line 3: it needed more than 32 MB"},
		{"local s = 'x' while true do s = s .. s end", "line 3: it needed more than 32 MB"},
		{"state.me = state", "line 2: the state's tables lie too deep"},
		{"state.f = tell", "line 2: the state cannot keep the function at f"},
		{"state.n = 0 / 0", "cannot keep the number at n"},
		{"for i = 1, 6000 do state[i] = i end", "the state is too large"},
		{"state.sheet = 1", "the host has a use for that name"},
		{"state.winners = { 3 }", "a seat must be a whole number from 1 to 2"},
		{"tell('all', { id = 'talk.say' })", "words must be"},
		{"local t = text('x') for i = 1, 12 do t = text('{a}', { a = { t, t, t, t, t, t } }) end"
		 " tell('all', t)",
		 "too"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_resolve_fails(*state, cases[i][0], cases[i][1]);
}

static void *loop_in_thread(void *body)
{
	struct arena *arena = arena_new();
	char *told = strdup(state_after(arena, body));

	arena_free(arena);
	return told;
}

static void a_loop_is_stopped_even_inside_the_library(void **state)
{
	static const char *const loops[] = {
		"while true do end",
		"string.find(('a'):rep(9000), 'a*a*a*a*a*a*b')",
		"table.move({}, 1, 1 << 50, 1)",
	};
	pthread_t threads[COUNT_OF(loops)];

	for (size_t i = 0; i < COUNT_OF(loops); i++)
		assert_int_equal(
			pthread_create(&threads[i], NULL, loop_in_thread, (void *)loops[i]), 0);
	assert_contains(state_after(*state, "state.is_well = true"), "is_well = true");
	for (size_t i = 0; i < COUNT_OF(loops); i++) {
		void *told;

		assert_int_equal(pthread_join(threads[i], &told), 0);
		assert_string_equal(
			arena_adopt(*state, told, free),
			"trial.lua, line 2: it ran for more than 1 s of processor time");
	}
}

static void garbage_does_not_count_against_the_cap(void **state)
{
	assert_contains(
		state_after(*state, "for i = 1, 200 do state.n = #(('x'):rep(1 << 19) .. i) end"),
		"n = 524291");
}

static void a_script_that_does_not_load_says_where(void **state)
{
	static const char *const cases[][3] = {
		{"", "title = ", "trial.lua, line 2: unexpected symbol"},
		{"local n = math.random(6)", "", "line 1: there is no chance"},
		{"require 'words'", "", "line 1: there is no words.lua"},
		{"", "reslove = tell", "no field called reslove"},
		{"", "orders = { 'bid AMOUNT' }", "blanks must say what AMOUNT is"},
		{"", "shown = { x = 'everyone' }", "in shown, x needs"},
		{"", "players = { 3, 2 }", "players must be"},
	};
	const struct message *wrong;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_null(load_fields(*state, cases[i][0], cases[i][1], &wrong));
		assert_contains(message_words(*state, wrong, NULL), cases[i][2]);
	}

	struct buffer comment = {*state};

	while (comment.length <= SCRIPT_MOST_BYTES)
		buffer_add(&comment, "-- ................................................\n");
	assert_null(load_fields(*state, buffer_text(&comment), "", &wrong));
	assert_string_equal(wrong->id, "script.too-long");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(nothing_leads_outside),
		UNIT(nothing_differs_between_runs),
		UNIT(a_secret_cannot_be_left_for_a_later_call),
		UNIT(a_failure_changes_nothing_and_names_its_line),
		UNIT(a_loop_is_stopped_even_inside_the_library),
		UNIT(garbage_does_not_count_against_the_cap),
		UNIT(a_script_that_does_not_load_says_where),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
