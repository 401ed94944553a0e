/* One choice for each sort of action, so that the list stays short however many are legal. */
#include <string.h>

#include "games/kit/menus.h"
#include "games/vorcept/show/phrases.h"
#include "games/vorcept/view.h"

/* Each has its choice, as has each kind that can be placed or summoned. */
static const struct sort {
	enum verb verb;
	const char *label, *opening, *usage;
} sorts[] = {
	{MOVE, "vorcept.choice.move", "", "FROM-TO"},
	{PULL, "pit.choice.pull", "pull", "pull CELL"},
	{PUSH_AWAY, "pit.choice.push", "push", "push FROM CELL"},
	{CARRY, "pit.choice.carry", "", "FROM-TO carry CELL-CELL"},
};

/* An example may be sent with one tap, so it does not throw a piece away if that can be helped. */
static struct vc_action harmless(const struct position *position, struct vc_actions actions)
{
	FOR_EACH (action, actions)
		if (!vc_costs_a_piece(position, *action))
			return *action;
	return actions.items[0];
}

static const char *whole_turn(struct arena *arena, struct position position, struct vc_action first)
{
	const char *opening = vc_action_text(arena, first);

	if (vc_play(&position, first).ended_turn)
		return opening;
	return text_format(
		arena, "%s; %s", opening,
		vc_action_text(arena, harmless(&position, vc_actions(arena, &position))));
}

/* Fills in the choice from the legal actions like this one, and adds it if there are any. */
static void add_choice(struct arena *arena, struct menu *menu, const struct position *position,
		       struct vc_actions legal, struct vc_action like, struct choice choice)
{
	struct field field = {
		MESSAGE(arena, like.kind ? "vorcept.field.cell" : "vorcept.field.cells")};
	size_t skipped = *choice.opening ? strlen(choice.opening) + 1 : 0;
	struct vc_actions actions = {0};

	FOR_EACH (action, legal) {
		if (action->verb != like.verb || action->kind != like.kind)
			continue;
		PUSH(arena, actions, *action);
		field_add(arena, &field, vc_action_text(arena, *action) + skipped, NULL);
	}
	if (!actions.count)
		return;
	PUSH(arena, choice.fields, field);
	choice.example = whole_turn(arena, *position, harmless(position, actions));
	choice.likely = !menu->choices.count;
	PUSH(arena, menu->choices, choice);
}

static struct menu action_menu(struct arena *arena, const struct position *position)
{
	struct vc_actions legal = vc_actions(arena, position);
	const char *title = position->actions_left == ACTIONS_A_TURN ? "vorcept.menu.both"
								     : "vorcept.menu.second";
	struct menu menu = {
		MESSAGE(arena, position->stage == PLACING ? "vorcept.menu.place" : title)};

	for (size_t i = 0; i < COUNT_OF(sorts); i++)
		add_choice(arena, &menu, position, legal, (struct vc_action){sorts[i].verb},
			   (struct choice){MESSAGE(arena, sorts[i].label), sorts[i].opening,
					   .usage = sorts[i].usage});
	for (enum kind kind = vc_leader_kind(position); kind <= vc_block_kind(position); kind++)
		add_choice(arena, &menu, position, legal,
			   (struct vc_action){position->stage == PLACING ? PLACE : SUMMON, kind},
			   (struct choice){
				   vc_newcomer_label(arena, position, kind), vc_kinds[kind].word,
				   .usage = text_format(arena, "%s CELL", vc_kinds[kind].word)});
	return menu;
}

struct menus vc_menus(struct arena *arena, const struct game_view *opaque)
{
	const struct vc_view *view = vc_view_of(opaque);
	const struct position *position = &view->duel.position;
	struct menu draw = {MESSAGE(arena, "vorcept.menu.draw")};
	struct menus menus = {0};

	if (vc_is_in_turn(view))
		PUSH(arena, menus, action_menu(arena, position));
	if (vc_is_offered_draw(view)) {
		PUSH(arena, draw.choices,
		     choice_plain(MESSAGE(arena, "vorcept.choice.accept"), ACCEPT_DRAW, true));
		PUSH(arena, draw.choices,
		     choice_plain(MESSAGE(arena, "vorcept.choice.decline"), DECLINE_DRAW, false));
	} else if (vc_is_in_turn(view) && vc_invites_offer(&view->duel)) {
		PUSH(arena, draw.choices,
		     choice_plain(MESSAGE(arena, "vorcept.choice.offer"), OFFER_DRAW, false));
	}
	if (draw.choices.count)
		PUSH(arena, menus, draw);
	return menus;
}
