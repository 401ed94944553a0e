/* Carries out an action: moving, burning, capturing, and the end of the turn or the game. */
#include "games/vorcept/model/action.h"

/* Sets of sides, one bit each. */
#define OPPOSITE_SIDES 011
#define TRIANGLE_SIDES 025

#define TRIANGLE_CORNERS 3

struct play {
	struct position *position;
	seat_t mover;
	bool is_ability;
	cell_t arrived[2];
	size_t arrivals;
	struct effects effects;
};

static void lose(struct play *play, cell_t cell, struct square piece, enum cause cause)
{
	struct losses *losses = &play->effects.losses;

	for (size_t i = 0; i < losses->count; i++)
		if (losses->items[i].cell == cell)
			return;
	losses->items[losses->count++] = (struct loss){cell, piece.seat, piece.kind, cause};
}

static void shift(struct play *play, cell_t from, cell_t to)
{
	struct position *position = play->position;
	struct square piece = position->at[from];

	vc_put(position, from, 0, NO_KIND);
	if (position->at[to].ground == BLOCKED && !vc_is_fireproof(piece.kind)) {
		lose(play, to, piece, BURNT);
		return;
	}
	vc_put(position, to, piece.seat, piece.kind);
	play->arrived[play->arrivals++] = to;
}

static void summon(struct play *play, enum kind kind, cell_t cell)
{
	struct position *position = play->position;

	position->reserve[play->mover][kind]--;
	position->summoned = position->is_pit;
	if (kind == vc_block_kind(position))
		position->at[cell].ground = BLOCKED;
	else
		vc_put(position, cell, play->mover, kind);
	play->arrived[play->arrivals++] = cell;
}

/* Whether the mover holds the pattern in some rotation that takes in a fresh side. */
static bool holds_anew(unsigned held, unsigned fresh, unsigned pattern)
{
	for (; pattern < 1U << HEX_SIDES; pattern <<= 1)
		if ((held & pattern) == pattern && (fresh & pattern))
			return true;
	return false;
}

/* A pattern counts only if the victim, or something in that very pattern, has just arrived. */
static void judge_capture(struct play *play, cell_t cell, cell_t arrived)
{
	const struct position *position = play->position;
	struct square victim = position->at[cell];
	unsigned held = 0, fresh = 0;

	if (!victim.seat || (victim.seat == play->mover && play->is_ability))
		return;
	if (victim.seat != play->mover) {
		FOR_EACH_SIDE (side) {
			cell_t next = vc_next(cell, side);

			held |= (unsigned)(position->at[next].seat == play->mover) << side;
			fresh |= (unsigned)(next == arrived || cell == arrived) << side;
		}
	}
	if (holds_anew(held, fresh, OPPOSITE_SIDES))
		lose(play, cell, victim, FLANKED);
	else if (holds_anew(held, fresh, TRIANGLE_SIDES))
		lose(play, cell, victim, TRIANGLED);
	else if (!vc_free_neighbours(position, cell))
		lose(play, cell, victim, ENCLOSED);
}

/* Nothing leaves the board until every capture has been found. */
static void capture(struct play *play)
{
	struct position *position = play->position;

	for (size_t i = 0; i < play->arrivals; i++) {
		judge_capture(play, play->arrived[i], play->arrived[i]);
		FOR_EACH_SIDE (side)
			judge_capture(play, vc_next(play->arrived[i], side), play->arrived[i]);
	}
	FOR_EACH (loss, play->effects.losses) {
		vc_put(position, loss->cell, 0, NO_KIND);
		if (loss->kind == vc_leader_kind(position))
			position->leader[loss->seat] = NO_CELL;
	}
}

/* V12, V13 */
static void judge_end(struct position *position, seat_t mover)
{
	seat_t other = vc_opponent(mover);

	if (!position->leader[mover] && !position->leader[other])
		vc_end(position, 0, DRAWN_BY_CAPTURE);
	else if (!position->leader[mover] || !position->leader[other])
		vc_end(position, position->leader[mover] ? mover : other, WON_BY_CAPTURE);
	else if (vc_pylon_corners(position, mover) == TRIANGLE_CORNERS)
		vc_end(position, mover, WON_BY_PYLON);
	else if (vc_pylon_corners(position, other) == TRIANGLE_CORNERS)
		vc_end(position, other, WON_BY_PYLON);
	else if (position->quiet >= position->quiet_limit)
		vc_end(position, 0, DRAWN_BY_QUIET);
}

/* V5: a seat with no legal action loses its turn, so the one in turn can always act. */
static void pass_turn(struct position *position, struct effects *effects)
{
	effects->ended_turn = true;
	position->turn = vc_opponent(position->turn);
	position->actions_left = ACTIONS_A_TURN;
	position->acted = NO_CELL;
	position->summoned = false;
	if (vc_can_act(position))
		return;
	if (position->stage == PLACING) {
		vc_end(position, 0, DRAWN_BY_NO_ROOM);
		return;
	}
	effects->skipped = position->turn;
	position->turn = vc_opponent(position->turn);
	if (!vc_can_act(position))
		vc_end(position, 0, DRAWN_BY_STALEMATE);
}

static struct effects place_leader(struct position *position, struct vc_action action)
{
	struct effects effects = {0};

	vc_put(position, action.to, position->turn, action.kind);
	if (position->turn == 2)
		position->stage = PLAYING;
	pass_turn(position, &effects);
	return effects;
}

struct effects vc_play(struct position *position, struct vc_action action)
{
	if (action.verb == PLACE)
		return place_leader(position, action);

	struct play play = {position, position->turn, .is_ability = action.target != NO_CELL};
	cell_t actor = vc_actor(position, action);

	if (action.verb == SUMMON)
		summon(&play, action.kind, action.to);
	if (action.target)
		shift(&play, action.target, vc_destination(position, action));
	if (action.from && action.to)
		shift(&play, action.from, action.to);
	if (action.to)
		actor = action.to;
	capture(&play);

	position->acted = position->at[actor].seat ? actor : NO_CELL;
	position->quiet =
		action.verb == SUMMON || play.effects.losses.count ? 0 : position->quiet + 1;
	position->actions_left--;
	judge_end(position, play.mover);
	if (position->stage == OVER) {
		play.effects.ended_turn = true;
		return play.effects;
	}
	play.effects.cut_short = position->actions_left && !vc_can_act(position);
	if (!position->actions_left || play.effects.cut_short)
		pass_turn(position, &play.effects);
	return play.effects;
}

bool vc_costs_a_piece(const struct position *position, struct vc_action action)
{
	struct position after = *position;
	struct effects effects = vc_play(&after, action);

	FOR_EACH (loss, effects.losses)
		if (loss->seat == position->turn)
			return true;
	return false;
}
