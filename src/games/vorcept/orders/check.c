/* Judges a seat's whole message, by playing it on a copy of the duel. */
#include <string.h>

#include "games/kit/orders.h"
#include "games/vorcept/show/phrases.h"

struct checker {
	struct arena *arena;
	seat_t seat;
	struct duel *duel;
	struct verdict *verdict;
};

#define TELL(checker, ...)                                                                         \
	PUSH((checker)->arena, (checker)->verdict->news, MESSAGE((checker)->arena, __VA_ARGS__))

void vc_finish(struct arena *arena, struct duel *duel, seat_t winner, enum ending ending,
	       struct messages *news)
{
	vc_end(&duel->position, winner, ending);
	duel->offer = 0;
	PUSH(arena, *news, vc_result(arena, &duel->position));
}

static void finish(struct checker *checker, seat_t winner, enum ending ending)
{
	vc_finish(checker->arena, checker->duel, winner, ending, &checker->verdict->news);
	checker->verdict->ended_phase = true;
}

static void keep_latest(struct duel *duel, size_t count)
{
	if (duel->recent.count <= count)
		return;
	memmove(duel->recent.items, duel->recent.items + duel->recent.count - count,
		count * sizeof *duel->recent.items);
	duel->recent.count = count;
}

static void tell_effects(struct checker *checker, struct effects effects)
{
	const struct position *position = &checker->duel->position;

	FOR_EACH (loss, effects.losses)
		PUSH(checker->arena, checker->verdict->news, vc_loss_news(checker->arena, loss));
	if (effects.cut_short)
		TELL(checker, "vorcept.event.cut-short", ARG_SEAT("seat", checker->seat));
	if (effects.skipped)
		TELL(checker, "vorcept.event.skipped", ARG_SEAT("seat", effects.skipped));
	if (position->stage == OVER)
		finish(checker, position->winner, position->ending);
}

static void play(struct checker *checker, struct vc_action action)
{
	struct duel *duel = checker->duel;
	struct position *position = &duel->position;
	size_t earlier = position->actions_left == 1;

	PUSH(checker->arena, checker->verdict->news,
	     vc_action_news(checker->arena, position, action));

	cell_t landing = vc_destination(position, action);
	struct effects effects = vc_play(position, action);

	keep_latest(duel, effects.ended_turn ? earlier : MAX_RECENT - 1);
	duel->recent.items[duel->recent.count++] =
		(struct played){checker->seat, action, landing, effects.losses};
	if (effects.ended_turn && action.verb != PLACE && duel->round < MAX_ROUND &&
	    (position->turn == 1 || position->turn == checker->seat))
		duel->round++;
	checker->verdict->ended_phase = effects.ended_turn;
	tell_effects(checker, effects);
}

static bool is_offered_draw(const struct checker *checker)
{
	return checker->duel->offer == vc_opponent(checker->seat);
}

static void decline(struct checker *checker)
{
	checker->duel->offer = 0;
	TELL(checker, "vorcept.event.declined", ARG_SEAT("seat", checker->seat));
}

static const struct message *act(struct checker *checker, struct vc_action action)
{
	const struct position *position = &checker->duel->position;

	if (checker->verdict->ended_phase)
		return MESSAGE(checker->arena, "vorcept.refusal.turn-ended");
	if (position->turn != checker->seat)
		return MESSAGE(checker->arena, "vorcept.refusal.not-your-turn",
			       ARG_SEAT("seat", position->turn));

	struct fault fault = vc_fault(position, action);

	if (fault.rule)
		return vc_explain_fault(checker->arena, position, action, fault);
	if (is_offered_draw(checker))
		decline(checker);
	play(checker, action);
	return NULL;
}

static const struct message *offer(struct checker *checker)
{
	struct duel *duel = checker->duel;

	if (duel->offer == checker->seat)
		return MESSAGE(checker->arena, "vorcept.refusal.offered");
	/* Offers that cross in the post are an agreement. */
	if (duel->offer) {
		finish(checker, 0, DRAWN_BY_AGREEMENT);
		return NULL;
	}
	duel->offer = checker->seat;
	TELL(checker, "vorcept.event.offered", ARG_SEAT("seat", checker->seat));
	return NULL;
}

static const struct message *take_step(struct checker *checker, const struct vc_step *step,
				       bool alone)
{
	struct arena *arena = checker->arena;

	if (!alone && (step->intent == ACCEPT || step->intent == RESIGN))
		return MESSAGE(arena, "vorcept.refusal.not-alone",
			       ARG_ORDERS("order", vc_step_text(arena, step)));
	if (checker->duel->position.stage == OVER)
		return MESSAGE(arena, "vorcept.refusal.game-ended");
	if ((step->intent == ACCEPT || step->intent == DECLINE) && !is_offered_draw(checker))
		return MESSAGE(arena, "vorcept.refusal.no-offer", ARG_ORDERS("order", OFFER_DRAW));
	switch (step->intent) {
	case ACT:
		return act(checker, step->action);
	case OFFER:
		return offer(checker);
	case DECLINE:
		decline(checker);
		break;
	case ACCEPT:
		finish(checker, 0, DRAWN_BY_AGREEMENT);
		break;
	case RESIGN:
		finish(checker, vc_opponent(checker->seat), WON_BY_RESIGNATION);
		break;
	}
	return NULL;
}

/* Wherever they were typed, declining comes before the actions and offering after them. */
enum moment {
	BEFORE_ACTIONS,
	AMONG_ACTIONS,
	AFTER_ACTIONS,
};

static enum moment moment_of(const struct vc_step *step)
{
	if (step->intent == DECLINE)
		return BEFORE_ACTIONS;
	return step->intent == OFFER ? AFTER_ACTIONS : AMONG_ACTIONS;
}

bool vc_judge(struct arena *arena, const struct duel *duel, seat_t seat, struct strings orders,
	      struct verdict *verdict, struct refusal *refusal)
{
	struct checker checker = {arena, seat, &verdict->after, verdict};
	struct steps steps = {0};

	*verdict = (struct verdict){*duel};
	if (seat != 1 && seat != 2)
		return orders_refuse(refusal, MESSAGE(arena, "vorcept.refusal.no-seat"),
				     WHOLE_SHEET);
	if (duel->position.stage == OVER)
		return orders_refuse(refusal, MESSAGE(arena, "vorcept.refusal.over"), WHOLE_SHEET);
	if (!orders.count || text_equal(orders.items[0], EMPTY_SHEET))
		return orders_refuse(refusal, MESSAGE(arena, "vorcept.refusal.no-passing"),
				     WHOLE_SHEET);
	for (size_t i = 0; i < orders.count; i++) {
		const struct message *wrong =
			vc_read_steps(arena, &duel->position, orders.items[i], i, &steps);

		if (wrong)
			return orders_refuse(refusal, wrong, i);
	}
	for (enum moment moment = BEFORE_ACTIONS; moment <= AFTER_ACTIONS; moment++) {
		FOR_EACH (step, steps) {
			if (moment_of(step) != moment)
				continue;

			const struct message *wrong = take_step(&checker, step, steps.count == 1);

			if (wrong)
				return orders_refuse(refusal, wrong, step->order);
			PUSH(arena, verdict->canonical, vc_step_text(arena, step));
		}
	}
	return true;
}
