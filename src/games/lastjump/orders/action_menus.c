/* The menus of the action phase. The most pressing choices come first. */
#include "games/lastjump/orders/offer.h"

#include <string.h>

#define ROOMS_IN_A_BAN 3

static bool may_enter(const struct offer *offer, enum place place)
{
	return place != BRIG && !lj_guard_stops(offer->board, offer->seat, place);
}

/* The `go` that an order in this room needs, with its semicolon. */
static const char *way_to(const struct offer *offer, enum place room)
{
	if (offer->board->at[offer->seat] == room)
		return "";
	return text_format(offer->arena, "go %s; ", lj_places[room].word);
}

static struct choice action_in(const struct offer *offer, enum place room, enum verb verb,
			       const struct message *label)
{
	const char *way = way_to(offer, room);

	return lj_choice(label, text_format(offer->arena, "%s%s", way, lj_grammar[verb].word),
			 text_format(offer->arena, "%s%s", way, lj_grammar[verb].usage));
}

static struct choice action(const struct offer *offer, enum verb verb, const char *label)
{
	return action_in(offer, lj_grammar[verb].room, verb, MESSAGE(offer->arena, label));
}

static void offer_likely(struct offer *offer, struct choice choice, bool likely)
{
	choice.likely = likely;
	lj_offer(offer, choice);
}

/* Every seat from the one after the reader's, which comes last if at all. */
static void add_seats(struct offer *offer, struct field *field, bool with_own)
{
	int seats = offer->board->settings.seats;

	for (int step = 0; step < seats - !with_own; step++) {
		seat_t seat = (offer->seat + step) % seats + 1;

		field_add(offer->arena, field, lj_spell_number(offer->arena, seat),
			  MESSAGE(offer->arena, "lastjump.seats", ARG_SET("seats", ONLY(seat))));
	}
}

static void add_rooms(struct offer *offer, struct field *field, enum place first)
{
	for (int step = 0; step < ROOMS; step++)
		field_add(offer->arena, field, lj_places[(first + step) % ROOMS].word, NULL);
}

static void add_two_colours(struct offer *offer, struct choice *choice)
{
	const enum colour firsts[] = {(enum colour)lj_class_of(offer->seat), WHITE};

	for (size_t i = 0; i < COUNT_OF(firsts); i++) {
		struct field *field = lj_add_field(offer, choice, "lastjump.field.colour-for");

		for (int step = 0; step < COLOURS; step++)
			field_add(offer->arena, field,
				  lj_colours[(firsts[i] + step) % COLOURS].word, NULL);
	}
}

static void offer_repairs(struct offer *offer)
{
	struct cards cost = lj_order_cost(offer->seat, &(struct lj_order){REPAIR});
	bool first = true;

	FOR_EACH (room, offer->board->defence) {
		if (lj_works(offer->board, *room))
			continue;
		offer_likely(offer,
			     action_in(offer, *room, REPAIR,
				       MESSAGE(offer->arena, "lastjump.choice.repair",
					       lj_place_argument(offer->arena, *room),
					       lj_cards_argument(offer->arena, cost))),
			     first);
		first = false;
	}
}

static void offer_armory(struct offer *offer)
{
	struct choice volley = action(offer, VOLLEY, "lastjump.choice.volley");
	int fighters = lj_fighter_count(offer->board), most = offer->holding->hand.of[GREEN];

	if (most > MAX_VOLLEY)
		most = MAX_VOLLEY;
	lj_add_numbers(offer, lj_add_field(offer, &volley, "lastjump.field.green"),
		       fighters < most ? fighters : most, most);
	offer_likely(offer, volley, fighters > 1 && most > 1);
	offer_likely(offer, action(offer, SHOOT, "lastjump.choice.shoot"), fighters > 0);
}

static void offer_load(struct offer *offer)
{
	const struct jump_card *cards = offer->holding->jump_cards.items;
	int count = offer->holding->jump_cards.count;
	int best = count == 2 && cards[1].distance > cards[0].distance;
	struct choice load = action(offer, LOAD, "lastjump.choice.load");
	struct field *field = lj_add_field(offer, &load, "lastjump.field.jump-card");

	for (int step = 0; step < count; step++) {
		int i = (best + step) % count;

		field_add(offer->arena, field, lj_spell_number(offer->arena, i + 1),
			  MESSAGE(offer->arena, "lastjump.value.route", ARG_NUMBER("number", i + 1),
				  lj_route_argument(offer->arena, cards[i])));
	}
	offer_likely(offer, load,
		     count && cards[best].distance >= 2 && offer->board->routes < MAX_ROUTES);
}

static void offer_engines(struct offer *offer)
{
	struct choice calibrate = action(offer, CALIBRATE, "lastjump.choice.calibrate");

	lj_offer(offer, action_in(offer, BRIDGE, JUMP,
				  MESSAGE(offer->arena, "lastjump.choice.jump",
					  ARG_NUMBER("n", lj_emergency_cost(offer->board)))));
	lj_add_numbers(offer, lj_add_field(offer, &calibrate, "lastjump.field.blue"), 1,
		       offer->holding->hand.of[BLUE]);
	lj_offer(offer, calibrate);
}

static void offer_gift(struct offer *offer)
{
	struct choice give = action(offer, GIVE, "lastjump.choice.give");
	struct cards spare = lj_cards_minus(offer->holding->hand, lj_cards(WHITE, 1));

	add_seats(offer, lj_add_field(offer, &give, "lastjump.field.seat"), false);

	struct field *field = lj_add_field(offer, &give, "lastjump.field.cards");

	for (enum colour colour = 0; colour < COLOURS; colour++)
		for (int count = 1; count <= spare.of[colour]; count++)
			field_add(offer->arena, field,
				  lj_spell_cards(offer->arena, lj_cards(colour, count)), NULL);
	lj_offer(offer, give);
}

static void offer_council(struct offer *offer)
{
	struct choice accuse = action(offer, ACCUSE, "lastjump.choice.accuse");
	struct choice run =
		action(offer, RUN,
		       lj_class_of(offer->seat) == POLITICIAN ? "lastjump.choice.run-politician"
							      : "lastjump.choice.run");

	add_seats(offer, lj_add_field(offer, &accuse, "lastjump.field.seat"), true);
	add_two_colours(offer, &accuse);
	lj_offer(offer, accuse);
	add_two_colours(offer, &run);
	lj_offer(offer, run);
}

static void offer_admiralty(struct offer *offer)
{
	struct choice guard = action(offer, GUARD, "lastjump.choice.guard");
	struct choice defend = action(offer, DEFEND, "lastjump.choice.defend");

	add_rooms(offer, lj_add_field(offer, &guard, "lastjump.field.room"), BRIDGE);
	lj_offer(offer, guard);
	FOR_EACH (room, offer->board->defence)
		add_rooms(offer,
			  lj_add_field(offer, &defend,
				       room == offer->board->defence.items
					       ? "lastjump.field.safest-room"
					       : "lastjump.field.next-room"),
			  *room);
	lj_offer(offer, defend);
}

static void add_ban_fields(struct offer *offer, struct choice *choice)
{
	struct field *field = lj_add_field(offer, choice, "lastjump.field.group");

	for (enum group group = 0; group < GROUP_SEATS; group++)
		field_add(offer->arena, field, lj_groups[(GROUP_ALL + group) % GROUP_SEATS].word,
			  NULL);
	add_seats(offer, field, true);
	field = lj_add_field(offer, choice, "lastjump.field.room");
	for (int step = 0; step < ROOMS; step++)
		field_add(offer->arena, field,
			  text_format(offer->arena, "from %s",
				      lj_places[(BRIDGE + step) % ROOMS].word),
			  NULL);
	for (int extra = 1; extra < ROOMS_IN_A_BAN; extra++) {
		field = lj_add_field(offer, choice, "lastjump.field.another-room");
		field_add(offer->arena, field, "", MESSAGE(offer->arena, "lastjump.value.none"));
		add_rooms(offer, field, INFO);
	}
}

static void add_lift_field(struct offer *offer, struct choice *choice)
{
	lj_add_numbers(offer, lj_add_field(offer, choice, "lastjump.field.ban"), 1,
		       offer->board->bans.count);
}

static void offer_bans(struct offer *offer, const char *ban_label, const char *lift_label)
{
	struct choice ban = action(offer, BAN, ban_label), lift = action(offer, LIFT, lift_label);

	add_ban_fields(offer, &ban);
	lj_offer(offer, ban);
	add_lift_field(offer, &lift);
	lj_offer(offer, lift);
}

/* The action may have any number of lines. These go with a first one, which brings the `go`. */
static void offer_further_bans(struct offer *offer)
{
	lj_open_menu(offer, MESSAGE(offer->arena, "lastjump.menu.more-bans"));
	offer_bans(offer, "lastjump.choice.ban-too", "lastjump.choice.lift-too");
	FOR_EACH (choice, offer->menu.choices) {
		choice->opening += strlen(way_to(offer, INFO));
		choice->usage += strlen(way_to(offer, INFO));
	}
}

static void offer_walks(struct offer *offer)
{
	struct choice sweep = lj_choice(MESSAGE(offer->arena, "lastjump.choice.sweep"), "sweep; go",
					"go ROOM; sweep");
	struct choice go =
		lj_choice(MESSAGE(offer->arena, "lastjump.choice.go"), "go", lj_grammar[GO].usage);
	struct field *rooms = lj_add_field(offer, &sweep, "lastjump.field.room");
	struct field *places = lj_add_field(offer, &go, "lastjump.field.place");

	for (enum place place = 0; place < PLACES; place++) {
		if (!may_enter(offer, place))
			continue;
		field_add(offer->arena, places, lj_places[place].word, NULL);
		if (lj_works(offer->board, place))
			field_add(offer->arena, rooms, lj_places[place].word, NULL);
	}
	if (rooms->values.count)
		sweep.example =
			text_format(offer->arena, "go %s; sweep", rooms->values.items->words);
	lj_offer(offer, sweep);
	lj_offer(offer, go);
}

static void offer_mine(struct offer *offer)
{
	struct choice mine = lj_choice(MESSAGE(offer->arena, "lastjump.choice.mine"), "mine",
				       lj_grammar[MINE].usage);

	lj_open_menu(offer, MESSAGE(offer->arena, "lastjump.menu.mine"));
	offer->menu.is_secret = true;
	lj_add_numbers(offer, lj_add_field(offer, &mine, "lastjump.field.fuse"), 1, MAX_FUSE);
	for (enum place room = 0; room < ROOMS && !mine.example; room++)
		if (lj_works(offer->board, room) && may_enter(offer, room))
			mine.example = text_format(offer->arena, "%smine 2", way_to(offer, room));
	lj_offer(offer, mine);
}

static bool has_likely_choice(const struct menu *menu)
{
	FOR_EACH (choice, menu->choices)
		if (choice->likely)
			return true;
	return false;
}

void lj_offer_actions(struct offer *offer)
{
	bool presides = offer->seat == offer->board->president;

	lj_open_menu(offer, MESSAGE(offer->arena, "lastjump.menu.action"));
	offer_repairs(offer);
	offer_armory(offer);
	offer_load(offer);
	offer_likely(offer, action(offer, TRAIN, "lastjump.choice.train"), true);
	offer_likely(offer, action(offer, ANALYSE, "lastjump.choice.analyse"), true);
	offer_engines(offer);
	offer_gift(offer);
	offer_council(offer);
	if (offer->seat == offer->board->admiral)
		offer_admiralty(offer);
	if (presides)
		offer_bans(offer, "lastjump.choice.ban", "lastjump.choice.lift");
	offer_walks(offer);
	lj_offer_pass(offer, MESSAGE(offer->arena, "lastjump.choice.stay"),
		      !has_likely_choice(&offer->menu));
	if (presides)
		offer_further_bans(offer);
	if (offer->view->plot.bombs_left[offer->seat])
		offer_mine(offer);
}
