/* What a seat can order, as menus: one for each of its three actions, and one for each stance. */
#include "games/kit/menus.h"
#include "games/neutronium/model/prospects.h"
#include "games/neutronium/view.h"

struct offer {
	struct arena *arena;
	const struct nt_board *board;
	seat_t seat;
	struct estate estate;
	region_t open; /* all that the seat may name */
	struct menus menus;
};

static void open_menu(struct offer *offer, const struct message *title)
{
	PUSH(offer->arena, offer->menus, (struct menu){title});
}

/* The result is good until the next choice is added. */
static struct choice *add_choice(struct offer *offer, const struct message *label,
				 struct nt_order example)
{
	struct menu *menu = &offer->menus.items[offer->menus.count - 1];

	PUSH(offer->arena, menu->choices,
	     (struct choice){label, nt_order_words[example.verb].word,
			     .usage = nt_usages[example.verb],
			     .example = nt_order_spell(offer->arena, &example)});
	return &menu->choices.items[menu->choices.count - 1];
}

static void add_field(const struct offer *offer, struct choice *choice, const char *label,
		      struct strings values)
{
	struct arena *arena = offer->arena;
	struct field field = {MESSAGE(arena, label)};

	FOR_EACH (words, values)
		field_add(arena, &field, *words,
			  **words ? NULL : MESSAGE(arena, "neutronium.value.none"));
	PUSH(arena, choice->fields, field);
}

static struct strings numbers(const struct offer *offer, int most)
{
	struct strings values = {0};

	for (int n = 1; n <= most; n++)
		PUSH(offer->arena, values, text_format(offer->arena, "%d", n));
	return values;
}

/* Those of the first region lead. */
static struct strings names(const struct offer *offer, region_t first, region_t all)
{
	struct strings values = {0};

	FOR_EACH_SEGMENT (segment, all & first)
		PUSH(offer->arena, values, nt_segment_name(segment));
	FOR_EACH_SEGMENT (segment, all & ~first)
		PUSH(offer->arena, values, nt_segment_name(segment));
	return values;
}

static void add_borders(const struct offer *offer, region_t sources, struct strings *values)
{
	FOR_EACH_SEGMENT (from, sources)
		FOR_EACH_SEGMENT (to, nt_neighbours(from) & offer->open)
			PUSH(offer->arena, *values,
			     text_format(offer->arena, "%s %s", nt_segment_name(from),
					 nt_segment_name(to)));
}

static struct strings borders(const struct offer *offer)
{
	struct strings values = {0};

	add_borders(offer, offer->estate.manned, &values);
	add_borders(offer, offer->open & ~offer->estate.manned, &values);
	return values;
}

static struct strings follow_ups(const struct offer *offer)
{
	struct strings values = {0};

	PUSH(offer->arena, values, "");
	FOR_EACH_SEGMENT (segment, offer->open)
		PUSH(offer->arena, values,
		     text_format(offer->arena, "then %s", nt_segment_name(segment)));
	return values;
}

/* The region's lowest segment among those preferred, or else its lowest. It must not be empty. */
static segment_t pick(region_t region, region_t preferred)
{
	return nt_segment_from(region & preferred ? region & preferred : region, 0);
}

/* One army onto new ground, and without a fight, if that can be. */
static struct nt_order sample_step(const struct offer *offer, enum verb verb)
{
	const struct estate *estate = &offer->estate;
	region_t fresh = ~estate->held & ~nt_closed_to(offer->board, offer->seat) &
			 ~nt_enemy_armies(offer->board, offer->seat) & WHOLE_MAP;
	segment_t from = pick(estate->manned ? estate->manned : estate->held, nt_border(fresh));

	return (struct nt_order){
		verb, verb == MOVE, {from, pick(nt_neighbours(from) & offer->open, fresh)}, 2};
}

static void offer_port(struct offer *offer, bool first)
{
	const struct nt_board *board = offer->board;
	region_t deposits = 0, ready = nt_sites(board, offer->seat, PORT);
	int ports = nt_least(nt_size(offer->estate.ports), RING_HEXES - 1);
	int gain = nt_port_income(board, offer->seat, ports + 1) -
		   nt_port_income(board, offer->seat, ports);

	for (int hex = 1; hex <= RING_HEXES; hex++)
		deposits |= REGION_OF(SEGMENT_AT(hex, PART_SIDE));

	struct choice *choice = add_choice(
		offer,
		MESSAGE(offer->arena, first ? "neutronium.choice.port" : "neutronium.brief.port",
			ARG_NUMBER("nn", board->settings.port_cost), ARG_NUMBER("gain", gain)),
		(struct nt_order){PORT, 0, {pick(deposits, ready)}, 1});

	add_field(offer, choice, "neutronium.field.segment", names(offer, ready, deposits));
	choice->likely = first && ready;
}

/* Only the first action's menu explains the choices. */
static void offer_actions(struct offer *offer, const char *title, bool first)
{
	struct arena *arena = offer->arena;
	const struct nt_board *board = offer->board;
	struct nt_order recruit = {RECRUIT, MAX_RECRUITS}, research = {RESEARCH};
	struct choice *choice;

	open_menu(offer, MESSAGE(arena, title));
	choice = add_choice(
		offer, MESSAGE(arena, first ? "neutronium.choice.move" : "neutronium.brief.move"),
		sample_step(offer, MOVE));
	choice->usage = first ? choice->usage : "move N FROM TO";
	choice->likely = first && offer->estate.manned;
	add_field(offer, choice, "neutronium.field.armies", numbers(offer, SEGMENT_ROOM));
	add_field(offer, choice, "neutronium.field.border", borders(offer));
	add_field(offer, choice, "neutronium.field.follow-up", follow_ups(offer));
	add_field(offer, choice, "neutronium.field.second-follow-up", follow_ups(offer));

	choice = add_choice(
		offer,
		MESSAGE(arena, first ? "neutronium.choice.recruit" : "neutronium.brief.recruit",
			ARG_SEGMENT("segment", nt_base(board, offer->seat)),
			ARG_NUMBER("nn", board->settings.army_cost)),
		recruit);
	choice->likely = first && nt_is_possible(board, offer->seat, recruit);
	add_field(offer, choice, "neutronium.field.armies", numbers(offer, MAX_RECRUITS));

	offer_port(offer, first);
	if (nt_may_order(board, offer->seat, RESEARCH) &&
	    board->empires[offer->seat].tech < MAX_TECH)
		add_choice(
			offer,
			MESSAGE(arena,
				first ? "neutronium.choice.research" : "neutronium.brief.research",
				ARG_NUMBER("nn", board->settings.research_cost)),
			research)
			->likely = first && nt_is_possible(board, offer->seat, research);
	if (first)
		add_choice(offer, MESSAGE(arena, "neutronium.choice.pass"), (struct nt_order){PASS})
			->likely = true;
}

static void offer_capture(struct offer *offer)
{
	region_t ready = nt_sites(offer->board, offer->seat, CAPTURE);
	struct nt_order example = {CAPTURE, 0, {pick(offer->open, ready)}, 1};

	open_menu(offer, MESSAGE(offer->arena, "neutronium.menu.capture"));

	struct choice *choice = add_choice(
		offer,
		MESSAGE(offer->arena,
			ready ? "neutronium.choice.capture" : "neutronium.choice.capture-none",
			ARG_TEXT("segments", nt_region_names(offer->arena, ready))),
		example);

	choice->likely = ready;
	add_field(offer, choice, "neutronium.field.segment", names(offer, ready, offer->open));
}

static void offer_defence(struct offer *offer)
{
	struct arena *arena = offer->arena;
	struct nt_order counter = sample_step(offer, COUNTER);
	struct choice *choice;

	open_menu(offer, MESSAGE(arena, "neutronium.menu.defend"));
	choice = add_choice(offer, MESSAGE(arena, "neutronium.choice.defend"),
			    (struct nt_order){DEFEND, 1, {counter.path[0]}, 1});
	add_field(offer, choice, "neutronium.field.segment",
		  names(offer, offer->estate.manned, offer->open));
	add_field(offer, choice, "neutronium.field.armies", numbers(offer, SEGMENT_ROOM));

	open_menu(offer, MESSAGE(arena, "neutronium.menu.counter"));
	choice = add_choice(offer, MESSAGE(arena, "neutronium.choice.counter"), counter);
	add_field(offer, choice, "neutronium.field.border", borders(offer));
}

static void offer_diplomacy(struct offer *offer)
{
	struct arena *arena = offer->arena;
	const struct nt_board *board = offer->board;
	bool offers = nt_may_order(board, offer->seat, OFFER);

	FOR_EACH_SEAT (other, board->variant == DIPLOMACY ? board->settings.seats : 0) {
		struct argument who = ARG_SEAT("seat", other);

		if (other == offer->seat || (!offers && board->empires[other].race != TERANO))
			continue;
		open_menu(offer, MESSAGE(arena, "neutronium.menu.diplomacy", who));

		struct choice *choice = add_choice(
			offer,
			MESSAGE(arena,
				offers ? "neutronium.choice.offer" : "neutronium.choice.accept"),
			offers ? (struct nt_order){OFFER, other} : (struct nt_order){ACCEPT});

		choice->opening = choice->usage = choice->example;
	}
}

struct menus nt_menus(struct arena *arena, const struct game_view *opaque)
{
	const struct nt_view *view = nt_view_of(opaque);
	const struct nt_board *board = &view->board;

	if (!nt_is_playing(view))
		return (struct menus){0};

	struct offer offer = {arena, board, view->viewer, nt_estate(board, view->viewer),
			      WHOLE_MAP & ~nt_foreign_bases(board, view->viewer)};

	offer_actions(&offer, "neutronium.menu.first", true);
	offer_actions(&offer, "neutronium.menu.second", false);
	offer_actions(&offer, "neutronium.menu.third", false);
	if (nt_may_order(board, view->viewer, CAPTURE))
		offer_capture(&offer);
	offer_defence(&offer);
	offer_diplomacy(&offer);
	return offer.menus;
}
