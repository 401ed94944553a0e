/* What a player or the moderator can order now. */
#include "games/mafia/orders.h"

/* Stands for free text in an example. */
#define SOME_TEXT "…"

static struct field seat_field(struct arena *arena, const char *label, set_t seats)
{
	struct field field = {MESSAGE(arena, label)};

	FOR_EACH_IN (seat, seats)
		PUSH(arena, field.values,
		     (struct field_value){mf_set_text(arena, ONLY(seat)),
					  MESSAGE(arena, "mafia.seats", ARG_SEAT("seats", seat))});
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

static struct choice plain_choice(const struct message *label, const char *opening, bool likely)
{
	return (struct choice){label, opening, .usage = opening, .example = opening,
			       .likely = likely};
}

static struct menu ballot_menu(struct arena *arena, const struct mf_view *view,
			       const struct poll *poll)
{
	struct menu menu = {
		mf_words(arena, view->shipped, poll->question ? poll->question : poll->name),
		.is_secret = poll->is_private};
	struct choice vote = plain_choice(MESSAGE(arena, "mafia.choice.vote"),
					  mf_vote_opening(arena, view, "vote", poll), true);
	struct field field = {MESSAGE(arena, "mafia.field.choice")};
	set_t self = poll->answers.count ? 0 : poll->choices & ONLY(view->viewer);
	/* The first is the example's, which should not be a vote against oneself. */
	const set_t groups[] = {poll->choices & ~self, self};

	for (size_t i = 0; i < COUNT_OF(groups); i++)
		FOR_EACH_IN (choice, groups[i])
			PUSH(arena, field.values,
			     (struct field_value){
				     mf_choice_spelling(arena, poll, choice),
				     mf_choice_words(arena, view->shipped, poll, choice)});
	add_field(arena, &vote, poll->answers.count ? "CHOICE" : "SEAT", field);
	PUSH(arena, menu.choices, vote);
	if (poll->votes[view->viewer])
		PUSH(arena, menu.choices,
		     plain_choice(MESSAGE(arena, "mafia.choice.unvote"),
				  mf_vote_opening(arena, view, "unvote", poll), false));
	return menu;
}

static struct menu ability_menu(struct arena *arena, const struct mf_view *view,
				const struct power *power)
{
	struct menu menu = {MESSAGE(arena, "mafia.menu.ability", WORDS("ability", power->name)),
			    .is_secret = true};
	struct choice use = plain_choice(MESSAGE(arena, "mafia.choice.use"),
					 mf_use_opening(arena, view, power->name), true);

	if (power->effect == FREE_TEXT)
		add_text(arena, &use, "mafia.field.action");
	else
		add_field(arena, &use, "SEAT",
			  seat_field(arena, "mafia.field.player", power->targets));
	PUSH(arena, menu.choices, use);
	FOR_EACH (action, view->actions)
		if (text_equal(action->name, power->name))
			PUSH(arena, menu.choices,
			     plain_choice(MESSAGE(arena, "mafia.choice.rest"),
					  mf_use_spelling(arena, view, power->name, NOBODY, NULL),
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
		if (power->is_ready && (power->targets || power->effect == FREE_TEXT))
			PUSH(arena, menus, ability_menu(arena, view, power));
	PUSH(arena, idle.choices,
	     plain_choice(MESSAGE(arena, "mafia.choice.pass"), EMPTY_SHEET, !menus.count));
	PUSH(arena, menus, idle);
	return menus;
}

static void offer_on_seats(struct arena *arena, struct menu *menu, const char *label,
			   enum verb verb, set_t seats)
{
	struct choice choice =
		plain_choice(MESSAGE(arena, label), mf_order_words[verb].word, false);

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
			plain_choice(MESSAGE(arena, kinds[i].label), kinds[i].opening, false);

		add_text(arena, &choice, kinds[i].field);
		PUSH(arena, menu->choices, choice);
	}
}

static void offer_winners(struct arena *arena, const struct mf_view *view, struct menu *menu)
{
	struct choice choice =
		plain_choice(MESSAGE(arena, "mafia.choice.winners"), "winners", false);
	struct field field = {MESSAGE(arena, "mafia.field.choice")};
	struct field seats = seat_field(arena, "mafia.field.player", mf_first(view->seats));
	struct strings teams = {0};

	FOR_EACH_SEAT (seat, view->seats)
		if (view->teams[seat] && !strings_contain(teams, view->teams[seat]))
			PUSH(arena, teams, view->teams[seat]);
	FOR_EACH (team, teams)
		PUSH(arena, field.values,
		     (struct field_value){mf_fold(arena, *team),
					  mf_words(arena, view->shipped, *team)});
	FOR_EACH (value, seats.values)
		PUSH(arena, field.values, *value);
	PUSH(arena, field.values, (struct field_value){"nobody", MESSAGE(arena, "mafia.nobody")});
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
	     plain_choice(MESSAGE(arena, label),
			  view->in_review || view->review_asked ? "release" : "hold", true));
	offer_on_seats(arena, &menu, "mafia.choice.answer", ANSWER, mf_first(view->seats));
	if (!view->in_review && view->questions < MAX_QUESTIONS)
		offer_ballots(arena, &menu);
	offer_on_seats(arena, &menu, "mafia.choice.kill", SLAY, view->living & ~view->dying);
	offer_on_seats(arena, &menu, "mafia.choice.revive", REVIVE, view->dead | view->dying);
	offer_on_seats(arena, &menu, "mafia.choice.reveal", REVEAL,
		       mf_has_roles(view) ? mf_first(view->seats) : 0);
	offer_winners(arena, view, &menu);
	PUSH(arena, menus, menu);
	return menus;
}

struct menus mf_menus(struct arena *arena, const struct mf_view *view)
{
	if (!view->is_over && view->viewer == VIEWER_GM)
		return moderator_menus(arena, view);
	if (view->is_over || view->in_review || !HAS(view->living, view->viewer))
		return (struct menus){0};
	return player_menus(arena, view);
}

struct menus mf_blind_menus(struct arena *arena, const struct mf_view *view)
{
	struct menus menus = {0};
	struct menu menu = {MESSAGE(arena, "mafia.menu.moderator")};

	if (view->is_over || view->in_review)
		return menus;
	offer_ballots(arena, &menu);
	PUSH(arena, menus, menu);
	return menus;
}
