#include "games/neutronium/orders/next_clicks.h"

static void add_button(struct builder *builder, const char *name, const struct message *label,
		       struct nt_order order)
{
	PUSH(builder->arena, builder->options, (struct option){{name, label}, order});
}

static void add_way_out(struct builder *builder, const char *name, const char *label)
{
	PUSH(builder->arena, builder->options,
	     (struct option){{name, MESSAGE(builder->arena, label)}, .drops_order = true});
}

/* Each segment of the region, as the next one that the order names. */
static void add_spots(struct builder *builder, struct nt_order order, region_t region)
{
	order.length++;
	builder->spots |= region;
	FOR_EACH_SEGMENT (segment, region) {
		order.path[order.length - 1] = segment;
		add_button(builder, nt_segment_name(segment),
			   MESSAGE(builder->arena, "neutronium.text", ARG_SEGMENT("text", segment)),
			   order);
	}
}

/* The most armies that can go from one segment to each other. */
static region_t move_targets(const struct nt_plan *plan, segment_t from, int most[SEGMENTS])
{
	struct prospects actions;
	region_t targets = 0;

	nt_list_actions(&plan->board, plan->seat, &actions);
	for (const struct nt_order *move = actions.items; move < actions.items + actions.count;
	     move++) {
		if (move->verb != MOVE || move->path[0] != from)
			continue;
		targets |= REGION_OF(move->path[1]);
		if (move->number > most[move->path[1]])
			most[move->path[1]] = move->number;
	}
	return targets;
}

int nt_most_armies(const struct nt_plan *plan, const struct nt_order *order)
{
	int most[SEGMENTS] = {0};
	segment_t from = order->path[0];

	if (order->verb == DEFEND)
		return nt_plan_garrison(plan, from)->ground[from].armies;
	move_targets(plan, from, most);
	return most[order->path[1]];
}

static region_t counter_targets(const struct nt_plan *plan, segment_t from)
{
	const struct nt_board *board = nt_plan_garrison(plan, from);

	return nt_neighbours(from) & ~nt_closed_to(board, plan->seat) &
	       ~nt_estate(board, plan->seat).held;
}

/* Where an order of this kind can start. A stance needs two armies that can be attacked. */
static region_t origins(const struct nt_plan *plan, enum verb verb)
{
	region_t region = 0;

	if (verb == PORT)
		return nt_sites(&plan->board, plan->seat, PORT);
	if (verb == CAPTURE)
		return nt_sheet_find(plan->sheet, CAPTURE, 0)
			       ? 0
			       : nt_sites(plan->start, plan->seat, CAPTURE);
	FOR_EACH_SEGMENT (segment, WHOLE_MAP) {
		const struct ground *ground = &nt_plan_garrison(plan, segment)->ground[segment];
		bool fits = ground->holder == plan->seat;

		if (verb == MOVE)
			fits = fits && move_targets(plan, segment, (int[SEGMENTS]){0});
		else
			fits = fits && ground->armies > 1 &&
			       segment != nt_base(plan->start, plan->seat) &&
			       !nt_sheet_find(plan->sheet, verb, segment) &&
			       (verb == DEFEND || counter_targets(plan, segment));
		region |= fits ? REGION_OF(segment) : 0;
	}
	return region;
}

region_t nt_follow_ups(const struct nt_plan *plan, const struct nt_order *move)
{
	if (move->verb != MOVE || move->length == MAX_PATH || !plan->steps.count)
		return 0;

	segment_t won = move->path[move->length - 1];
	const struct nt_step *last = &plan->steps.items[plan->steps.count - 1];

	if (last->kind != STEP_WON || last->to != won || plan->board.ground[won].armies < 2)
		return 0;
	return move_targets(plan, won, (int[SEGMENTS]){0}) &
	       ~nt_estate(&plan->board, plan->seat).held;
}

static void offer_opening(struct builder *builder, enum verb verb, const char *label)
{
	if (origins(builder->plan, verb))
		add_button(builder, nt_order_words[verb].word,
			   MESSAGE(builder->arena, label,
				   ARG_NUMBER("nn", builder->plan->board.settings.port_cost)),
			   (struct nt_order){verb});
}

static void offer_actions(struct builder *builder)
{
	struct arena *arena = builder->arena;
	const struct nt_plan *plan = builder->plan;
	const struct settings *settings = &plan->board.settings;
	struct prospects actions;

	add_spots(builder, (struct nt_order){MOVE}, origins(plan, MOVE));
	nt_list_actions(&plan->board, plan->seat, &actions);
	for (const struct nt_order *each = actions.items; each < actions.items + actions.count;
	     each++) {
		if (each->verb == RECRUIT)
			add_button(builder, text_format(arena, "recruit-%d", each->number),
				   MESSAGE(arena, "neutronium.button.recruit",
					   ARG_NUMBER("n", each->number),
					   ARG_NUMBER("nn", each->number * settings->army_cost)),
				   *each);
		if (each->verb == RESEARCH)
			add_button(builder, "research",
				   MESSAGE(arena, "neutronium.button.research",
					   ARG_NUMBER("nn", settings->research_cost)),
				   *each);
	}
	offer_opening(builder, PORT, "neutronium.button.port");
}

static const char *offer_orders(struct builder *builder)
{
	struct arena *arena = builder->arena;
	const struct nt_plan *plan = builder->plan;
	bool has_action_left = !nt_sheet_action(plan->sheet, MAX_ACTIONS - 1);

	if (nt_sheet_find(plan->sheet, PASS, 0))
		return "neutronium.prompt.passed";
	if (has_action_left)
		offer_actions(builder);
	offer_opening(builder, CAPTURE, "neutronium.button.capture");
	offer_opening(builder, DEFEND, "neutronium.button.defend");
	offer_opening(builder, COUNTER, "neutronium.button.counter");
	FOR_EACH_SEAT (other, plan->board.settings.seats)
		if (nt_may_order(plan->start, plan->seat, OFFER) && other != plan->seat &&
		    !nt_sheet_find(plan->sheet, OFFER, other))
			add_button(
				builder, text_format(arena, "offer-%d", other),
				MESSAGE(arena, "neutronium.button.offer", ARG_SEAT("seat", other)),
				(struct nt_order){OFFER, other});
	if (nt_may_order(plan->start, plan->seat, ACCEPT) && !nt_sheet_find(plan->sheet, ACCEPT, 0))
		add_button(builder, "accept", MESSAGE(arena, "neutronium.button.accept"),
			   (struct nt_order){ACCEPT});
	if (!plan->sheet.count)
		add_button(builder, EMPTY_SHEET, MESSAGE(arena, "neutronium.choice.pass"),
			   (struct nt_order){PASS});
	return has_action_left ? "neutronium.prompt.action" : "neutronium.prompt.stances";
}

static struct combat attack_on(const struct nt_plan *plan, segment_t target, int armies)
{
	return nt_combat(&plan->board, target, plan->seat, armies,
			 plan->board.ground[target].armies);
}

static void offer_targets(struct builder *builder, region_t targets, int armies)
{
	const struct nt_plan *plan = builder->plan;
	region_t defended = targets & nt_enemy_armies(&plan->board, plan->seat);

	add_spots(builder, builder->order, targets);
	FOR_EACH_SEGMENT (target, defended) {
		struct combat combat = attack_on(plan, target, armies);

		PUSH(builder->arena, builder->notes, nt_attack_note(builder->arena, &combat));
	}
}

static const char *offer_segments(struct builder *builder)
{
	static const char *const prompts[VERBS] = {
		[PORT] = "neutronium.prompt.port",
		[CAPTURE] = "neutronium.prompt.capture",
		[DEFEND] = "neutronium.prompt.defend",
		[COUNTER] = "neutronium.prompt.counter",
	};
	const struct nt_plan *plan = builder->plan;
	struct nt_order order = builder->order;
	segment_t from = order.path[0];

	if (!order.length) {
		add_spots(builder, order, origins(plan, order.verb));
		return prompts[order.verb];
	}
	if (order.verb == COUNTER) {
		add_spots(builder, order, counter_targets(plan, from));
		return "neutronium.prompt.counter-target";
	}
	offer_targets(builder, move_targets(plan, from, (int[SEGMENTS]){0}),
		      plan->board.ground[from].armies);
	return "neutronium.prompt.target";
}

static const char *offer_numbers(struct builder *builder)
{
	struct arena *arena = builder->arena;
	const struct nt_plan *plan = builder->plan;
	struct nt_order order = builder->order;
	bool attacks = order.verb == MOVE &&
		       (nt_enemy_armies(&plan->board, plan->seat) & REGION_OF(order.path[1]));

	for (int most = nt_most_armies(plan, &order); ++order.number <= most;) {
		struct argument count = ARG_NUMBER("n", order.number);
		const struct message *label = MESSAGE(arena, "neutronium.button.armies", count);

		if (attacks) {
			struct combat combat = attack_on(plan, order.path[1], order.number);

			label = MESSAGE(arena, "neutronium.button.attack", count,
					nt_odds_argument(arena, nt_attack_odds(&combat)));
		}
		add_button(builder, text_format(arena, "armies-%d", order.number), label, order);
	}
	return order.verb == MOVE ? "neutronium.prompt.armies" : "neutronium.prompt.defenders";
}

const char *nt_offer_clicks(struct builder *builder)
{
	const struct nt_order *order = &builder->order;

	*builder = (struct builder){builder->arena, builder->plan, builder->stage, *order};
	if (builder->stage == BETWEEN_ORDERS)
		return offer_orders(builder);
	if (builder->stage == PICKING_FOLLOW_UP) {
		offer_targets(builder, nt_follow_ups(builder->plan, order),
			      builder->plan->board.ground[order->path[order->length - 1]].armies -
				      1);
		add_way_out(builder, "halt", "neutronium.button.halt");
		return "neutronium.prompt.follow-up";
	}

	const char *prompt =
		builder->stage == PICKING_NUMBER ? offer_numbers(builder) : offer_segments(builder);

	add_way_out(builder, "cancel", "neutronium.button.cancel");
	return prompt;
}
