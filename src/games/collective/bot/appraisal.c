#include "games/collective/bot/appraisal.h"

#include "games/collective/model/map.h"

#define WON 100000
#define DRAWN (-WON / 4)
#define RIVAL_FALLEN 4000
#define SHIP_KEPT 700 /* so that wrecking a Decoy is no loss of pressure */
#define FARTHEST_FELT 8
#define STEP_TO_PREY 3
#define MARKER_HELD 12
#define TURN_PARALYSED 10
#define FIXED_NEIGHBOUR 10
#define NO_ESCAPE 45
/* Each neighbour that can be walked away takes one such share off the pressure. */
#define PRESSURE_SHARES 8
/* These divide: a threat to a Decoy that can be spared, and all but the best attack on rivals. */
#define SPARE_DECOY 3
#define LESSER_THREATS 6

/* By the number of a ship's neighbours. */
static const int pressure[HEX_SIDES + 1] = {0, 0, 50, 130, 260, 480, 480};
static const int worth[KINDS] = {[SPRINTER] = 36, [CLIMBER] = 20, [WEAVER] = 18,   [JUMPER] = 24,
				 [CLONE] = 8,     [DECOY] = 8,    [MOTHERSHIP] = 8};

struct standing {
	int strength; /* of its units */
	int ships;
	int worst_threat, all_threats;
};

static bool is_free(const struct map *map, const struct site_set *joints, const struct unit *unit,
		    int site)
{
	return unit == map->sites[site].top && !unit->paralysed && !unit->trapped &&
	       !cc_is_pinned(map, joints, site);
}

/* A neighbour that its owner can walk away counts for less, and so does a ship that can flee. */
static int threat_to(const struct map *map, const struct site_set *joints, const struct unit *ship,
		     int site)
{
	int crowd = 0, loose = 0;

	for (int side = 0; side < HEX_SIDES; side++) {
		int next = map->sites[site].next[side];
		const struct unit *top = map->sites[next].top;

		crowd += top != NULL;
		loose += top && top->owner == ship->owner && map->sites[next].height == 1 &&
			 is_free(map, joints, top, next);
	}

	int threat = pressure[crowd] * (PRESSURE_SHARES - loose) / PRESSURE_SHARES +
		     FIXED_NEIGHBOUR * (crowd - loose);

	return is_free(map, joints, ship, site) && crowd < HEX_SIDES - 1 ? threat
									 : threat + NO_ESCAPE;
}

static int distance_to_prey(const struct cc_board *board, const struct unit *hunter)
{
	int nearest = FARTHEST_FELT;

	FOR_EACH_UNIT (unit, board)
		if (cc_is_ship(unit->kind) && unit->owner != hunter->owner &&
		    hex_distance(unit->cell, hunter->cell) < nearest)
			nearest = hex_distance(unit->cell, hunter->cell);
	return nearest;
}

static void take_stock(const struct cc_board *board, seat_t seat, struct standing *standings)
{
	struct site_set joints;
	struct map map;

	cc_map(board, &map);
	cc_find_joints(&map, &joints);
	FOR_EACH_UNIT (unit, board) {
		struct standing *standing = &standings[unit->owner];
		int site = cc_site(&map, unit->cell);

		standing->strength +=
			worth[unit->kind] * (is_free(&map, &joints, unit, site) ? 2 : 1);
		standing->strength += MARKER_HELD * unit->power - TURN_PARALYSED * unit->paralysed;
		if (!cc_is_ship(unit->kind)) {
			if (unit->owner == seat)
				standing->strength +=
					STEP_TO_PREY *
					(FARTHEST_FELT - distance_to_prey(board, unit));
			continue;
		}

		int threat = threat_to(&map, &joints, unit, site);

		if (unit->owner == seat && !cc_is_vital(board, unit))
			threat /= SPARE_DECOY;
		standing->ships++;
		standing->all_threats += threat;
		if (threat > standing->worst_threat)
			standing->worst_threat = threat;
	}
}

int cc_appraise(const struct cc_board *board, seat_t seat)
{
	struct standing standings[MAX_NETWORKS + 1] = {0};
	int rivals = cc_living(board) - 1, best_attack = 0, rest = 0;

	if (cc_is_over(board))
		return board->winner == seat ? WON : board->winner ? -WON : DRAWN;
	if (board->networks[seat].fallen)
		return -WON;
	take_stock(board, seat, standings);
	FOR_EACH_SEAT (rival, board->settings.seats) {
		const struct standing *standing = &standings[rival];

		if (rival == seat || board->networks[rival].fallen)
			continue;
		if (standing->worst_threat > best_attack)
			best_attack = standing->worst_threat;
		rest += standing->all_threats / LESSER_THREATS - standing->strength / 2;
		rest -= SHIP_KEPT * (standing->ships + cc_ships_in_reserve(board, rival));
	}
	return standings[seat].strength - standings[seat].worst_threat + best_attack +
	       rest / rivals - RIVAL_FALLEN * rivals;
}
