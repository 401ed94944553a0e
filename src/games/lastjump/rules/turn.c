#include "games/lastjump/rules/turn.h"

void lj_tell(struct lj_turn *turn, audience_t audience, const struct message *message)
{
	PUSH(turn->arena, *turn->events, (struct event){audience, message});
}

void lj_record(struct lj_turn *turn, enum place place, enum happening what, set_t seats, int number)
{
	if (place < ROOMS)
		lj_timeline_add(turn->arena, &turn->state->timeline,
				(struct entry){turn->board->day, place, what, seats, number});
}

const struct lj_order *lj_order_of(const struct lj_turn *turn, seat_t seat, enum verb verb)
{
	if (lj_among(turn->stunned, seat))
		return NULL;
	return lj_sheet_find(turn->state->holdings[seat].sheet, verb);
}

set_t lj_seats_ordering(const struct lj_turn *turn, enum verb verb)
{
	set_t seats = 0;

	FOR_EACH_SEAT (seat, turn->seats)
		if (lj_order_of(turn, seat, verb))
			seats |= ONLY(seat);
	return seats;
}

void lj_pay(struct lj_turn *turn, seat_t seat, struct cards cost)
{
	struct cards *hand = &turn->state->holdings[seat].hand;

	*hand = lj_cards_minus(*hand, cost);
}

void lj_gain(struct lj_turn *turn, seat_t seat, const enum colour *cards, int count)
{
	struct cards *hand = &turn->state->holdings[seat].hand, lost = {0};

	for (int i = 0; i < count; i++) {
		if (lj_cards_count(*hand) == HAND_LIMIT)
			lost.of[cards[i]]++;
		else
			hand->of[cards[i]]++;
	}
	if (lj_cards_count(lost))
		TELL(turn, AUDIENCE_OF(seat), "lastjump.event.surplus", ARG_SEAT("seat", seat),
		     lj_cards_argument(turn->arena, lost));
}

/* L6 */
void lj_lose_population(struct lj_turn *turn, int lost)
{
	turn->board->population -= lost < turn->board->population ? lost : turn->board->population;
}

void lj_move(struct lj_turn *turn, set_t seats, enum place place)
{
	FOR_EACH_SEAT (seat, turn->seats)
		if (lj_among(seats, seat))
			turn->board->at[seat] = place;
}

/* L8 */
void lj_destroy(struct lj_turn *turn, enum place room, enum happening how)
{
	static const char *const news[HAPPENINGS] = {
		[EXPLODED] = "lastjump.event.exploded",
		[WAS_STRAFED] = "lastjump.event.strafed",
		[WAS_WRECKED] = "lastjump.event.wrecked",
	};
	set_t inside = lj_seats_at(turn->board, room);

	turn->board->destroyed[room] = true;
	lj_record(turn, room, how, 0, 0);
	TELL_ALL(turn, news[how], lj_place_argument(turn->arena, room));
	if (!inside)
		return;
	lj_move(turn, inside, SICKBAY);
	lj_record(turn, room, WERE_HURT, inside, 0);
	TELL_ALL(turn, "lastjump.event.hurt", ARG_SET("seats", inside));
}

/* L10 */
void lj_release_prisoners(struct lj_turn *turn)
{
	FOR_EACH_SEAT (seat, turn->seats) {
		const struct lj_order *release = lj_order_of(turn, seat, RELEASE);

		if (!release)
			continue;
		lj_pay(turn, seat, release->cards);
		turn->board->at[seat] = CORRIDORS;
		if (release->openly) {
			turn->board->shown[seat] = release->cards;
			TELL_ALL(turn, "lastjump.event.released-openly", ARG_SEAT("seat", seat),
				 lj_cards_argument(turn->arena, release->cards));
		} else {
			TELL_ALL(turn, "lastjump.event.released", ARG_SEAT("seat", seat));
		}
	}
}

void lj_end_game(struct lj_turn *turn, bool humans_win, const struct message *why)
{
	set_t cyborgs = turn->state->plot.cyborgs;

	turn->board->phase = PHASE_OVER;
	turn->board->winners = humans_win ? lj_whole_crew(turn->seats) & ~cyborgs : cyborgs;
	lj_tell(turn, AUDIENCE_ALL, why);
	TELL_ALL(turn, "lastjump.unmasked", ARG_SET("seats", cyborgs),
		 ARG_NUMBER("n", lj_headcount(cyborgs)));
}

/* L6 */
static void check_for_a_win(struct lj_turn *turn)
{
	if (turn->board->population == 0)
		lj_end_game(turn, false, MESSAGE(turn->arena, "lastjump.event.no-population"));
	else if (lj_working_rooms(turn->board) == 0)
		lj_end_game(turn, false, MESSAGE(turn->arena, "lastjump.event.no-rooms"));
	else if (turn->board->distance >= turn->board->settings.goal)
		lj_end_game(turn, true, MESSAGE(turn->arena, "lastjump.event.escaped"));
}

bool lj_run_steps(struct lj_turn *turn, step_t *const *steps)
{
	for (; *steps && turn->board->phase != PHASE_OVER; steps++) {
		(*steps)(turn);
		check_for_a_win(turn);
	}
	return turn->board->phase != PHASE_OVER;
}
