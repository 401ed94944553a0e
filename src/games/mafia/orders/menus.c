/* What a player or the moderator can order now. */
#include "games/kit/menus.h"
#include "games/mafia/orders/orders.h"

/* Stands for free text in an example. */
#define SOME_TEXT "…"

static struct field seat_field(struct arena *arena, const char *label, set_t seats)
{
	struct field field = {MESSAGE(arena, label)};

	FOR_EACH_IN (seat, seats)
		field_add(arena, &field, mf_set_text(arena, ONLY(seat)),
			  MESSAGE(arena, "mafia.seats", ARG_SEAT("seats", seat)));
	return field;
}

/* A blank of the usage is filled, in the example, with the field's first value. */
static void add_field(struct arena *arena, struct choice *choice, const char *blank,
		      struct field field)
{
	const char *gap = field.is_text ? ": " : " ";
	const char *value = field.is_text ? SOME_TEXT : field.values.items[0].words;

	choice->usage = text_format(arena, "%s%s%s", choice->usage, gap, blank);
	choice->example = text_format(arena, "%s%s%s", choice->example, *value ? gap : "", value);
	PUSH(arena, choice->fields, field);
}

static void add_text(struct arena *arena, struct choice *choice, const char *label)
{
	add_field(arena, choice, "TEXT", (struct field){MESSAGE(arena, label), .is_text = true});
}

static struct menu ballot_menu(struct arena *arena, const struct mf_view *view,
			       const struct poll *poll)
{
	struct menu menu = {
		mf_words(arena, view->shipped, poll->question ? poll->question : poll->name),
		.is_secret = poll->is_private, .is_public = !poll->is_private && !poll->secret};
	struct choice vote = choice_plain(MESSAGE(arena, "mafia.choice.vote"),
					  mf_vote_opening(arena, view, "vote", poll), true);
	struct field field = {MESSAGE(arena, "mafia.field.choice")};
	set_t self = poll->answers.count ? 0 : poll->choices & ONLY(view->viewer);
	/* The first is the example's, which should not be a vote against oneself. */
	const set_t groups[] = {poll->choices & ~self, self};

	for (size_t i = 0; i < COUNT_OF(groups); i++)
		FOR_EACH_IN (choice, groups[i])
			field_add(arena, &field, mf_choice_spelling(arena, poll, choice),
				  mf_choice_words(arena, view->shipped, poll, choice));
	add_field(arena, &vote, poll->answers.count ? "CHOICE" : "SEAT", field);
	PUSH(arena, menu.choices, vote);
	if (poll->votes[view->viewer])
		PUSH(arena, menu.choices,
		     choice_plain(MESSAGE(arena, "mafia.choice.unvote"),
				  mf_vote_opening(arena, view, "unvote", poll), false));
	return menu;
}

/* The example needs two different seats, so the second list starts with the second of them. */
static struct field second_field(struct arena *arena, set_t seats)
{
	struct field field = seat_field(arena, "mafia.field.second-player", seats & (seats - 1));
	struct field first = seat_field(arena, "mafia.field.player", seats & ~(seats - 1));

	FOR_EACH (value, first.values)
		PUSH(arena, field.values, *value);
	return field;
}

static struct menu ability_menu(struct arena *arena, const struct mf_view *view,
				const struct power *power)
{
	const struct ability *ability = &power->ability;
	struct menu menu = {
		MESSAGE(arena,
			ability->is_shared ? "mafia.menu.team-ability" : "mafia.menu.ability",
			WORDS("ability", ability->name)),
		.is_secret = true};
	struct choice use = choice_plain(MESSAGE(arena, "mafia.choice.use"),
					 mf_use_opening(arena, view, power), true);

	if (mf_target_count(ability))
		add_field(arena, &use, "SEAT",
			  seat_field(arena, "mafia.field.player", power->targets));
	if (mf_target_count(ability) == 2)
		add_field(arena, &use, "SEAT", second_field(arena, power->targets));
	if (mf_takes_text(ability))
		add_text(arena, &use,
			 mf_does(ability, WRITE) ? "mafia.field.letter" : "mafia.field.action");
	PUSH(arena, menu.choices, use);
	FOR_EACH (action, view->actions)
		if (text_equal(action->name, ability->name))
			PUSH(arena, menu.choices,
			     choice_plain(MESSAGE(arena, "mafia.choice.rest"),
					  mf_use_spelling(arena, view, power,
							  (struct mf_action){.target = NOBODY}),
					  false));
	return menu;
}

static struct menus player_menus(struct arena *arena, const struct mf_view *view)
{
	struct menus menus = {0};
	struct menu idle = {MESSAGE(arena, "mafia.menu.idle")};

	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll))
			PUSH(arena, menus, ballot_menu(arena, view, poll));
	FOR_EACH (power, view->powers)
		if (power->is_ready && mf_size(power->targets) >= mf_target_count(&power->ability))
			PUSH(arena, menus, ability_menu(arena, view, power));
	PUSH(arena, idle.choices,
	     choice_plain(MESSAGE(arena, "mafia.choice.pass"), EMPTY_SHEET, !menus.count));
	PUSH(arena, menus, idle);
	return menus;
}

static void offer_on_seats(struct arena *arena, struct menu *menu, const char *label,
			   enum verb verb, set_t seats)
{
	struct choice choice =
		choice_plain(MESSAGE(arena, label), mf_order_words[verb].word, false);

	if (!seats)
		return;
	add_field(arena, &choice, "SEAT", seat_field(arena, "mafia.field.player", seats));
	if (verb == ANSWER)
		add_text(arena, &choice, "mafia.field.answer");
	PUSH(arena, menu->choices, choice);
}

static void offer_ballots(struct arena *arena, struct menu *menu)
{
	static const struct {
		const char *label, *opening, *field;
	} kinds[] = {
		{"mafia.choice.ballot", "ballot", "mafia.field.question-and-answers"},
		{"mafia.choice.secret-ballot", "ballot secret", "mafia.field.question-and-answers"},
		{"mafia.choice.election", "ballot players", "mafia.field.question"},
	};

	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		struct choice choice =
			choice_plain(MESSAGE(arena, kinds[i].label), kinds[i].opening, false);

		add_text(arena, &choice, kinds[i].field);
		PUSH(arena, menu->choices, choice);
	}
}

static void offer_winners(struct arena *arena, const struct mf_view *view, struct menu *menu)
{
	struct choice choice =
		choice_plain(MESSAGE(arena, "mafia.choice.winners"), "winners", false);
	struct field field = {MESSAGE(arena, "mafia.field.choice")};
	struct field seats = seat_field(arena, "mafia.field.player", mf_first(view->seats));
	struct strings teams = {0};

	FOR_EACH_SEAT (seat, view->seats)
		if (view->teams[seat] && !strings_contain(teams, view->teams[seat]))
			PUSH(arena, teams, view->teams[seat]);
	FOR_EACH (team, teams)
		field_add(arena, &field, mf_fold(arena, *team),
			  mf_words(arena, view->shipped, *team));
	FOR_EACH (value, seats.values)
		PUSH(arena, field.values, *value);
	field_add(arena, &field, "nobody", MESSAGE(arena, "mafia.nobody"));
	add_field(arena, &choice, "CHOICE", field);
	PUSH(arena, menu->choices, choice);
}

static struct menus moderator_menus(struct arena *arena, const struct mf_view *view)
{
	struct menus menus = {0};
	struct menu menu = {MESSAGE(arena, "mafia.menu.moderator")};
	const char *label = view->in_review      ? "mafia.choice.release"
			    : view->review_asked ? "mafia.choice.no-hold"
						 : "mafia.choice.hold";

	PUSH(arena, menu.choices,
	     choice_plain(MESSAGE(arena, label),
			  view->in_review || view->review_asked ? "release" : "hold", true));
	offer_on_seats(arena, &menu, "mafia.choice.answer", ANSWER, mf_first(view->seats));
	if (!view->in_review && view->stage == MAIN_STAGE && view->questions < MAX_QUESTIONS)
		offer_ballots(arena, &menu);
	offer_on_seats(arena, &menu, "mafia.choice.kill", SLAY, view->living & ~view->dying);
	offer_on_seats(arena, &menu, "mafia.choice.revive", REVIVE, view->dead | view->dying);
	offer_on_seats(arena, &menu, "mafia.choice.reveal", REVEAL,
		       mf_has_roles(view) ? mf_first(view->seats) : 0);
	offer_winners(arena, view, &menu);
	PUSH(arena, menus, menu);
	return menus;
}

struct menus mf_menus(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);

	if (!view->is_over && view->viewer == VIEWER_GM)
		return moderator_menus(arena, view);
	if (!HAS(mf_awaited(view), view->viewer))
		return (struct menus){0};
	return player_menus(arena, view);
}

struct menus mf_blind_menus(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct menus menus = {0};
	struct menu menu = {MESSAGE(arena, "mafia.menu.moderator")};

	if (view->is_over || view->in_review || view->stage != MAIN_STAGE)
		return menus;
	offer_ballots(arena, &menu);
	PUSH(arena, menus, menu);
	return menus;
}
