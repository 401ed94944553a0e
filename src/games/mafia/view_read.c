/* A view is made of the facts that rules/knowledge.c lets its viewer have, and of nothing else. */
#include "games/mafia/view.h"

static struct strings list_in(struct ledger *ledger, const struct fact *fact)
{
	return mf_list(ledger->arena, mf_value(fact), ',');
}

static void read_own_part(struct ledger *ledger, struct mf_view *view)
{
	set_t all = mf_first(view->seats);
	const char *name;

	view->role_text = mf_value(mf_get(ledger, "your text"));
	view->goal = mf_word_in(ledger, mf_get(ledger, "your goal"), mf_goals);
	view->rivals = list_in(ledger, mf_get(ledger, "your rivals"));
	for (int i = 1; (name = mf_value(mf_get(ledger, "ability %d name", i))); i++)
		PUSH(ledger->arena, view->powers,
		     (struct power){
			     name,
			     mf_value(mf_get(ledger, "ability %d text", i)),
			     list_in(ledger, mf_get(ledger, "ability %d phases", i)),
			     mf_word_in(ledger, mf_get(ledger, "ability %d does", i), mf_effects),
			     mf_number_in(ledger, mf_get(ledger, "ability %d uses", i), INT32_MAX),
			     mf_number_in(ledger, mf_get(ledger, "ability %d spent", i), INT32_MAX),
			     mf_flag_in(ledger, mf_get(ledger, "ability %d ready", i)),
			     mf_set_in(ledger, mf_get(ledger, "ability %d targets", i), all),
		     });
	for (int i = 1; (name = mf_value(mf_get(ledger, "action %d name", i))); i++)
		PUSH(ledger->arena, view->actions,
		     (struct action){
			     mf_number_in(ledger, mf_get(ledger, "action %d seat", i), view->seats),
			     mf_number_in(ledger, mf_get(ledger, "action %d target", i),
					  view->seats),
			     name,
			     mf_value(mf_get(ledger, "action %d text", i)),
		     });
	for (int i = 1; (name = mf_value(mf_get(ledger, "channel %d name", i))); i++)
		PUSH(ledger->arena, view->circles,
		     (struct circle){
			     name,
			     mf_set_in(ledger, mf_get(ledger, "channel %d members", i), all)});
}

static void read_players(struct ledger *ledger, struct mf_view *view)
{
	set_t all = mf_first(view->seats);
	const char *name;

	view->dead = mf_set_in(ledger, mf_get(ledger, "dead"), all);
	view->living = all & ~view->dead;
	view->winners = mf_set_in(ledger, mf_get(ledger, "winners"), all);
	view->dying = mf_set_in(ledger, mf_get(ledger, "pending deaths"), all);
	view->blocked = mf_set_in(ledger, mf_get(ledger, "pending blocks"), all);
	FOR_EACH_SEAT (seat, view->seats) {
		view->roles[seat] = mf_value(mf_get(ledger, "role %d", seat));
		view->shown[seat] =
			mf_word_in(ledger, mf_get(ledger, "shown %d", seat), mf_exposures);
		view->teams[seat] = mf_value(mf_get(ledger, "team %d", seat));
		view->findings[seat] =
			mf_value(mf_get(ledger, "finding %d %d", view->viewer, seat));
	}
	for (int i = 1; (name = mf_value(mf_get(ledger, "cast %d role", i))); i++)
		PUSH(ledger->arena, view->cast,
		     (struct billing){
			     name, mf_value(mf_get(ledger, "cast %d team", i)),
			     mf_number_in(ledger, mf_get(ledger, "cast %d count", i), MAX_SEATS)});
}

const struct mf_view *mf_view_read(struct arena *arena, int seats, viewer_t viewer,
				   const struct facts *facts)
{
	struct ledger opened = mf_ledger_open(arena, facts), *ledger = &opened;
	struct mf_view *view = NEW(arena, struct mf_view);
	const char *review = mf_value(mf_get(ledger, "review"));

	*view = (struct mf_view){
		.facts = *facts,
		.viewer = viewer,
		.seats = seats,
		.shipped = mf_flag_in(ledger, mf_get(ledger, "shipped")),
		.title = mf_value(mf_get(ledger, "title")),
		.text = mf_value(mf_get(ledger, "text")),
		.phase = mf_value(mf_get(ledger, "phase")),
		.phase_text = mf_value(mf_get(ledger, "phase text")),
		.winning_team = mf_value(mf_get(ledger, "winning team")),
		.cycle = list_in(ledger, mf_get(ledger, "cycle")),
		.order = list_in(ledger, mf_get(ledger, "order")),
		.round = mf_number_in(ledger, mf_get(ledger, "round"), INT32_MAX),
		.period = mf_number_in(ledger, mf_get(ledger, "period"), INT32_MAX),
		.discreet = mf_flag_in(ledger, mf_get(ledger, "discreet")),
		.in_review = text_equal(review, "open"),
		.review_asked = text_equal(review, "asked"),
		.questions = mf_number_in(ledger, mf_get(ledger, "questions"), MAX_QUESTIONS),
		.open = mf_polls_read(ledger, "ballot", seats),
		.counted = mf_polls_read(ledger, "count", seats),
		.pending = mf_polls_read(ledger, "pending", seats),
	};
	view->is_over = text_equal(view->phase, "over");
	read_players(ledger, view);
	read_own_part(ledger, view);
	return view->phase && !ledger->wrong ? view : NULL;
}

bool mf_votes_in(const struct mf_view *view, const struct poll *poll)
{
	return viewer_is_seat(view->viewer) && HAS(poll->voters, view->viewer) && poll->choices;
}
