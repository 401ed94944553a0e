/* The pieces as they are drawn. */
#include "games/neutronium/show/pictures.h"

#include <math.h>

#define ARMY_RADIUS 15
#define DEPOSIT_RADIUS 14

const char *nt_race_letter(enum race race)
{
	static const char *const letters[RACES] = {"M", "T", "I", "A"};

	return letters[race];
}

enum ink nt_race_ink(enum race race)
{
	static const enum ink inks[RACES] = {INK_BLUE, INK_PINK, INK_ORANGE, INK_GREEN};

	return inks[race];
}

struct point nt_towards(struct point from, double degrees, double distance)
{
	double angle = degrees * M_PI / 180;

	return nt_shifted(from, distance * sin(angle), -distance * cos(angle));
}

void nt_draw_army(struct picture *picture, struct point at, enum race race)
{
	draw_circle(picture, at, ARMY_RADIUS, (struct paint){nt_race_ink(race), INK_PAPER, 1.5});
	draw_text(picture, at, nt_race_letter(race),
		  (struct lettering){INK_WHITE, SMALLEST_LETTERS, .bold = true});
}

void nt_draw_token(struct picture *picture, struct point at, enum race race)
{
	draw_box(picture, nt_shifted(at, -12, -12), 24, 24, 3,
		 (struct paint){INK_PAPER, nt_race_ink(race), 2});
	draw_text(picture, at, nt_race_letter(race),
		  (struct lettering){INK_TEXT, SMALLEST_LETTERS});
}

void nt_draw_partner(struct picture *picture, struct point at, enum race race)
{
	draw_polygon(picture, points_round(picture->arena, at, 18, 4, 0),
		     (struct paint){INK_PAPER, nt_race_ink(race), 2});
	draw_text(picture, at, nt_race_letter(race),
		  (struct lettering){INK_TEXT, SMALLEST_LETTERS});
}

void nt_draw_deposit(struct picture *picture, struct point at)
{
	const double reach = DEPOSIT_RADIUS - 2;

	draw_circle(picture, at, DEPOSIT_RADIUS,
		    (struct paint){INK_TINT(INK_YELLOW), INK_YELLOW, 1.5});

	for (int blade = 60; blade < 360; blade += 120)
		draw_polygon(picture,
			     POINTS(picture->arena, at, nt_towards(at, blade - 30, reach),
				    nt_towards(at, blade, reach),
				    nt_towards(at, blade + 30, reach)),
			     (struct paint){INK_TEXT});
}

/* A cooling tower. */
void nt_draw_port(struct picture *picture, struct point at)
{
	draw_polygon(picture,
		     POINTS(picture->arena, nt_shifted(at, -11, -15), nt_shifted(at, 11, -15),
			    nt_shifted(at, 9, -4), nt_shifted(at, 11, 5), nt_shifted(at, 17, 14),
			    nt_shifted(at, -17, 14), nt_shifted(at, -11, 5),
			    nt_shifted(at, -9, -4)),
		     (struct paint){INK_TEXT});
	draw_polygon(picture,
		     POINTS(picture->arena, nt_shifted(at, 3, -11), nt_shifted(at, -6, 3),
			    nt_shifted(at, -1, 3), nt_shifted(at, -3, 12), nt_shifted(at, 6, -2),
			    nt_shifted(at, 1, -2)),
		     (struct paint){INK_PAPER});
}

void nt_draw_base(struct picture *picture, struct point at)
{
	struct points star = {0};

	for (int point = 0; point < 10; point++)
		PUSH(picture->arena, star, nt_towards(at, 36 * point, point % 2 ? 6 : 14));
	draw_polygon(picture, star, (struct paint){INK_TEXT});
}

void nt_draw_step(struct picture *picture, struct point from, struct point to, enum step_kind kind,
		  enum ink ink)
{
	struct paint stroke = {.stroke = ink, .width = 3.5};
	struct points burst = {0};
	struct point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};

	for (int point = 0; point < 16; point++)
		PUSH(picture->arena, burst, nt_towards(middle, 22.5 * point, point % 2 ? 9 : 16));
	if (kind == STEP_WON || kind == STEP_LOST)
		draw_polygon(picture, burst, (struct paint){INK_PAPER, INK_DANGER, 2});
	if (kind == STEP_MOVED || kind == STEP_WON) {
		draw_arrow(picture, from, to, stroke);
		return;
	}

	/* Armies that did not get in run against a bar. */
	double right = (to.y - from.y) / 4, down = (from.x - to.x) / 4;

	draw_line(picture, POINTS(picture->arena, from, middle), stroke);
	draw_line(picture,
		  POINTS(picture->arena, nt_shifted(middle, right, down),
			 nt_shifted(middle, -right, -down)),
		  stroke);
}
