/* A view in words: the task, the primer and the viewer's secrets. */
#include "games/kit/briefing.h"
#include "games/lastjump/show/phrases.h"
#include "games/lastjump/view.h"

static void describe_ending(struct arena *arena, const struct lj_view *view,
			    struct briefing *briefing)
{
	set_t cyborgs = view->plot.cyborgs, winners = view->board.winners;

	briefing->title = MESSAGE(arena, "lastjump.title.over", ARG_NUMBER("day", view->board.day));
	briefing->task = lj_and_then(
		arena,
		MESSAGE(arena, winners == cyborgs ? "lastjump.won.cyborgs" : "lastjump.won.humans",
			ARG_SET("seats", winners)),
		MESSAGE(arena, "lastjump.unmasked", ARG_SET("seats", cyborgs),
			ARG_NUMBER("n", lj_headcount(cyborgs))));
}

/* These show on a locked phone, so they are made from the board alone. */
static void describe_task(struct arena *arena, const struct lj_board *board, viewer_t viewer,
			  struct briefing *briefing)
{
	struct argument day = ARG_NUMBER("day", board->day);
	bool seated = viewer_is_seat(viewer), jailed = seated && board->at[viewer] == BRIG;

	if (board->phase == PHASE_ACTION) {
		briefing->title = MESSAGE(arena, "lastjump.title.action", day);
		briefing->task = MESSAGE(arena, jailed   ? "lastjump.task.action-jailed"
						: seated ? "lastjump.task.action"
							 : "lastjump.task.action-watched");
		briefing->silence = MESSAGE(arena, "lastjump.silence.action");
		return;
	}
	briefing->title = MESSAGE(arena, "lastjump.title.crisis", day);
	briefing->task = MESSAGE(arena,
				 jailed   ? "lastjump.task.crisis-jailed"
				 : seated ? "lastjump.task.crisis"
					  : "lastjump.task.crisis-watched",
				 lj_vote_argument(arena, board, CRISIS_VOTE),
				 lj_colours_argument(arena, board->crisis->colours));
	briefing->silence = MESSAGE(arena, "lastjump.silence.crisis");
}

static struct messages primer(struct arena *arena, const struct lj_view *view)
{
	static const char *const classes[CLASSES] = {
		"lastjump.primer.politician",
		"lastjump.primer.military",
		"lastjump.primer.engineer",
	};
	const struct settings *settings = &view->board.settings;
	struct messages paragraphs = {0};

	PUSH_MESSAGE(arena, paragraphs, "lastjump.primer.story", ARG_NUMBER("n", settings->cyborgs),
		     ARG_NUMBER("seats", settings->seats), ARG_NUMBER("goal", settings->goal),
		     ARG_NUMBER("days", settings->days));
	if (viewer_is_seat(view->viewer))
		PUSH_MESSAGE(
			arena, paragraphs,
			lj_among(view->plot.cyborgs, view->viewer) ? "lastjump.primer.cyborg"
								   : "lastjump.primer.human",
			ARG_MESSAGE("class", MESSAGE(arena, classes[lj_class_of(view->viewer)])));
	PUSH_MESSAGE(arena, paragraphs, "lastjump.primer.day");
	PUSH_MESSAGE(arena, paragraphs, "lastjump.primer.jump");
	return paragraphs;
}

static const struct message *jump_cards_phrase(struct arena *arena, const struct holding *holding)
{
	const struct jump_card *cards = holding->jump_cards.items;
	struct messages list = {0};

	for (int i = 0; i < holding->jump_cards.count; i++)
		PUSH_MESSAGE(arena, list, "lastjump.secret.jump-card", ARG_NUMBER("number", i + 1),
			     lj_route_argument(arena, cards[i]));
	if (!list.count)
		return MESSAGE(arena, "lastjump.value.none");
	return MESSAGE(arena, "lastjump.list", ARG_LIST("items", list));
}

static void tell_holding(struct arena *arena, const struct lj_view *view, seat_t seat,
			 struct messages *secrets)
{
	const struct holding *holding = &view->holdings[seat];
	struct argument cards = lj_cards_argument(arena, holding->hand);
	struct argument jump_cards = ARG_MESSAGE("jumpcards", jump_cards_phrase(arena, holding));

	if (seat != view->viewer) {
		PUSH_MESSAGE(arena, *secrets, "lastjump.secret.holding", ARG_SEAT("seat", seat),
			     cards, jump_cards);
		return;
	}
	PUSH_MESSAGE(arena, *secrets, "lastjump.secret.hand", cards,
		     ARG_NUMBER("n", lj_cards_count(holding->hand)));
	PUSH_MESSAGE(arena, *secrets, "lastjump.secret.jump-cards", jump_cards);
}

static void tell_plot(struct arena *arena, const struct lj_view *view, struct messages *secrets)
{
	const struct plot *plot = &view->plot;
	set_t others = plot->cyborgs & ~ONLY(view->viewer);

	if (lj_among(plot->cyborgs, view->viewer))
		PUSH_MESSAGE(arena, *secrets,
			     others ? "lastjump.secret.cyborg" : "lastjump.secret.lone-cyborg",
			     ARG_SET("seats", others));
	else if (viewer_is_seat(view->viewer))
		PUSH_MESSAGE(arena, *secrets, "lastjump.secret.human");
	FOR_EACH_SEAT (seat, view->board.settings.seats)
		if (lj_among(plot->cyborgs, seat))
			PUSH_MESSAGE(arena, *secrets,
				     seat == view->viewer ? "lastjump.secret.own-bombs"
							  : "lastjump.secret.bombs",
				     ARG_SEAT("seat", seat),
				     ARG_NUMBER("n", plot->bombs_left[seat]));
	for (enum place room = 0; room < ROOMS; room++)
		for (int fuse = 0; fuse <= MAX_FUSE; fuse++)
			if (plot->bombs[room][fuse])
				PUSH_MESSAGE(arena, *secrets, "lastjump.secret.bomb",
					     lj_place_argument(arena, room),
					     ARG_NUMBER("n", plot->bombs[room][fuse]),
					     ARG_NUMBER("day", view->board.day + fuse));
}

static struct messages secrets(struct arena *arena, const struct lj_view *view)
{
	struct messages told = {0};
	struct messages deck = {0};

	tell_plot(arena, view, &told);
	FOR_EACH_SEAT (seat, view->board.settings.seats)
		if (seat == view->viewer || view->viewer == VIEWER_GM)
			tell_holding(arena, view, seat, &told);
	for (int i = 0; i < MAX_ROUTES; i++)
		if (view->routes[i].loader)
			PUSH_MESSAGE(arena, told, "lastjump.secret.route",
				     ARG_NUMBER("number", i + 1),
				     lj_route_argument(arena, view->routes[i].card),
				     ARG_SEAT("seat", view->routes[i].loader));
	if (view->prefer)
		PUSH_MESSAGE(arena, told, "lastjump.secret.prefer",
			     ARG_NUMBER("number", view->prefer));
	FOR_EACH (card, view->deck)
		PUSH_MESSAGE(arena, deck, lj_crises[*card].term.name);
	if (deck.count && view->viewer == VIEWER_GM)
		PUSH_MESSAGE(arena, told, "lastjump.secret.deck", ARG_LIST("cards", deck));
	return told;
}

struct briefing lj_describe(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct lj_view *view = lj_view_of(opaque);
	struct briefing briefing = {
		.primer = primer(arena, view),
		.secrets = secrets(arena, view),
		.position = lj_describe_position(arena, view),
		.past = lj_describe_past(arena, view, depth),
	};

	if (view->board.phase == PHASE_OVER)
		describe_ending(arena, view, &briefing);
	else
		describe_task(arena, &view->board, view->viewer, &briefing);
	return briefing;
}
