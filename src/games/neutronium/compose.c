/* Builds a sheet from clicks on the map and a few buttons. */
#include "games/neutronium/clicks.h"
#include "games/neutronium/pictures.h"
#include "games/neutronium/view.h"

static void write_down(struct composer *composer)
{
	const struct plan *plan = composer->plan;
	struct sheet sheet = plan->sheet;

	if (composer->stage == PICKING_FOLLOW_UP)
		sheet.items[sheet.count - 1] = composer->order;
	else
		PUSH(composer->arena, sheet, composer->order);
	composer->plan = nt_plan(composer->arena, plan->start, plan->seat, sheet);
	composer->stage = nt_follow_ups(composer->plan, &composer->order) ? PICKING_FOLLOW_UP
									  : BETWEEN_ORDERS;
}

static void take(struct composer *composer, const struct option *option)
{
	struct order *order = &composer->order;

	*order = option->order;

	bool needs_number = !order->number && (order->verb == MOVE || order->verb == DEFEND);

	if (option->drops_order) {
		composer->stage = BETWEEN_ORDERS;
	} else if (order->length < nt_segments_needed[order->verb]) {
		composer->stage = PICKING_SEGMENT;
	} else if (needs_number && nt_most_armies(composer->plan, order) > 1) {
		composer->stage = PICKING_NUMBER;
	} else {
		order->number += needs_number;
		write_down(composer);
	}
}

static struct draft draft_of(const struct composer *composer, const char *prompt)
{
	struct arena *arena = composer->arena;
	const struct plan *plan = composer->plan;
	struct overlay overlay = {&plan->steps, plan->sheet, true, composer->spots};
	struct draft draft = {.warnings = plan->warnings};
	int action = 0;

	while (nt_sheet_action(plan->sheet, action))
		action++;
	for (int i = 0; composer->stage != BETWEEN_ORDERS && i < composer->order.length; i++)
		overlay.chosen |= REGION_OF(composer->order.path[i]);
	draft.picture = nt_draw_map(arena, &plan->board, &overlay);
	draft.prompt = MESSAGE(arena, prompt, ARG_NUMBER("action", action + 1));
	FOR_EACH (option, composer->options)
		PUSH(arena, draft.next, option->click);
	FOR_EACH (note, plan->notes)
		PUSH(arena, draft.notes, *note);
	FOR_EACH (note, composer->notes)
		PUSH(arena, draft.notes, *note);
	if (composer->stage == BETWEEN_ORDERS || composer->stage == PICKING_FOLLOW_UP)
		draft.orders = nt_sheet_spell(arena, plan->sheet);
	return draft;
}

bool nt_compose(struct arena *arena, const struct game_view *opaque, struct strings clicks,
		struct draft *draft)
{
	const struct nt_view *view = nt_view_of(opaque);

	if (!nt_is_playing(view))
		return false;

	struct composer composer = {arena,
				    nt_plan(arena, &view->board, view->viewer, (struct sheet){0})};
	const char *prompt = nt_offer_clicks(&composer);

	FOR_EACH (name, clicks) {
		const struct option *clicked = NULL;

		FOR_EACH (option, composer.options)
			if (text_equal(option->click.name, *name))
				clicked = option;
		if (!clicked)
			return false;
		take(&composer, clicked);
		prompt = nt_offer_clicks(&composer);
	}
	*draft = draft_of(&composer, prompt);
	return true;
}
