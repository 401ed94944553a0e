/* A script's state as facts, who sees each, and what becomes of orders when it is corrected. */
#include "games/scripted.h"
#include "i18n/language.h"

#define RANDOM_STATES 150

static void reread(struct match *match, const char *key, const char *value)
{
	const struct message *wrong;
	struct facts facts;

	assert_null(facts_read(match->arena, position_text(match), &facts));
	if (key)
		facts_set(match->arena, &facts, key, value);
	match->state = match->match_setup.game->rules->read(match->arena, &match->match_setup.setup,
							    &facts, &wrong);
	assert_string_equal(message_words(match->arena, wrong, NULL), "");
}

/* The script builds a table from a number, keeps both, and later builds it again to compare. */
static void any_table_comes_back_as_it_was_stored(void **state)
{
	static const char prelude[] =
		"local odd = { '', ' ', 'a b', 'a  b', ' a', '3', '-3', '3.5', '1e5', '1-2', '0x10', 'true',"
		" '{}', '\"', '\"a\"', '%20', '\"%20\"', 'a=b', 'a\\nb', '\\t', '\\255', 'żółw', '#', ';',"
		" '\\u{feff}', 'a\\u{2028}', 0, -7, 1 << 62, math.mininteger, 0.1, -2.5e-30, 1e300 }"
		" local function build(next_number, depth) local t = {}"
		" for _ = 1, next_number(5) - 1 do local kind = next_number(4)"
		" t[odd[next_number(#odd)]] = kind == 1 and depth < 5 and build(next_number, depth + 1)"
		" or kind > 2 and odd[next_number(#odd)] or next_number(2) == 1 end return t end"
		" local function built(n) return build(function(most)"
		" n = (n * 1103515245 + 12345) % (1 << 31) return (n >> 8) % most + 1 end, 1) end"
		" local function same(a, b) if type(a) ~= 'table' or type(b) ~= 'table' then return a == b end"
		" for k, v in pairs(a) do if not same(v, b[k]) then return false end end"
		" for k in pairs(b) do if a[k] == nil then return false end end return true end";
	struct match match = start_fields(
		*state, prelude,
		"resolve = function(state) assert(not state.n or same(state.kept, built(state.n)))"
		" state.n = math.random(1 << 30) state.kept = built(state.n) end",
		NULL);
	size_t bytes = 0;

	for (int i = 0; i < RANDOM_STATES; i++) {
		match.match_setup.game->rules->resolve(*state, match.state, &match.chance,
						       &(struct events){0});
		match.chance.phase_id++;
		assert_string_equal(failure_text(*state), "");
		bytes += strlen(position_text(&match));
		reread(&match, NULL, NULL);
	}
	assert_true(bytes > 80 * (size_t)RANDOM_STATES);
}

static const char *seen_by(const struct match *match, viewer_t viewer)
{
	struct facts facts =
		match->match_setup.game->views->facts(match->arena, view_in(match, viewer));

	facts_unset(&facts, "phase");
	facts_unset(&facts, "awaited");
	return facts_write(match->arena, &facts);
}

static void each_part_and_event_reaches_only_its_audience(void **state)
{
	struct events events = {0};
	struct refusal refusal;
	struct match match = start_fields(
		*state, "",
		"shown = { pot = 'all', ['hand SEAT'] = 'SEAT', ['side SEAT score'] = 'all',"
		" ['card ID'] = function(state, id) return state.holder[id] end },"
		" start = function(state) state.pot, state.pots, state.hand[2] = 1, 2, { 'ace' }"
		" state.side[1] = { score = 3, plan = 4 } state.holder, state.card = { 1 }, { 5, 6 }"
		" tell(nil, 'Nobody.') tell({}, 'Nobody.') tell({ 2 }, 'Two.') end,"
		" resolve = function(state) state.winners = {} end",
		&events);

	assert_int_equal(match_apply(&match, 1, orders_split(*state, "go"), NULL, &refusal),
			 ORDERS_TAKEN);
	assert_string_equal(seen_by(&match, VIEWER_PUBLIC), "pot = 1\nside 1 score = 3\n");
	assert_string_equal(seen_by(&match, 1),
			    "pot = 1\nside 1 score = 3\ncard 1 = 5\norder 1 1 go = go\n");
	assert_string_equal(seen_by(&match, 2), "pot = 1\nside 1 score = 3\nhand 2 1 = ace\n");
	assert_contains(seen_by(&match, VIEWER_GM), "card 2 = 6");
	assert_int_equal(events.count, 1);
	assert_true(audience_equal(events.items[0].audience, AUDIENCE_OF(2)));
	match_resolve(&match, NULL);
	assert_contains(seen_by(&match, VIEWER_PUBLIC), "side 1 plan = 4");
}

static void an_order_that_a_correction_made_illegal_is_dropped_and_told(void **state)
{
	struct events events = {0};
	struct refusal refusal;
	struct match match = start_fields(
		*state, "",
		"shown = { most = 'all' }, blanks = { SUM = 'number' },"
		" orders = { { 'bid SUM', sum = function(view) return range(0, view.most) end } },"
		" start = function(state) state.most = 9 end,"
		" resolve = function(state, orders) state.played = #orders end",
		NULL);

	assert_int_equal(match_apply(&match, 1, orders_split(*state, "bid 8"), NULL, &refusal),
			 ORDERS_TAKEN);
	assert_int_equal(match_apply(&match, 2, orders_split(*state, "bid 2"), NULL, &refusal),
			 ORDERS_TAKEN);
	reread(&match, "most", "5");
	match_resolve(&match, &events);
	assert_contains(position_text(&match), "played = 1");
	assert_int_equal(events.count, 1);
	assert_true(audience_equal(events.items[0].audience, AUDIENCE_OF(1)));
	assert_contains(message_words(*state, events.items[0].message, NULL),
			"“bid 8” was not played");
}

static void a_verdict_is_not_reused_for_another_view_or_text(void **state)
{
	struct refusal refusal;
	struct match match = start_fields(
		*state, "",
		"shown = { ['most SEAT'] = 'SEAT' }, blanks = { SUM = 'number', WORDS = 'text' },"
		" orders = { 'note: WORDS', { 'bid SUM', sum = function(view)"
		" return range(0, view.most[view.seat]) end } },"
		" start = function(state) state.most = { 9, 1 } end",
		NULL);
	const struct game_views *views = match.match_setup.game->views;
	struct strings bid = orders_split(*state, "bid 8"), canonical;

	assert_true(views->check(*state, view_in(&match, 1), bid, &canonical, &refusal));
	assert_false(views->check(*state, view_in(&match, 2), bid, &canonical, &refusal));
	reread(&match, "most 1", "5");
	assert_false(views->check(*state, view_in(&match, 1), bid, &canonical, &refusal));

	const char *notes[] = {"note: hi", "note: HI"};

	for (size_t i = 0; i < COUNT_OF(notes); i++) {
		assert_true(views->check(*state, view_in(&match, 1), (struct strings){&notes[i], 1},
					 &canonical, &refusal));
		assert_string_equal(canonical.items[0], notes[i]);
	}
}

static void each_edition_has_its_own_wording(void **state)
{
	static const char fields[] = "start = function() tell('all', '{n} coins', { n = 5 }) end,"
				     " words = { pl = { ['{n} coins'] = { 'a', 'b', '{n} %s' } } }";
	static const char *const polish[] = {"monet", "groszy"};
	struct events events = {0};
	struct match last;

	for (size_t i = 0; i < COUNT_OF(polish); i++)
		last = start_fields(*state, "", text_format(*state, fields, polish[i]), &events);
	language_use(language_find("pl"));
	assert_string_equal(message_words(*state, events.items[0].message, NULL), "5 monet");
	assert_string_equal(message_words(*state, events.items[1].message, NULL), "5 groszy");
	script_unload(last.match_setup.game);
	assert_string_equal(message_words(*state, events.items[1].message, NULL), "5 coins");
	language_use(NULL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(any_table_comes_back_as_it_was_stored),
		UNIT(each_part_and_event_reaches_only_its_audience),
		UNIT(an_order_that_a_correction_made_illegal_is_dropped_and_told),
		UNIT(a_verdict_is_not_reused_for_another_view_or_text),
		UNIT(each_edition_has_its_own_wording),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
