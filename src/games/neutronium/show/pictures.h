/* The map and the campaign's chart. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_SHOW_PICTURES_H
#define TURNPOST_GAMES_NEUTRONIUM_SHOW_PICTURES_H

#include "games/neutronium/orders/sheet.h"

/* What is drawn over the board: the last round, and any plan with the clicks that go on with it. */
struct overlay {
	const struct steps *last_round, *planned; /* the second may be NULL */
	struct nt_sheet sheet;
	bool is_carried_out; /* the board is as the plan would leave it */
	region_t spots, chosen;
};

struct picture *nt_draw_map(struct arena *arena, const struct nt_board *board,
			    const struct overlay *overlay);
struct picture *nt_draw_chart(struct arena *arena, const struct nt_board *board,
			      const struct chronicle *chronicle);

/* symbols.c. A race is told by its letter as well as by its colour. */
const char *nt_race_letter(enum race race);
enum ink nt_race_ink(enum race race);

void nt_draw_army(struct picture *picture, struct point at, enum race race);
/* An occupation token: the race holds a segment without an army. */
void nt_draw_token(struct picture *picture, struct point at, enum race race);
void nt_draw_partner(struct picture *picture, struct point at, enum race race);
void nt_draw_deposit(struct picture *picture, struct point at);
void nt_draw_port(struct picture *picture, struct point at);
void nt_draw_base(struct picture *picture, struct point at);
/* An arrow, marked with how the step ended. */
void nt_draw_step(struct picture *picture, struct point from, struct point to, enum step_kind kind,
		  enum ink ink);

static inline struct point nt_shifted(struct point point, double right, double down)
{
	return (struct point){point.x + right, point.y + down};
}

/* The point at this distance, by degrees clockwise from straight up. */
struct point nt_towards(struct point from, double degrees, double distance);

#endif
