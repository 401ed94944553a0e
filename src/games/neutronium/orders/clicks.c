/* Builds a sheet from clicks on the map and a few buttons. */
#include "games/neutronium/orders/next_clicks.h"
#include "games/neutronium/show/pictures.h"
#include "games/neutronium/view.h"

static void write_down(struct builder *builder)
{
	const struct nt_plan *plan = builder->plan;
	struct nt_sheet sheet = plan->sheet;

	if (builder->stage == PICKING_FOLLOW_UP)
		sheet.items[sheet.count - 1] = builder->order;
	else
		PUSH(builder->arena, sheet, builder->order);
	builder->plan = nt_plan(builder->arena, plan->start, plan->seat, sheet);
	builder->stage =
		nt_follow_ups(builder->plan, &builder->order) ? PICKING_FOLLOW_UP : BETWEEN_ORDERS;
}

static void take(struct builder *builder, const struct option *option)
{
	struct nt_order *order = &builder->order;

	*order = option->order;

	bool needs_number = !order->number && (order->verb == MOVE || order->verb == DEFEND);

	if (option->drops_order) {
		builder->stage = BETWEEN_ORDERS;
	} else if (order->length < nt_segments_needed[order->verb]) {
		builder->stage = PICKING_SEGMENT;
	} else if (needs_number && nt_most_armies(builder->plan, order) > 1) {
		builder->stage = PICKING_NUMBER;
	} else {
		order->number += needs_number;
		write_down(builder);
	}
}

/* Until a new sheet is begun, the map shows the one that stands, over the board as it is. */
static struct overlay overlay_of(const struct builder *builder, const struct nt_view *view)
{
	const struct nt_plan *plan = builder->plan;
	bool is_begun = plan->sheet.count || builder->stage != BETWEEN_ORDERS;

	if (!is_begun)
		plan = nt_plan(builder->arena, &view->board, view->viewer,
			       view->sheets[view->viewer]);
	return (struct overlay){&view->chronicle.last_round, &plan->steps, plan->sheet, is_begun,
				builder->spots};
}

static struct draft draft_of(const struct builder *builder, const struct nt_view *view,
			     const char *prompt)
{
	struct arena *arena = builder->arena;
	const struct nt_plan *plan = builder->plan;
	struct overlay overlay = overlay_of(builder, view);
	struct draft draft = {.warnings = plan->warnings};
	int action = 0;

	while (nt_sheet_action(plan->sheet, action))
		action++;
	for (int i = 0; builder->stage != BETWEEN_ORDERS && i < builder->order.length; i++)
		overlay.chosen |= REGION_OF(builder->order.path[i]);
	draft.picture = nt_draw_map(arena, &plan->board, &overlay);
	draft.prompt = MESSAGE(arena, prompt, ARG_NUMBER("action", action + 1));
	FOR_EACH (option, builder->options)
		PUSH(arena, draft.next, option->click);
	FOR_EACH (note, plan->notes)
		PUSH(arena, draft.notes, *note);
	FOR_EACH (note, builder->notes)
		PUSH(arena, draft.notes, *note);
	if (builder->stage == BETWEEN_ORDERS || builder->stage == PICKING_FOLLOW_UP)
		draft.orders = nt_sheet_spell(arena, plan->sheet);
	return draft;
}

bool nt_follow_clicks(struct arena *arena, const struct game_view *opaque, struct strings clicks,
		      struct draft *draft)
{
	const struct nt_view *view = nt_view_of(opaque);

	if (!nt_is_playing(view))
		return false;

	struct builder builder = {arena,
				  nt_plan(arena, &view->board, view->viewer, (struct nt_sheet){0})};
	const char *prompt = nt_offer_clicks(&builder);

	FOR_EACH (name, clicks) {
		const struct option *clicked = NULL;

		FOR_EACH (option, builder.options)
			if (text_equal(option->click.name, *name))
				clicked = option;
		if (!clicked)
			return false;
		take(&builder, clicked);
		prompt = nt_offer_clicks(&builder);
	}
	*draft = draft_of(&builder, view, prompt);
	return true;
}
