/*
 * Orders by clicking. Each legal action has a path of clicks, and no path begins another: a click
 * on an open cell moves there, and a click on a piece pulls, pushes or lifts it.
 */
#include "games/kit/briefing.h"
#include "games/vorcept/show/draw.h"
#include "games/vorcept/show/phrases.h"
#include "games/vorcept/view.h"

#define MAX_PATH 4

/* A cell of the board, or a kind in the reserve. */
struct tap {
	cell_t cell;
	enum kind kind;
};

struct path {
	struct tap taps[MAX_PATH];
	size_t length;
};

static const struct button {
	const char *name, *label;
	enum intent intent;
} buttons[] = {
	{"offer-draw", "vorcept.choice.offer", OFFER},
	{"accept-draw", "vorcept.choice.accept", ACCEPT},
	{"decline-draw", "vorcept.choice.decline", DECLINE},
};

struct builder {
	struct arena *arena;
	const struct vc_view *view;
	struct strings orders;
	struct verdict verdict;    /* on the orders so far */
	struct path begun;         /* the clicks of an unfinished action */
	struct vc_actions fitting; /* the legal actions whose paths begin so */
	struct messages warnings;
};

static struct path path_of(const struct position *position, struct vc_action action)
{
	switch (action.verb) {
	case PLACE:
		return (struct path){{{action.to}}, 1};
	case SUMMON:
		return (struct path){{{.kind = action.kind}, {action.to}}, 2};
	case PULL:
	case PUSH_AWAY:
		return (struct path){{{vc_actor(position, action)}, {action.target}}, 2};
	case CARRY:
		return (struct path){{{action.from}, {action.target}, {action.drop}, {action.to}},
				     4};
	default:
		return (struct path){{{action.from}, {action.to}}, 2};
	}
}

static const char *name_of(struct arena *arena, struct tap tap)
{
	return tap.kind ? vc_kinds[tap.kind].word : vc_cell_name(arena, tap.cell);
}

static const struct position *position_of(const struct builder *builder)
{
	return &builder->verdict.after.position;
}

static void begin_action(struct builder *builder)
{
	bool may_act = vc_is_in_turn(builder->view) && !builder->verdict.ended_phase;

	builder->begun = (struct path){0};
	builder->fitting =
		may_act ? vc_actions(builder->arena, position_of(builder)) : (struct vc_actions){0};
}

static bool add_order(struct builder *builder, const char *order)
{
	struct refusal refusal;

	PUSH(builder->arena, builder->orders, order);
	if (!vc_judge(builder->arena, &builder->view->duel, builder->view->viewer, builder->orders,
		      &builder->verdict, &refusal))
		return false;
	begin_action(builder);
	return true;
}

/* An action that ends the game leaves no draw to offer, and the judge would refuse the offer. */
static bool add_action(struct builder *builder, struct vc_action action)
{
	struct position after = *position_of(builder);
	struct strings kept = {0};

	vc_play(&after, action);
	FOR_EACH (order, builder->orders)
		if (after.stage != OVER || !text_equal(*order, OFFER_DRAW))
			PUSH(builder->arena, kept, *order);
	builder->orders = kept;
	return add_order(builder, vc_action_text(builder->arena, action));
}

static void warn_of_losses(struct builder *builder, struct vc_action action)
{
	struct arena *arena = builder->arena;
	struct position after = *position_of(builder);
	struct effects effects = vc_play(&after, action);

	FOR_EACH (loss, effects.losses)
		if (loss->seat == builder->view->viewer)
			PUSH_MESSAGE(arena, builder->warnings,
				     loss->cause == BURNT ? "pit.warning.burnt"
							  : "vorcept.warning.enclosed",
				     vc_kind_argument(arena, "piece", loss->kind),
				     vc_cell_argument(arena, "cell", loss->cell));
	if (after.winner == vc_opponent(builder->view->viewer))
		PUSH_MESSAGE(arena, builder->warnings, "vorcept.warning.lost");
}

static bool is_on_offer(const struct builder *builder, const struct button *button)
{
	if (builder->begun.length)
		return false;
	if (button->intent == OFFER)
		return vc_is_in_turn(builder->view) && vc_invites_offer(&builder->verdict.after);
	return !builder->orders.count && vc_is_offered_draw(builder->view);
}

static bool follow(struct builder *builder, const char *click)
{
	struct vc_actions narrowed = {0};
	size_t depth = builder->begun.length;
	struct path path = {0};

	for (size_t i = 0; i < COUNT_OF(buttons); i++)
		if (text_equal(click, buttons[i].name))
			return is_on_offer(builder, &buttons[i]) &&
			       add_order(builder,
					 vc_step_text(builder->arena,
						      &(struct vc_step){buttons[i].intent}));

	struct tap tap = {vc_cell_named(position_of(builder), click),
			  vc_kind_named(position_of(builder), click)};

	FOR_EACH (action, builder->fitting) {
		struct path each = path_of(position_of(builder), *action);

		if (each.taps[depth].cell != tap.cell || each.taps[depth].kind != tap.kind)
			continue;
		path = each;
		PUSH(builder->arena, narrowed, *action);
	}
	if (!narrowed.count)
		return false;
	if (path.length == depth + 1) {
		warn_of_losses(builder, narrowed.items[0]);
		return add_action(builder, narrowed.items[0]);
	}
	builder->begun.taps[builder->begun.length++] = tap;
	builder->fitting = narrowed;
	return true;
}

static enum mark *mark_of(struct marks *marks, struct tap tap)
{
	return tap.kind ? &marks->reserve[tap.kind] : &marks->cells[tap.cell];
}

static const struct message *label_of(const struct builder *builder, struct tap tap, bool costly)
{
	struct arena *arena = builder->arena;
	enum kind piece = position_of(builder)->at[tap.cell].kind;
	const struct message *label =
		tap.kind ? vc_newcomer_label(arena, position_of(builder), tap.kind)
			 : MESSAGE(arena, piece ? "vorcept.click.piece" : "vorcept.click.cell",
				   vc_cell_argument(arena, "cell", tap.cell),
				   vc_kind_argument(arena, "piece", piece));

	return costly ? MESSAGE(arena, "vorcept.click.costly", ARG_MESSAGE("label", label)) : label;
}

static void offer_clicks(const struct builder *builder, struct draft *draft, struct marks *marks)
{
	struct arena *arena = builder->arena;
	size_t depth = builder->begun.length;

	FOR_EACH (action, builder->fitting) {
		struct path path = path_of(position_of(builder), *action);
		struct tap tap = path.taps[depth];

		if (*mark_of(marks, tap))
			continue;

		bool costly =
			path.length == depth + 1 && vc_costs_a_piece(position_of(builder), *action);

		*mark_of(marks, tap) = costly ? COSTLY : CLICKABLE;
		PUSH(arena, draft->next,
		     (struct click){name_of(arena, tap), label_of(builder, tap, costly)});
	}
	for (size_t i = 0; i < depth; i++)
		*mark_of(marks, builder->begun.taps[i]) = CHOSEN;
	for (size_t i = 0; i < COUNT_OF(buttons); i++)
		if (is_on_offer(builder, &buttons[i]))
			PUSH(arena, draft->next,
			     (struct click){buttons[i].name, MESSAGE(arena, buttons[i].label)});
}

static const char *prompt_for_piece(const struct builder *builder)
{
	FOR_EACH (action, builder->fitting) {
		if (action->verb == PULL)
			return "pit.prompt.pull";
		if (action->verb == PUSH_AWAY)
			return "pit.prompt.push";
		if (action->verb == CARRY)
			return "pit.prompt.lift";
	}
	return "vorcept.prompt.move";
}

static const char *prompt_of(const struct builder *builder)
{
	const struct position *position = position_of(builder);

	if (!builder->fitting.count)
		return builder->orders.count ? "vorcept.prompt.done" : "vorcept.prompt.answer";
	if (position->stage == PLACING)
		return "vorcept.prompt.place";
	if (builder->begun.length == 0)
		return position->actions_left == ACTIONS_A_TURN ? "vorcept.prompt.first"
								: "vorcept.prompt.second";
	if (builder->begun.length == 1)
		return builder->begun.taps[0].kind ? "vorcept.prompt.summon"
						   : prompt_for_piece(builder);
	return builder->begun.length == 2 ? "pit.prompt.drop" : "pit.prompt.land";
}

bool vc_follow_clicks(struct arena *arena, const struct game_view *opaque, struct strings clicks,
		      struct draft *draft)
{
	const struct vc_view *view = vc_view_of(opaque);
	struct builder builder = {arena, view, .verdict = {view->duel}};
	struct marks marks = {0};

	if (!vc_is_in_turn(view) && !vc_is_offered_draw(view))
		return false;
	begin_action(&builder);
	FOR_EACH (click, clicks)
		if (!follow(&builder, *click))
			return false;
	*draft = (struct draft){
		.prompt = MESSAGE(
			arena, prompt_of(&builder),
			vc_kind_argument(arena, "piece", vc_leader_kind(&view->duel.position))),
		.notes = builder.verdict.news,
		.warnings = builder.warnings,
	};
	if (!builder.begun.length)
		draft->orders = builder.verdict.canonical;
	offer_clicks(&builder, draft, &marks);
	draft->picture = vc_picture(arena, &builder.verdict.after, view->viewer, &marks);
	return true;
}
