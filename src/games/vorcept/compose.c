/*
 * Orders by clicking. Each legal action has a path of clicks, and no path begins another: a click
 * on an open cell moves there, and a click on a piece pulls, pushes or lifts it.
 */
#include "games/vorcept/draw.h"
#include "games/vorcept/phrases.h"
#include "games/vorcept/views.h"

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

struct composer {
	struct arena *arena;
	const struct vc_view *view;
	struct strings orders;
	struct verdict verdict; /* on the orders so far */
	struct path begun;      /* the clicks of an unfinished action */
	struct actions fitting; /* the legal actions whose paths begin so */
	struct messages warnings;
};

static struct path path_of(const struct position *position, struct action action)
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

static const struct position *position_of(const struct composer *composer)
{
	return &composer->verdict.after.position;
}

static void begin_action(struct composer *composer)
{
	bool may_act = vc_is_in_turn(composer->view) && !composer->verdict.ended_phase;

	composer->begun = (struct path){0};
	composer->fitting =
		may_act ? vc_actions(composer->arena, position_of(composer)) : (struct actions){0};
}

static bool add_order(struct composer *composer, const char *order)
{
	struct refusal refusal;

	PUSH(composer->arena, composer->orders, order);
	if (!vc_judge(composer->arena, &composer->view->duel, composer->view->viewer,
		      composer->orders, &composer->verdict, &refusal))
		return false;
	begin_action(composer);
	return true;
}

static void warn_of_losses(struct composer *composer, struct action action)
{
	struct arena *arena = composer->arena;
	struct position after = *position_of(composer);
	struct effects effects = vc_play(&after, action);

	FOR_EACH (loss, effects.losses)
		if (loss->seat == composer->view->viewer)
			PUSH(arena, composer->warnings,
			     MESSAGE(arena,
				     loss->cause == BURNT ? "pit.warning.burnt"
							  : "vorcept.warning.enclosed",
				     vc_kind_argument(arena, "piece", loss->kind),
				     vc_cell_argument(arena, "cell", loss->cell)));
	if (after.winner == vc_opponent(composer->view->viewer))
		PUSH(arena, composer->warnings, MESSAGE(arena, "vorcept.warning.lost"));
}

static bool is_on_offer(const struct composer *composer, const struct button *button)
{
	if (composer->begun.length)
		return false;
	if (button->intent == OFFER)
		return vc_is_in_turn(composer->view) && vc_invites_offer(&composer->verdict.after);
	return !composer->orders.count && vc_is_offered_draw(composer->view);
}

static bool follow(struct composer *composer, const char *click)
{
	struct actions narrowed = {0};
	size_t depth = composer->begun.length;
	struct path path = {0};

	for (size_t i = 0; i < COUNT_OF(buttons); i++)
		if (text_equal(click, buttons[i].name))
			return is_on_offer(composer, &buttons[i]) &&
			       add_order(composer, vc_step_text(composer->arena,
								&(struct step){buttons[i].intent}));

	struct tap tap = {vc_cell_named(position_of(composer), click),
			  vc_kind_named(position_of(composer), click)};

	FOR_EACH (action, composer->fitting) {
		struct path each = path_of(position_of(composer), *action);

		if (each.taps[depth].cell != tap.cell || each.taps[depth].kind != tap.kind)
			continue;
		path = each;
		PUSH(composer->arena, narrowed, *action);
	}
	if (!narrowed.count)
		return false;
	if (path.length == depth + 1) {
		warn_of_losses(composer, narrowed.items[0]);
		return add_order(composer, vc_action_text(composer->arena, narrowed.items[0]));
	}
	composer->begun.taps[composer->begun.length++] = tap;
	composer->fitting = narrowed;
	return true;
}

static enum mark *mark_of(struct marks *marks, struct tap tap)
{
	return tap.kind ? &marks->reserve[tap.kind] : &marks->cells[tap.cell];
}

static const struct message *label_of(const struct composer *composer, struct tap tap, bool costly)
{
	struct arena *arena = composer->arena;
	enum kind piece = position_of(composer)->at[tap.cell].kind;
	const struct message *label =
		tap.kind ? vc_newcomer_label(arena, position_of(composer), tap.kind)
			 : MESSAGE(arena, piece ? "vorcept.click.piece" : "vorcept.click.cell",
				   vc_cell_argument(arena, "cell", tap.cell),
				   vc_kind_argument(arena, "piece", piece));

	return costly ? MESSAGE(arena, "vorcept.click.costly", ARG_MESSAGE("label", label)) : label;
}

static void offer_clicks(const struct composer *composer, struct draft *draft, struct marks *marks)
{
	struct arena *arena = composer->arena;
	size_t depth = composer->begun.length;

	FOR_EACH (action, composer->fitting) {
		struct path path = path_of(position_of(composer), *action);
		struct tap tap = path.taps[depth];

		if (*mark_of(marks, tap))
			continue;

		bool costly = path.length == depth + 1 &&
			      vc_costs_a_piece(position_of(composer), *action);

		*mark_of(marks, tap) = costly ? COSTLY : CLICKABLE;
		PUSH(arena, draft->next,
		     (struct click){name_of(arena, tap), label_of(composer, tap, costly)});
	}
	for (size_t i = 0; i < depth; i++)
		*mark_of(marks, composer->begun.taps[i]) = CHOSEN;
	for (size_t i = 0; i < COUNT_OF(buttons); i++)
		if (is_on_offer(composer, &buttons[i]))
			PUSH(arena, draft->next,
			     (struct click){buttons[i].name, MESSAGE(arena, buttons[i].label)});
}

static const char *prompt_for_piece(const struct composer *composer)
{
	FOR_EACH (action, composer->fitting) {
		if (action->verb == PULL)
			return "pit.prompt.pull";
		if (action->verb == PUSH_AWAY)
			return "pit.prompt.push";
		if (action->verb == CARRY)
			return "pit.prompt.lift";
	}
	return "vorcept.prompt.move";
}

static const char *prompt_of(const struct composer *composer)
{
	const struct position *position = position_of(composer);

	if (!composer->fitting.count)
		return composer->orders.count ? "vorcept.prompt.done" : "vorcept.prompt.answer";
	if (position->stage == PLACING)
		return "vorcept.prompt.place";
	if (composer->begun.length == 0)
		return position->actions_left == ACTIONS_A_TURN ? "vorcept.prompt.first"
								: "vorcept.prompt.second";
	if (composer->begun.length == 1)
		return composer->begun.taps[0].kind ? "vorcept.prompt.summon"
						    : prompt_for_piece(composer);
	return composer->begun.length == 2 ? "pit.prompt.drop" : "pit.prompt.land";
}

bool vc_compose(struct arena *arena, const struct game_view *opaque, struct strings clicks,
		struct draft *draft)
{
	const struct vc_view *view = vc_view_of(opaque);
	struct composer composer = {arena, view, .verdict = {view->duel}};
	struct marks marks = {0};

	if (!vc_is_in_turn(view) && !vc_is_offered_draw(view))
		return false;
	begin_action(&composer);
	FOR_EACH (click, clicks)
		if (!follow(&composer, *click))
			return false;
	*draft = (struct draft){
		.prompt = MESSAGE(
			arena, prompt_of(&composer),
			vc_kind_argument(arena, "piece", vc_leader_kind(&view->duel.position))),
		.notes = composer.verdict.news,
		.warnings = composer.warnings,
	};
	if (!composer.begun.length)
		draft->orders = composer.verdict.canonical;
	offer_clicks(&composer, draft, &marks);
	draft->picture = vc_picture(arena, &composer.verdict.after, view->viewer, &marks);
	return true;
}
