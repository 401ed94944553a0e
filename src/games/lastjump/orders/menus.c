/* The menus of the crisis phase, and those that both phases have. */
#include "games/lastjump/orders/offer.h"

/* A newcomer's example: an even share of what the vote needs, as far as the hand allows. */
static struct cards modest_help(const struct offer *offer, int vote)
{
	const struct settings *settings = &offer->board->settings;
	int share = 1;

	if (offer->board->at[offer->seat] != BRIG)
		share += lj_vote_difficulty(offer->board, vote) /
			 (settings->seats - settings->cyborgs);
	return lj_cards_spare(lj_cards_for(offer->board, vote, offer->holding->hand),
			      share > 1 ? share : 1);
}

static void offer_vote(struct offer *offer, int vote)
{
	struct arena *arena = offer->arena;
	const char *opening = text_format(arena, "play %s", lj_spell_vote(arena, vote));
	struct argument about = lj_vote_argument(arena, offer->board, vote);
	struct choice choice =
		lj_choice(MESSAGE(arena, "lastjump.choice.play", about,
				  lj_colours_argument(arena, lj_vote_colours(offer->board, vote))),
			  opening, text_format(arena, "%s CARDS", opening));
	struct cards hand = offer->holding->hand, help = modest_help(offer, vote);
	bool helps = lj_cards_count(help) > 0;
	bool stuck = offer->board->at[offer->seat] == BRIG && lj_cards_count(hand) < RELEASE_PRICE;

	lj_open_menu(offer, MESSAGE(arena, "lastjump.menu.vote", about));
	lj_add_card_fields(offer, &choice, stuck ? 1 : HAND_LIMIT);
	choice.example = text_format(arena, "%s %s", opening,
				     lj_spell_cards(arena, helps ? help : lj_cards_spare(hand, 1)));
	choice.likely = helps && vote == CRISIS_VOTE;
	lj_offer(offer, choice);
}

static void offer_votes(struct offer *offer)
{
	offer_vote(offer, CRISIS_VOTE);
	lj_offer_pass(offer, MESSAGE(offer->arena, "lastjump.choice.keep-cards"), true);
	FOR_EACH_SEAT (seat, offer->board->settings.seats)
		if (lj_vote_is_open(offer->board, seat))
			offer_vote(offer, seat);
}

static void offer_arrests(struct offer *offer)
{
	FOR_EACH_SEAT (seat, offer->board->settings.seats) {
		if (offer->seat != offer->board->president ||
		    !lj_is_trespassing(offer->board, seat))
			continue;

		const char *order = text_format(offer->arena, "arrest %d", seat);
		struct argument who = ARG_SEAT("seat", seat);

		lj_open_menu(offer, MESSAGE(offer->arena, "lastjump.menu.arrest", who));
		lj_offer(offer,
			 lj_choice(MESSAGE(offer->arena, "lastjump.choice.arrest", who,
					   lj_place_argument(offer->arena, offer->board->at[seat])),
				   order, order));
	}
}

static void offer_release(struct offer *offer)
{
	struct arena *arena = offer->arena;
	struct choice choice = lj_choice(MESSAGE(arena, "lastjump.choice.release"), "release",
					 lj_grammar[RELEASE].usage);

	lj_open_menu(offer, MESSAGE(arena, "lastjump.menu.release"));
	lj_add_card_fields(offer, &choice, RELEASE_PRICE);

	struct field *manner = lj_add_field(offer, &choice, "lastjump.field.manner");

	field_add(offer->arena, manner, "", MESSAGE(arena, "lastjump.value.secretly"));
	field_add(offer->arena, manner, "openly", NULL);
	choice.example = text_format(
		arena, "release %s",
		lj_spell_cards(arena, lj_cards_spare(offer->holding->hand, RELEASE_PRICE)));
	lj_offer(offer, choice);
}

static void offer_preference(struct offer *offer)
{
	struct arena *arena = offer->arena;
	struct choice choice = lj_choice(MESSAGE(arena, "lastjump.choice.prefer"), "prefer",
					 lj_grammar[PREFER].usage);
	struct field *field = lj_add_field(offer, &choice, "lastjump.field.route");

	for (int i = 0; i < MAX_ROUTES; i++)
		field_add(offer->arena, field, lj_spell_number(arena, i + 1),
			  i < offer->board->routes
				  ? MESSAGE(arena, "lastjump.value.route",
					    ARG_NUMBER("number", i + 1),
					    lj_route_argument(arena, offer->view->routes[i].card))
				  : NULL);
	lj_open_menu(offer, MESSAGE(arena, "lastjump.menu.prefer"));
	lj_offer(offer, choice);
}

struct menus lj_menus(struct arena *arena, const struct game_view *opaque)
{
	const struct lj_view *view = lj_view_of(opaque);
	const struct lj_board *board = &view->board;

	if (!viewer_is_seat(view->viewer) || board->phase == PHASE_OVER)
		return (struct menus){0};

	struct offer offer = {arena, view, board, view->viewer, &view->holdings[view->viewer]};

	if (board->phase == PHASE_ACTION) {
		lj_offer_actions(&offer);
	} else {
		offer_votes(&offer);
		offer_arrests(&offer);
	}
	if (board->at[offer.seat] == BRIG)
		offer_release(&offer);
	if (offer.seat == board->admiral)
		offer_preference(&offer);
	lj_open_menu(&offer, NULL);
	return offer.menus;
}
