/* The state as facts, and back. doc/masters/moderating.md lists them. */
#include "games/mafia/model/facts.h"
#include "games/mafia/rules/state.h"

#define FACT_ROOT struct mf_state

#define SETUP (ROOT->setup)

/* One of a list of the set-up's, by its name. */
#define AS_PART(reader, part) AS_OWN(reader, write_##part, .last = last_##part)
#define AS_DEAD AS_SEATS(.zero = "none", .among = the_dead)
#define AS_LIVING AS_SEATS(.zero = "none", .among = living)

static const char *const reviews[] = {"no", "asked", "open"};

FACT_TEST(is_over, ROOT->is_over);
FACT_TEST(is_running, !ROOT->is_over);
FACT_TEST(is_in_review, ROOT->review == REVIEW_OPEN);
FACT_TEST(has_roles, SETUP->has_roles);
FACT_TEST(is_natural, SETUP->is_natural);
FACT_TEST(can_be_late, SETUP->is_natural && !ROOT->is_over);
FACT_TEST(has_abilities, SETUP->ability_count);
FACT_TEST(can_be_told_apart, !mf_check_answers(cursor->arena, *(struct strings *)cursor->field));
FACT_SET(living, mf_living(ROOT));
FACT_SET(the_dead, ROOT->dead);
FACT_SET(everyone, mf_first(cursor->seats));
FACT_LIMIT(last_round, SETUP->rounds);
FACT_LIMIT(last_phase, SETUP->phase_count - 1);
FACT_LIMIT(last_role, SETUP->role_count - 1);
FACT_LIMIT(last_ability, SETUP->ability_count - 1);
FACT_LIMIT(last_ballot, mf_ballot_count(ROOT) - 1);
FACT_LIMIT(last_question, ROOT->question_count - 1);
FACT_LIMIT(last_team, SETUP->team_count);
/* A role's modifiers may give it more than the ability has. */
FACT_LIMIT(most_uses,
	   SETUP->is_natural ? MAX_USES : SETUP->abilities[cursor->blanks[1]].modifiers.uses);
FACT_WRITER(write_team, fact_number(cursor) ? SETUP->teams[fact_number(cursor) - 1].name : NULL);
FACT_WRITER(write_phase, ROOT->is_over ? "over" : SETUP->phases[fact_number(cursor)].name);
FACT_WRITER(write_role, SETUP->roles[fact_number(cursor)].name);
/* Keys spell names as orders do. */
FACT_WRITER(write_ability, mf_fold(cursor->arena, SETUP->abilities[fact_number(cursor)].name));
FACT_WRITER(write_ballot, mf_fold(cursor->arena, mf_ballot(ROOT, fact_number(cursor))->name));
FACT_WRITER(write_question, text_format(cursor->arena, "%d", fact_number(cursor) + 1));

/* Finds the part whose name is the rest of the text: as it is written or, loosely, as folded. */
static bool find_part(struct fact_cursor *cursor, bool loosely)
{
	const char *given = fact_take_rest(&cursor->value);

	for (int part = 0; part <= fact_last(cursor); part++) {
		struct buffer name = {cursor->arena};
		struct fact_cursor spelling = *cursor;

		spelling.text = &name;
		fact_set_number(cursor, part);
		fact_write_field(&spelling);
		if (!name.length)
			continue;
		if (text_equal(given, name.bytes) ||
		    (loosely && text_equal(mf_fold(name.arena, given),
					   mf_fold(name.arena, buffer_text(&name)))))
			return true;
	}
	return false;
}

static bool read_in_key(struct fact_cursor *cursor)
{
	return find_part(cursor, false);
}

static bool read_name(struct fact_cursor *cursor)
{
	return find_part(cursor, true);
}

static bool read_phase(struct fact_cursor *cursor)
{
	ROOT->is_over = text_equal(cursor->value, "over");
	return ROOT->is_over ? fact_skip(cursor) : read_name(cursor);
}

/* The seats and the text that the ability takes. */
static bool read_use(struct fact_cursor *cursor)
{
	struct use *use = cursor->field;
	const struct ability *ability = &SETUP->abilities[cursor->blanks[1]];

	if (!mf_does(ability, FREE_TEXT) &&
	    !fact_take(cursor, &cursor->value, AS_NUMBER(0, cursor->seats), &use->target))
		return false;
	if (mf_target_count(ability) == 2)
		return fact_take(cursor, &cursor->value, AS_SEAT(), &use->second);
	if (!mf_takes_text(ability))
		return true;
	use->text = *cursor->value ? cursor->value : NULL;
	return fact_skip(cursor);
}

static void write_use(const struct fact_cursor *cursor)
{
	const struct use *use = cursor->field;

	if (use->target)
		fact_put_number(cursor, use->target);
	if (use->second)
		fact_put_number(cursor, use->second);
	fact_put(cursor, use->text);
}

static const struct fact_row ability_rows[] = {
	{"spent SEAT ABILITY", AT_EACH_2(hands, .spent, ), AS(0, .last = most_uses)},
	{"use SEAT ABILITY", AT_EACH_2(hands, .uses, ), AS_OWN(read_use, write_use)},
	{"last SEAT ABILITY", AT_EACH_2(hands, .last, .round), AS(1, .last = last_round),
	 .accept = is_natural},
	{"+ on", AT_EACH_2(hands, .last, .target), AS_SEAT(.zero = "nobody")},
	{"+ and", AT_EACH_2(hands, .last, .second), AS_SEAT(.zero = "nobody")},
	{0},
};

static const struct fact_row seat_rows[] = {
	{"role SEAT", AT_EACH(hands, .role), AS_PART(read_name, role), REQUIRED, .when = has_roles,
	 .accept = has_roles},
	{"shown SEAT", AT_EACH(shown, ), AS_EXPOSURE},
	{.each = AS_PART(read_in_key, ability), .rows = ability_rows},
	{"finding SEAT TARGET", AT_EACH_2(hands, .findings, ), AS_TEXT, .each = AS_PLAYER,
	 .accept = has_abilities},
	{"result SEAT", AT_EACH(hands, .result), AS_TEXT, .accept = is_natural},
	{"recruited SEAT", AT_EACH(hands, .recruited), AS_PART(read_name, team),
	 .accept = is_natural},
	{"mark SEAT", AT_EACH(hands, .mark), AS_PLAYER, .accept = is_natural},
	{"attacked SEAT", AT_EACH(hands, .has_attacked), AS_FLAG, .accept = is_natural},
	{"lovers SEAT", AT_EACH(lovers, ), AS_PLAYERS, .accept = is_natural},
	{"guests SEAT", AT_EACH(guests, ), AS_PLAYERS, .accept = is_natural},
	{0},
};

static const struct fact_row question_rows[] = {
	{"question N", AT_EACH(questions, .question), AS_TEXT},
	{"question N answers", AT_EACH(questions, .answers), AS_ANSWERS,
	 .check = can_be_told_apart},
	{"question N secret", AT_EACH(questions, .secret), AS_FLAG},
	{"question N majority", AT_EACH(questions, .needs_majority), AS_FLAG},
	{0},
};

static const struct fact_row rows[] = {
	{"phase", AT(phase), AS_PART(read_phase, phase), REQUIRED},
	{"round", AT(round), AS(1, .last = last_round), REQUIRED},
	{"winners", AT(winners), AS_PLAYERS, ALWAYS, .when = is_over, .accept = is_over},
	{"winning team", AT(winning_team), AS_TEXT, .accept = is_over},
	{"dead", AT(dead), AS_PLAYERS, ALWAYS},
	{"stage", AT(stage), AS_STAGE, .accept = can_be_late},
	{"choosers", AT(choosers), AS_DEAD, .accept = can_be_late},
	{"voted out", AT(voted_out), AS_DEAD, .accept = can_be_late},
	{"silenced", AT(silenced), AS_PLAYERS, .accept = is_natural},
	{"review", AT(review), AS_WORD(reviews, 0, REVIEW_OPEN), .accept = is_running},
	{"lots", AT(lots), AS_NUMBER(0, MAX_LOTS), .accept = is_in_review},
	{"doomed", AT(doomed), AS_LIVING, .accept = is_in_review},
	{"spared", AT(spared), AS_LIVING, .accept = is_in_review},
	{.each = AS_PLAYER, .rows = seat_rows},
	{.each = AS_PART(read_in_key, question), .rows = question_rows},
	{"votes BALLOT", AT_EACH(votes, ), AS_VOTES(everyone),
	 .each = AS_PART(read_in_key, ballot)},
	{"earlier secret ballot", AT(had_secret_ballot), AS_FLAG},
	EACH_ITEM(counted, mf_count_rows),
	EACH_ITEM(report, mf_report_rows),
	{0},
};

static const struct fact_table table = {rows, .in_order = true};

struct facts mf_state_write(struct arena *arena, const struct mf_state *state)
{
	return fact_table_write(arena, &table, state, state->seats, NULL);
}

struct mf_state *mf_state_read(struct arena *arena, const struct mf_setup *setup, int seats,
			       const struct facts *facts, const struct message **wrong)
{
	struct mf_state *state = NEW(arena, struct mf_state);
	const char *question;

	state->setup = setup;
	state->seats = seats;
	while (state->question_count < MAX_QUESTIONS &&
	       (question = facts_get(
			facts, text_format(arena, "question %d", state->question_count + 1))) &&
	       *question)
		mf_add_question(arena, state);

	struct fact_faults faults = fact_table_read(arena, &table, state, seats, NULL, facts);

	if (faults.missing) {
		*wrong = MESSAGE(arena, "mafia.position.missing", ARG_TEXT("key", faults.missing));
		return NULL;
	}
	if (faults.wrong) {
		*wrong = MESSAGE(
			arena, "mafia.position.wrong",
			ARG_TEXT("key", text_shorten(arena, faults.wrong->key, MAX_NAME_LENGTH)));
		return NULL;
	}
	mf_drop_void_orders(state);
	return state;
}
