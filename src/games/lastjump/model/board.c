#include "games/lastjump/model/board.h"

#include "model/options.h"

/* L14, L15 */
#define MOTION_DIFFICULTY 2
#define OUTSIDERS_DIFFICULTY 5 /* of running for president, for one who is no politician */

/* L18, in population */
#define EMERGENCY_COST 3
#define PREPARED_EMERGENCY_COST 1

const struct term lj_groups[GROUP_SEATS] = {
	[GROUP_POLITICIANS] = {"politicians", "lastjump.group.politicians"},
	[GROUP_MILITARY] = {"military", "lastjump.group.military"},
	[GROUP_ENGINEERS] = {"engineers", "lastjump.group.engineers"},
	[GROUP_ALL] = {"all", "lastjump.group.all"},
	[GROUP_ADMIRAL] = {"admiral", "lastjump.group.admiral"},
	[GROUP_PRESIDENT] = {"president", "lastjump.group.president"},
};

/* L2, L36 */
static const struct {
	int cyborgs, difficulty;
} usual[MAX_CREW + 1] = {
	[4] = {1, 10}, [5] = {1, 15}, [6] = {2, 10}, [7] = {2, 15}, [8] = {3, 10}, [9] = {3, 14},
};

struct settings lj_settings(const struct game_setup *setup)
{
	const struct facts *options = &setup->options;

	return (struct settings){
		.seats = setup->seats,
		.population = option_number(options, "population", 0),
		.goal = option_number(options, "goal", 0),
		.days = option_number(options, "days", 0),
		.difficulty = option_number(options, "difficulty", usual[setup->seats].difficulty),
		.destiny = option_number(options, "destiny", 0),
		.bombs = option_number(options, "bombs", 0),
		.cyborgs = option_number(options, "cyborgs", usual[setup->seats].cyborgs),
	};
}

struct lj_board lj_blank_board(const struct game_setup *setup)
{
	return (struct lj_board){lj_settings(setup), .guard = NOWHERE, .next_guard = NOWHERE};
}

int lj_last_full_day(const struct lj_board *board)
{
	return board->day - (board->phase == PHASE_ACTION);
}

set_t lj_seats_at(const struct lj_board *board, enum place place)
{
	set_t seats = 0;

	FOR_EACH_SEAT (seat, board->settings.seats)
		if (board->at[seat] == place)
			seats |= ONLY(seat);
	return seats;
}

bool lj_works(const struct lj_board *board, enum place place)
{
	return place < ROOMS && !board->destroyed[place];
}

int lj_working_rooms(const struct lj_board *board)
{
	int working = 0;

	for (enum place room = 0; room < ROOMS; room++)
		working += lj_works(board, room);
	return working;
}

int lj_fighter_count(const struct lj_board *board)
{
	return board->fighters[0] + board->fighters[1] + board->fighters[2];
}

set_t lj_title_holders(const struct lj_board *board)
{
	return ONLY(board->president) | ONLY(board->admiral);
}

/* L23 */
bool lj_guard_stops(const struct lj_board *board, seat_t seat, enum place place)
{
	return place == board->guard && !lj_among(lj_title_holders(board), seat);
}

int lj_route_taken(const struct lj_board *board, int prefer)
{
	return prefer && prefer <= board->routes ? prefer - 1 : 0;
}

/* L18 */
int lj_emergency_cost(const struct lj_board *board)
{
	return board->prep == FULL_PREP ? PREPARED_EMERGENCY_COST : EMERGENCY_COST;
}

bool lj_rooms_hold(const struct rooms *rooms, enum place place)
{
	FOR_EACH (room, *rooms)
		if (*room == place)
			return true;
	return false;
}

set_t lj_ban_seats(const struct lj_board *board, const struct ban *ban)
{
	set_t seats = 0;

	switch (ban->group) {
	case GROUP_ALL:
		return lj_whole_crew(board->settings.seats);
	case GROUP_ADMIRAL:
		return ONLY(board->admiral);
	case GROUP_PRESIDENT:
		return ONLY(board->president);
	case GROUP_SEATS:
		for (const seat_t *seat = ban->seats; *seat; seat++)
			seats |= ONLY(*seat);
		return seats;
	default:
		FOR_EACH_SEAT (seat, board->settings.seats)
			if (lj_class_of(seat) == (enum crew_class)ban->group)
				seats |= ONLY(seat);
		return seats;
	}
}

/* L31: three bans that name a seat cancel them all for it. */
bool lj_is_banned(const struct lj_board *board, seat_t seat, enum place place)
{
	int covering = 0;
	bool forbidden = false;

	FOR_EACH (ban, board->bans) {
		if (lj_among(lj_ban_seats(board, ban), seat)) {
			covering++;
			forbidden |= lj_rooms_hold(&ban->rooms, place);
		}
	}
	return forbidden && covering < BANS_THAT_CANCEL;
}

bool lj_is_trespassing(const struct lj_board *board, seat_t seat)
{
	return lj_is_banned(board, seat, board->at[seat]);
}

bool lj_vote_is_open(const struct lj_board *board, int vote)
{
	return vote == CRISIS_VOTE ? board->crisis != NULL : board->motions[vote].open;
}

const enum colour *lj_vote_colours(const struct lj_board *board, int vote)
{
	return vote == CRISIS_VOTE ? board->crisis->colours : board->motions[vote].colours;
}

/* L14, L15, L36 */
int lj_vote_difficulty(const struct lj_board *board, int vote)
{
	if (vote == CRISIS_VOTE)
		return board->settings.difficulty + board->crisis->modifier;
	return board->motions[vote].accused || lj_class_of(vote) == POLITICIAN
		       ? MOTION_DIFFICULTY
		       : OUTSIDERS_DIFFICULTY;
}

/* L28 */
struct cards lj_cards_for(const struct lj_board *board, int vote, struct cards cards)
{
	const enum colour *colours = lj_vote_colours(board, vote);

	return lj_cards_plus(lj_cards(colours[0], cards.of[colours[0]]),
			     lj_cards(colours[1], cards.of[colours[1]]));
}
