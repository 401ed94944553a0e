/* Judges a seat's whole message, by playing it on a copy of the duel. */
#include <string.h>

#include "games/orders.h"
#include "games/vorcept/phrases.h"

struct hearing {
	struct arena *arena;
	seat_t seat;
	struct duel *duel;
	struct verdict *verdict;
};

#define TELL(hearing, ...)                                                                         \
	PUSH((hearing)->arena, (hearing)->verdict->news, MESSAGE((hearing)->arena, __VA_ARGS__))

void vc_finish(struct arena *arena, struct duel *duel, seat_t winner, enum ending ending,
	       struct messages *news)
{
	vc_end(&duel->position, winner, ending);
	duel->offer = 0;
	PUSH(arena, *news, vc_result(arena, &duel->position));
}

static void finish(struct hearing *hearing, seat_t winner, enum ending ending)
{
	vc_finish(hearing->arena, hearing->duel, winner, ending, &hearing->verdict->news);
	hearing->verdict->ended_phase = true;
}

static void keep_latest(struct duel *duel, size_t count)
{
	if (duel->recent.count <= count)
		return;
	memmove(duel->recent.items, duel->recent.items + duel->recent.count - count,
		count * sizeof *duel->recent.items);
	duel->recent.count = count;
}

static void tell_effects(struct hearing *hearing, struct effects effects)
{
	const struct position *position = &hearing->duel->position;

	FOR_EACH (loss, effects.losses)
		PUSH(hearing->arena, hearing->verdict->news, vc_loss_news(hearing->arena, loss));
	if (effects.cut_short)
		TELL(hearing, "vorcept.event.cut-short", ARG_SEAT("seat", hearing->seat));
	if (effects.skipped)
		TELL(hearing, "vorcept.event.skipped", ARG_SEAT("seat", effects.skipped));
	if (position->stage == OVER)
		finish(hearing, position->winner, position->ending);
}

static void play(struct hearing *hearing, struct action action)
{
	struct duel *duel = hearing->duel;
	struct position *position = &duel->position;
	size_t earlier = position->actions_left == 1;

	PUSH(hearing->arena, hearing->verdict->news,
	     vc_action_news(hearing->arena, position, action));

	cell_t landing = vc_destination(position, action);
	struct effects effects = vc_play(position, action);

	keep_latest(duel, effects.ended_turn ? earlier : MAX_RECENT - 1);
	duel->recent.items[duel->recent.count++] =
		(struct played){hearing->seat, action, landing, effects.losses};
	if (effects.ended_turn && action.verb != PLACE && duel->round < MAX_ROUND &&
	    (position->turn == 1 || position->turn == hearing->seat))
		duel->round++;
	hearing->verdict->ended_phase = effects.ended_turn;
	tell_effects(hearing, effects);
}

static bool is_offered_draw(const struct hearing *hearing)
{
	return hearing->duel->offer == vc_opponent(hearing->seat);
}

static void decline(struct hearing *hearing)
{
	hearing->duel->offer = 0;
	TELL(hearing, "vorcept.event.declined", ARG_SEAT("seat", hearing->seat));
}

static const struct message *act(struct hearing *hearing, struct action action)
{
	const struct position *position = &hearing->duel->position;

	if (hearing->verdict->ended_phase)
		return MESSAGE(hearing->arena, "vorcept.refusal.turn-ended");
	if (position->turn != hearing->seat)
		return MESSAGE(hearing->arena, "vorcept.refusal.not-your-turn",
			       ARG_SEAT("seat", position->turn));

	struct fault fault = vc_fault(position, action);

	if (fault.rule)
		return vc_explain_fault(hearing->arena, position, action, fault);
	if (is_offered_draw(hearing))
		decline(hearing);
	play(hearing, action);
	return NULL;
}

static const struct message *offer(struct hearing *hearing)
{
	struct duel *duel = hearing->duel;

	if (duel->offer == hearing->seat)
		return MESSAGE(hearing->arena, "vorcept.refusal.offered");
	/* Offers that cross in the post are an agreement. */
	if (duel->offer) {
		finish(hearing, 0, DRAWN_BY_AGREEMENT);
		return NULL;
	}
	duel->offer = hearing->seat;
	TELL(hearing, "vorcept.event.offered", ARG_SEAT("seat", hearing->seat));
	return NULL;
}

static const struct message *take_step(struct hearing *hearing, const struct step *step, bool alone)
{
	struct arena *arena = hearing->arena;

	if (!alone && (step->intent == ACCEPT || step->intent == RESIGN))
		return MESSAGE(arena, "vorcept.refusal.not-alone",
			       ARG_ORDERS("order", vc_step_text(arena, step)));
	if (hearing->duel->position.stage == OVER)
		return MESSAGE(arena, "vorcept.refusal.game-ended");
	if ((step->intent == ACCEPT || step->intent == DECLINE) && !is_offered_draw(hearing))
		return MESSAGE(arena, "vorcept.refusal.no-offer", ARG_ORDERS("order", OFFER_DRAW));
	switch (step->intent) {
	case ACT:
		return act(hearing, step->action);
	case OFFER:
		return offer(hearing);
	case DECLINE:
		decline(hearing);
		break;
	case ACCEPT:
		finish(hearing, 0, DRAWN_BY_AGREEMENT);
		break;
	case RESIGN:
		finish(hearing, vc_opponent(hearing->seat), WON_BY_RESIGNATION);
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

static enum moment moment_of(const struct step *step)
{
	if (step->intent == DECLINE)
		return BEFORE_ACTIONS;
	return step->intent == OFFER ? AFTER_ACTIONS : AMONG_ACTIONS;
}

bool vc_judge(struct arena *arena, const struct duel *duel, seat_t seat, struct strings orders,
	      struct verdict *verdict, struct refusal *refusal)
{
	struct hearing hearing = {arena, seat, &verdict->after, verdict};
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

			const struct message *wrong = take_step(&hearing, step, steps.count == 1);

			if (wrong)
				return orders_refuse(refusal, wrong, step->order);
			PUSH(arena, verdict->canonical, vc_step_text(arena, step));
		}
	}
	return true;
}
